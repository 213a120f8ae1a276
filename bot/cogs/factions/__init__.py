"""`/faction`: groups that remember the party. Other features tell it whom the party has met."""

from bot.cogs.factions.actions import (
    check_faction,
    exists,
    faction_of_scene,
    find_or_make,
    found_with_terms,
    means_none,
    move_standing,
    names,
    note_meeting,
    set_from_key,
    why_not_made_unasked,
)
from bot.cogs.factions.cards import dealing_line, standing_words
from bot.cogs.factions.history import Dealing, last_dealings, rival_of
from bot.cogs.factions.options import FACTION, SCORNS, WANTS
from bot.cogs.factions.queries import Faction

__all__ = [
    "FACTION",
    "SCORNS",
    "WANTS",
    "Dealing",
    "Faction",
    "check_faction",
    "dealing_line",
    "exists",
    "faction_of_scene",
    "find_or_make",
    "found_with_terms",
    "last_dealings",
    "means_none",
    "move_standing",
    "names",
    "note_meeting",
    "rival_of",
    "set_from_key",
    "standing_words",
    "why_not_made_unasked",
]
