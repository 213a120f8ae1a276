"""What can happen to a trap, and what the channel is told when that is sealed."""

from dataclasses import dataclass
from typing import Literal

from bot.cogs.characters import ActorText
from bot.cogs.traps.scene import Hits, TrapNumbers
from bot.engine.events import Event, PublicSummary, SceneOpened, UserText
from rules.checks import Check
from rules.dice import Roll
from rules.exploring import Chance
from rules.traps import Attempt, Disarmer, Harm, Level

# The kinds of entry that are unsealed when a trap is removed or sprung. Searches, and the entry that set the
# trap, stay sealed until the referee reveals it.
_UNSEALED_AT_THE_END = ("disarm", "trigger")


@dataclass(frozen=True, kw_only=True)
class HarmText(UserText):
    harm: str = ""  # the label of the damage
    effect: str = ""


@dataclass(frozen=True)
class TrapSet(Event):
    tag, kind = "TrapSet", "trap"
    sealed_as = SceneOpened
    on_panel = False

    user_text: HarmText
    numbers: TrapNumbers

    @property
    def total(self) -> int:
        return 0 if self.numbers.decoy else self.numbers.level.number

    def export_fields(self) -> dict[str, object]:
        numbers = self.numbers
        return {"trap_level": numbers.level.number, "trap_damage": numbers.damage, "decoy": numbers.decoy}


class _MaySpring(Event):
    """A roll that can set the trap off. If the trap hits several, an entry for each of them follows."""

    harm: Harm | None
    hits: Hits

    @property
    def alerts_referee(self) -> bool:
        return self.harm is not None

    def export_fields(self) -> dict[str, object]:
        if self.harm and self.hits != "one":
            return {"damage": self.harm.full, "hits": self.hits}
        return {"damage": self.harm.full, "taken": self.harm.taken} if self.harm else {}


@dataclass(frozen=True)
class TrapHit(Event):
    """The harm to one of several characters whom a trap hit, when there was no saving throw."""

    tag, kind = "traps:hit", "harm"

    harm: Harm

    @property
    def total(self) -> int:
        return self.harm.taken

    def export_fields(self) -> dict[str, object]:
        return {"damage": self.harm.full, "taken": self.harm.taken}


@dataclass(frozen=True)
class TrapSaveRolled(TrapHit):
    """The saving throw and the harm of one of several characters whom a trap hit."""

    tag, kind = "traps:save", "save"

    @property
    def total(self) -> int:
        assert self.harm.save
        return self.harm.save.total

    @property
    def outcome(self) -> str:
        return "saved" if self.harm.save and self.harm.save.made else "failed"

    def export_fields(self) -> dict[str, object]:
        assert self.harm.save
        return super().export_fields() | {"target": self.harm.save.target.number}


@dataclass(frozen=True, kw_only=True)
class DisarmText(ActorText):
    precaution: str = ""
    expected_save: bool = False  # a precaution or a save was typed
    ignored: bool = False  # a level or harm was typed, but the trap was set with its own
    # The rest are for a trap that nobody set.
    trap: str = ""
    damage: str = ""
    harm: str = ""  # the label of the damage
    effect: str = ""

    def typed_options(self) -> dict[str, str]:
        return {
            "trap": self.trap,
            "damage": self.damage,
            "effect": self.effect,
            "precaution": self.precaution,
        }


@dataclass(frozen=True)
class DisarmSummary(PublicSummary):
    user_text: DisarmText
    text: str
    disarmer: Disarmer
    known: bool = False  # the players knew that there was a trap


@dataclass(frozen=True)
class DisarmRolled(_MaySpring):
    tag, kind = "Disarmed", "disarm"
    sealed_as = DisarmSummary

    user_text: DisarmText
    disarmer: Disarmer
    attempt: Attempt
    level: Level | None  # None for a set trap that hides its level
    harm: Harm | None
    text: str
    decoy: bool = False
    hits: Hits = "one"
    was_set: bool = False
    described: TrapNumbers | None = None  # a trap that nobody set, if its harm was typed with the command

    @property
    def total(self) -> int:
        return self.attempt.total

    @property
    def outcome(self) -> str:
        return self.attempt.outcome

    @property
    def is_news(self) -> bool:
        return self.attempt.outcome == "removed" and self.was_set

    @property
    def unseals(self) -> tuple[str, ...]:
        return () if self.attempt.outcome == "armed" else _UNSEALED_AT_THE_END


@dataclass(frozen=True, kw_only=True)
class SearchText(ActorText):
    subject_fields = (*ActorText.subject_fields, "searched_as")

    searched_as: str = ""  # the searcher's class, and a thief's level, such as "thief 3"

    @property
    def byline(self) -> str:
        return f"{self.who} ({self.searched_as})" if self.searched_as else self.who


@dataclass(frozen=True)
class SearchSummary(PublicSummary):
    user_text: SearchText
    text: str
    found: bool


@dataclass(frozen=True)
class SearchRolled(Event):
    tag, kind = "Searched", "search"
    sealed_as = SearchSummary

    user_text: SearchText
    chance: Chance | Check
    found: bool
    text: str
    ability: str = ""  # the ability that was checked, in a system where a search is a check

    @property
    def total(self) -> int:
        return self.chance.total

    @property
    def outcome(self) -> str:
        return "found" if self.found else "nothing"


@dataclass(frozen=True)
class TriggerSummary(PublicSummary):
    user_text: ActorText
    text: str


@dataclass(frozen=True)
class TriggerRolled(_MaySpring):
    tag, kind = "Tripped", "trigger"
    sealed_as = TriggerSummary
    try_name = "Go ahead"

    user_text: ActorText
    roll: Roll
    # The trap's chance in 6 of going off. It is 0 for a safe second crossing, and None if the die is rolled
    # in the open, where the chance is not shown.
    fires: int | None
    harm: Harm | None
    text: str
    hits: Hits = "one"

    @property
    def total(self) -> int:
        return self.roll.total

    @property
    def outcome(self) -> str:
        return "triggered" if self.harm else "armed"

    @property
    def unseals(self) -> tuple[str, ...]:
        return _UNSEALED_AT_THE_END if self.harm else ()


@dataclass(frozen=True)
class TrapRuled(Event):
    tag, kind = "traps:ruled", "ruling"

    what: Literal["rearm", "remove"]
    keeps_seals: bool = False

    @property
    def unseals(self) -> tuple[str, ...]:
        return _UNSEALED_AT_THE_END if self.what == "remove" and not self.keeps_seals else ()

    def export_fields(self) -> dict[str, object]:
        return {"what": self.what}


@dataclass(frozen=True)
class TrapRevealed(Event):
    tag, kind = "traps:revealed", "reveal"

    trap: TrapNumbers

    @property
    def unseals(self) -> tuple[str, ...]:
        return TrapSet.kind, SearchRolled.kind, *_UNSEALED_AT_THE_END

    def export_fields(self) -> dict[str, object]:
        return {"what": "reveal"}
