"""`/key`: the referee's prepared dungeons. Other features look up rooms, and note what play changes."""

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
from bot.cogs.keys.values import Heading, KeyChanged, Memory, StoredKey

__all__ = [
    "CHECKS",
    "KEY",
    "ROOM",
    "Heading",
    "KeyChanged",
    "Memory",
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
