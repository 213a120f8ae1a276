"""What is kept of a key, as plain values."""

from typing import NamedTuple

from readers.keys.model import Options
from readers.keys.preview import Preview


class StoredKey(NamedTuple):
    game: int
    id: int
    name: str
    summary: str
    digest: str  # of its source
    factions: str  # as it last gave them, in JSON
    used_at: int  # an interaction's id
    uploader: int | None  # None for the sample, and once they have been erased
    size: int  # of its source, in bytes


class RoomRow(NamedTuple):
    id: str
    place: int
    first_line: int
    last_line: int
    creatures: int
    heading: str
    searched: str
    contents: str
    notes: str


class Heading(NamedTuple):
    id: str
    text: str
    creatures: int


class Memory(NamedTuple):
    """What play has made of a room. It outlasts a new import."""

    scene: int | None  # once it has been entered
    doors: dict[str, list[str]]  # by each exit's id, what has happened to it


class ReadKey(NamedTuple):
    """Ready to store."""

    name: str
    source: str
    digest: str
    preview: Preview
    rooms: list[RoomRow]
    tables: dict[str, tuple[str, str]]  # by its own id, each one's name and tree
    factions: list[Options]


class KeyChanged:
    """Published, and not logged, after a key has been imported, edited or deleted."""
