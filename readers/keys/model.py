"""A key as it was understood. A `KeyedRoom` is stored as JSON, so a new field needs a default."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Shut = Literal["", "stuck", "locked"]
Options = dict[str, str]  # the options of `/trap set` or `/faction set`, as they would be typed


class Validators(NamedTuple):
    """What a key is checked against. Each function refuses the options that its command would refuse."""

    trap: Callable[[Options], object]
    faction: Callable[[Options], object]
    factions: tuple[str, ...] = ()  # the names of the factions that the game has already
    moods: tuple[str, ...] = ()  # the ids of the moods on the game's reaction table


@dataclass(frozen=True)
class Exit:
    name: str  # public, once the exit is known
    to: str | None  # the id of the room that it leads to, if the key has that room
    secret: bool = False
    shut: Shut = ""
    nth: int = 0  # its index among the exits between the same two rooms, so that both sides of a door agree

    @property
    def id(self) -> str:
        """An id that is unique within its room, and stays the same if the exit is renamed."""
        return f"{self.to or ''}:{self.nth}"


@dataclass(frozen=True)
class KeyedTrap:
    id: str
    options: Options
    in_view: bool  # it is from a `Thing:` line, so it has a card from the start

    @property
    def name(self) -> str:
        return self.options["name"]


@dataclass(frozen=True)
class KeyedCreature:
    id: str
    name: str  # the name and count, as the referee sees them
    stats: str
    public_name: str = "Creatures"  # used if the stat line can't be read, or its name is in doubt


@dataclass(frozen=True)
class KeyedRoom:
    id: str  # its number; where the key's numbers start again, a slash and the part follow, as in `4/2`
    name: str  # seen only by the referee
    title: str = ""  # the name that the players see, if it has one
    told: str = ""  # what the players are told on entering
    exits: tuple[Exit, ...] = ()
    traps: tuple[KeyedTrap, ...] = ()
    creatures: tuple[KeyedCreature, ...] = ()
    hidden: tuple[str, ...] = ()
    noise: str = ""
    level: int | None = None
    wandering: str | None = None  # the id of its wandering table
    tables: tuple[str, ...] = ()  # the ids of the tables in its own text

    @property
    def public_name(self) -> str:
        return self.title or f"Area {self.id.partition('/')[0]}"

    @property
    def heading(self) -> str:
        return f"{self.id}. {self.name}" if self.name else self.id


class RoomWithNotes(NamedTuple):
    room: KeyedRoom
    notes: str
    lines: range  # its lines in the source, counted from 0
    after: str  # any text between it and the next room


class Doubt(NamedTuple):
    """Something in a key that the referee should check."""

    line: int  # counted from 0
    text: str


@dataclass
class Key:
    name: str
    source: str  # the whole text, tidied
    rooms: list[RoomWithNotes] = field(default_factory=list)
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)  # by id, as in a house-rules file
    wandering: list[str] = field(default_factory=list)  # the ids of the wandering tables
    factions: dict[str, Options] = field(default_factory=dict)  # by name, in lower case
    stat_lines: int = 0  # how many there are in the whole key
    # The factions that stat lines name, each with the first line that names it.
    named_factions: dict[str, int] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    is_unmistakable: bool = False  # it is surely a key, and could not be a file of numbered tables
