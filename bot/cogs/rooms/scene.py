"""A room that the party has entered. It holds only what they know of it; the rest stays in the key."""

from dataclasses import dataclass, field
from typing import Literal

from bot.engine.scenes import SceneState, SceneText
from readers.keys.model import Shut
from rules.book import Rulebook

# Why a party that wants to go on has to wait for the referee.
Hindrance = Literal["no roaming", "attacked", "barred", "trap", "unkeyed"]


@dataclass(frozen=True, slots=True)
class KnownExit:
    name: str
    shut: Shut = ""  # as far as they have found
    came_by: bool = False


@dataclass(frozen=True, kw_only=True)
class RoomText(SceneText):
    told: str = ""
    exits: tuple[KnownExit, ...] = ()
    found: tuple[str, ...] = ()  # what was hidden


@dataclass(frozen=True, slots=True)
class Asked:
    """A wish to go on, which waits for the referee."""

    entry: int
    exit: str | None  # its id. None in a room with no known exit
    character: int | None  # who leads the way


@dataclass(frozen=True)
class RoomState(SceneState[RoomText]):
    """It is active while the party is in it."""

    kind, made_with, unnamed = "room", "/room", "The room"

    user_text: RoomText
    key: int
    id: str
    traps: dict[str, int] = field(default_factory=dict)  # by their ids in the key, the scenes of those laid
    creatures: dict[str, int] = field(default_factory=dict)  # likewise, with 0 for those that were skipped
    # The rest is of this visit.
    came_by: str | None = None
    asked: Asked | None = None
    tripped: tuple[str, ...] = ()  # the traps that went off as they went on, and that they are now past
    acknowledged_springs: int = 0  # how often its traps had gone off, when the referee last had a say

    def public_details(self, book: Rulebook) -> RoomText:
        return self.user_text

    def who_gets_a_try(self, book: Rulebook) -> str:
        return "character"
