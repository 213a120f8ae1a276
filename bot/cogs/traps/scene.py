"""A trap that a referee has set, and the part of it that the players know."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.scenes import SceneState, SceneText
from rules.book import Rulebook
from rules.traps import Level

Status = Literal["unknown", "found", "removed", "sprung", "decoy"]
_ENDINGS = {"removed": "has been removed", "sprung": "has already gone off", "decoy": "was a decoy"}


@dataclass(frozen=True)
class TrapNumbers:
    level: Level
    damage: str
    fires: int  # in 6
    decoy: bool


@dataclass(frozen=True, kw_only=True)
class TrapText(SceneText):
    description: str = ""
    notes: str = ""  # never shown to the players
    damage: str = ""  # as it was typed
    harm: str = ""  # the label of the damage, such as "gas"


@dataclass(frozen=True, slots=True)
class PublicTrap:
    description: str
    status: Status
    level: int | None  # if it is public
    harm: str  # once it has gone off


@dataclass(frozen=True)
class Trap(SceneState[PublicTrap]):
    kind, made_with, unnamed = "trap", "/trap set", "The trap"

    user_text: TrapText
    numbers: TrapNumbers
    public_dice: bool  # its level is shown, and its dice are not sealed
    status: Status = "unknown"  # as far as the players know
    revealed: bool = False

    def public_details(self, book: Rulebook) -> PublicTrap:
        level = self.numbers.level.number if self.public_dice and not self.numbers.decoy else None
        harm = self.user_text.harm if self.status == "sprung" else ""
        return PublicTrap(self.user_text.description, self.status, level, harm)

    @property
    def ending(self) -> str:
        return _ENDINGS.get(self.status, "is out of play")
