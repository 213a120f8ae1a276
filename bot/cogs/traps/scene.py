"""A trap that a referee has set, and the part of it that the players know."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.scenes import SceneState, SceneText
from rules.book import Rulebook
from rules.saves import TrapSave
from rules.traps import Level

# A trap is "cleared" when the referee removes it before the players know whether it was one.
Status = Literal["unknown", "found", "removed", "cleared", "sprung", "decoy"]
Hits = Literal["one", "front", "all"]

_ENDINGS = {
    "removed": "has been removed",
    "cleared": "has been removed from play",
    "sprung": "has already gone off",
    "decoy": "was a decoy",
}


@dataclass(frozen=True)
class TrapNumbers:
    level: Level
    damage: str
    fires: int  # its chance in 6 of going off when somebody goes ahead
    decoy: bool
    save: TrapSave
    hits: Hits = "one"
    resets: bool = False  # it stays armed after it goes off


@dataclass(frozen=True, kw_only=True)
class TrapText(SceneText):
    description: str = ""
    notes: str = ""  # never shown to the players
    damage: str = ""  # the damage as it was typed
    harm: str = ""  # the label of the damage, such as "gas"
    effect: str = ""
    clue: str = ""  # told to the players when the trap is found
    when_safe: str = ""  # told to the players when the trap is removed


@dataclass(frozen=True, slots=True)
class PublicTrap:
    description: str
    status: Status
    level: int | None  # None while the level is hidden
    known: bool  # the players know that there is a trap
    # `harm` and `effect` are empty until the trap has gone off or been revealed.
    harm: str
    effect: str
    resets: bool  # the players have learned that it stays armed after it goes off
    clue: str
    when_safe: str
    is_thing: bool


@dataclass(frozen=True)
class Trap(SceneState[PublicTrap]):
    kind, made_with, unnamed = "trap", "/trap set", "The trap"

    user_text: TrapText
    numbers: TrapNumbers
    public_dice: bool  # its level is shown, and its dice are not sealed
    status: Status = "unknown"  # what the players know of its state
    revealed: bool = False
    went_off: bool = False  # it has gone off at some time, even if it has been re-armed since
    times_sprung: int = 0
    # It is a thing in a key, such as a chest. Going ahead opens it, so `when_safe` is told then too.
    is_thing: bool = False
    opened: bool = False
    laid_from: str = ""  # a checksum of its options in the key, apart from its name

    @property
    def known(self) -> bool:
        """Whether the players know that there is a trap."""
        return not self.numbers.decoy and (self.public_dice or self.status in ("found", "removed", "sprung"))

    def public_details(self, book: Rulebook) -> PublicTrap:
        level = self.numbers.level.number if self.public_dice and not self.numbers.decoy else None
        text, is_seen = self.user_text, self.went_off or self.revealed or self.status == "sprung"
        is_safe = self.status in ("removed", "cleared") or (self.is_thing and (self.opened or self.went_off))
        return PublicTrap(
            text.description,
            self.status,
            level,
            self.known,
            text.harm if is_seen else "",
            text.effect if is_seen else "",
            is_seen and self.numbers.resets,
            text.clue if self.known else "",
            text.when_safe if is_safe else "",
            self.is_thing,
        )

    @property
    def ending(self) -> str:
        return _ENDINGS.get(self.status, "is out of play")
