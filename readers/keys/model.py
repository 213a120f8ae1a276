"""A key as it was understood. A `KeyedRoom` is stored as JSON, so a new field needs a default."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Shut = Literal["", "stuck", "locked"]
Options = dict[str, str]  # of `/trap set` or `/faction set`, as they would be typed


class Validators(NamedTuple):
    """What a key is checked against. Each function raises `Refusal` for options that its command would."""

    trap: Callable[[Options], object]
    faction: Callable[[Options], object]
    factions: tuple[str, ...] = ()  # those that the game has already
    moods: tuple[str, ...] = ()  # the ids of those on the game's reaction table


@dataclass(frozen=True)
class Exit:
    name: str  # public, once it is known
    to: str | None  # the id of a room
    secret: bool = False
    shut: Shut = ""
    nth: int = 0  # among the exits between the same two rooms, so that both sides of a door agree

    @property
    def id(self) -> str:
        """It outlasts a change of name."""
        return f"{self.to or ''}:{self.nth}"


@dataclass(frozen=True)
class KeyedTrap:
    id: str
    options: Options
    in_view: bool  # a thing, which has a card from the start

    @property
    def name(self) -> str:
        return self.options["name"]


@dataclass(frozen=True)
class KeyedCreature:
    id: str
    name: str  # with their number, for the referee
    stats: str
    public_name: str = "Creatures"  # if its stat line can't be read, or its name is in doubt


@dataclass(frozen=True)
class KeyedRoom:
    id: str  # its number, and after a slash which part of the key it is in, if the numbers start again
    name: str  # private
    title: str = ""
    told: str = ""  # on entering
    exits: tuple[Exit, ...] = ()
    traps: tuple[KeyedTrap, ...] = ()
    creatures: tuple[KeyedCreature, ...] = ()
    hidden: tuple[str, ...] = ()
    noise: str = ""
    level: int | None = None
    wandering: str | None = None  # the id of a table
    tables: tuple[str, ...] = ()  # its own

    @property
    def public_name(self) -> str:
        return self.title or f"Area {self.id.partition('/')[0]}"

    @property
    def heading(self) -> str:
        return f"{self.id}. {self.name}" if self.name else self.id


class RoomWithNotes(NamedTuple):
    room: KeyedRoom
    notes: str
    lines: range  # of the source, from 0
    after: str  # any text between it and the next room


class Doubt(NamedTuple):
    line: int  # from 0
    text: str


@dataclass
class Key:
    name: str
    source: str  # all of it, tidied
    rooms: list[RoomWithNotes] = field(default_factory=list)
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)  # by id, as in a house-rules file
    wandering: list[str] = field(default_factory=list)  # their ids
    factions: dict[str, Options] = field(default_factory=dict)  # by name, in lower case
    stat_lines: int = 0  # in all
    named_factions: dict[str, int] = field(default_factory=dict)  # in stat lines, each with its first line
    doubts: list[Doubt] = field(default_factory=list)
    is_unmistakable: bool = False  # it could not be a file of numbered tables
