"""`/key`: the referee's prepared dungeons.

Other features use this package to look up rooms, and to note what play has changed in them.
"""

from bot.cogs.keys.finding import KEY, ROOM, find_key, find_room, note_use
from bot.cogs.keys.jobs import CHECKS
from bot.cogs.keys.queries import (
    first_headings,
    heading_of,
    headings_near,
    key_by_id,
    memory_of,
    notes_of,
    remember,
    room_of,
    tables_of,
)
from bot.cogs.keys.values import Heading, KeyChanged, RoomMemory, StoredKey

__all__ = [
    "CHECKS",
    "KEY",
    "ROOM",
    "Heading",
    "KeyChanged",
    "RoomMemory",
    "StoredKey",
    "find_key",
    "find_room",
    "first_headings",
    "heading_of",
    "headings_near",
    "key_by_id",
    "memory_of",
    "note_use",
    "notes_of",
    "remember",
    "room_of",
    "tables_of",
]
