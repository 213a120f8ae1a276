"""What is kept of a key, as plain values."""

from typing import NamedTuple

from readers.keys.model import Options
from readers.keys.preview import Preview


class StoredKey(NamedTuple):
    game: int
    id: int
    name: str
    summary: str
    digest: str  # a digest of the key's text
    factions: str  # the factions as the key last described them, in JSON
    used_at: int  # the id of the interaction that last used the key
    uploader: int | None  # None for the sample, and once the uploader has been erased
    size: int  # the size of the key's text, in bytes


class RoomRow(NamedTuple):
    id: str
    place: int
    first_line: int
    last_line: int
    creatures: int
    heading: str
    searched: str  # the heading in the form that typed names are matched against
    contents: str  # the `KeyedRoom`, in JSON
    notes: str


class Heading(NamedTuple):
    id: str
    text: str
    creatures: int


class RoomMemory(NamedTuple):
    """What play has changed in a room. It is kept when the key is imported again."""

    scene: int | None  # the room's scene, or None until the party has entered it
    doors: dict[str, list[str]]  # what has happened to each exit, by the exit's id


class ParsedKey(NamedTuple):
    """A key that has been read from its text, and is ready to store."""

    name: str
    source: str
    digest: str
    preview: Preview
    rooms: list[RoomRow]
    tables: dict[str, tuple[str, str]]  # each table's name and tree, by its id within the key
    factions: list[Options]


class KeyChanged:
    """An event that is published, but not logged, after a key is imported, edited or deleted."""
