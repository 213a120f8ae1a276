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
    shut: Shut = ""  # stuck or locked, if the party has found it so
    came_by: bool = False


@dataclass(frozen=True, kw_only=True)
class RoomText(SceneText):
    told: str = ""
    exits: tuple[KnownExit, ...] = ()
    found: tuple[str, ...] = ()  # the hidden things that the party has found


@dataclass(frozen=True, slots=True)
class Asked:
    """The party's request to go on, which waits for the referee."""

    entry: int
    exit: str | None  # the exit's id, or None in a room with no known exit
    character: int | None  # who leads the way


@dataclass(frozen=True)
class RoomState(SceneState[RoomText]):
    """The state of a room's scene, which is active while the party is in the room."""

    kind, made_with, unnamed = "room", "/room", "The room"

    user_text: RoomText
    key: int
    id: str
    traps: dict[str, int] = field(default_factory=dict)  # each laid trap's scene, by its id in the key
    creatures: dict[str, int] = field(default_factory=dict)  # each creature's scene by its id; 0 if skipped
    # The remaining fields describe the current visit.
    came_by: str | None = None
    asked: Asked | None = None
    tripped: tuple[str, ...] = ()  # the traps that went off as the party went on, and that it is now past
    acknowledged_springs: int = 0  # how often the room's traps had gone off when the referee last had a say

    def public_details(self, book: Rulebook) -> RoomText:
        return self.user_text

    def who_gets_a_try(self, book: Rulebook) -> str:
        return "character"
