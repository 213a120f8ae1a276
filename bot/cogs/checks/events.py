"""An ability check, a saving throw, and the referee's call for either."""

from dataclasses import KW_ONLY, dataclass

from bot.cogs.characters import ActorText
from bot.engine.events import Event, UserText
from rules.checks import Check
from rules.dice import Roll
from rules.house import Column, OnSave
from rules.saves import Save
from rules.systems import Ability


@dataclass(frozen=True)
class _Rolled(Event):
    """A check or a save. These fields are set only if the referee called for it."""

    _: KW_ONLY
    call: int | None = None  # the number of the call's entry
    damage: int | None = None
    taken: int | None = None

    def export_fields(self) -> dict[str, object]:
        return {"call": self.call, "damage": self.damage, "taken": self.taken}


@dataclass(frozen=True)
class CheckRolled(_Rolled):
    tag, kind = "Checked", "check"

    user_text: ActorText
    ability: str
    check: Check

    @property
    def total(self) -> int:
        return self.check.total

    @property
    def outcome(self) -> str:
        return "passed" if self.check.passed else "failed"

    def export_fields(self) -> dict[str, object]:
        return super().export_fields() | {"target": self.check.target}


@dataclass(frozen=True)
class SaveRolled(_Rolled):
    tag, kind = "Saved", "save"

    user_text: ActorText
    against: str
    save: Save

    @property
    def total(self) -> int:
        return self.save.total

    @property
    def outcome(self) -> str:
        return "saved" if self.save.made else "failed"

    def export_fields(self) -> dict[str, object]:
        return super().export_fields() | {"target": self.save.target.number}


@dataclass(frozen=True, kw_only=True)
class CallText(UserText):
    damage: str = ""  # the damage as it was typed
    harm: str = ""  # the label of the damage, such as "fire"
    effect: str = ""

    def typed_options(self) -> dict[str, str]:
        return {"damage": self.damage, "effect": self.effect}


@dataclass(frozen=True)
class RollCalled(Event):
    tag, kind = "calls:called", "call"

    user_text: CallText
    save: Column | None
    check: Ability | None
    part: str  # the part of the party: `all`, `front` or `back`, or empty if the characters were named
    modifier: int | None
    target: int | None
    damage: Roll | None
    on_save: OnSave | None  # what success leaves of the damage, or None to follow the house rule
    save_bonus: int = 0

    @property
    def whole_modifier(self) -> int:
        return (self.modifier or 0) + self.save_bonus

    @property
    def total(self) -> int | None:
        """The full damage before any save, or None if the call has none."""
        return max(self.damage.total, 0) if self.damage else None
