"""`/table`: rolling on any table, and the chance of each row."""

from bot.cogs.tables.actions import roll as roll_on_table
from bot.cogs.tables.actions import roll_unlogged, stat_line_of, usual_reaction_table
from bot.cogs.tables.cards import table_odds as table_odds_card
from bot.cogs.tables.odds import TableOdds, odds_of_table
from bot.cogs.tables.options import RollTableOptions
from bot.cogs.tables.queries import choose_reaction_table, chosen_reaction_table
from bot.cogs.tables.sharing import find_table, hidden_tables, note_changed_tables, uploader_of
from bot.cogs.tables.suggestions import REACTION_TABLES, TABLES

__all__ = [
    "REACTION_TABLES",
    "TABLES",
    "RollTableOptions",
    "TableOdds",
    "choose_reaction_table",
    "chosen_reaction_table",
    "find_table",
    "hidden_tables",
    "note_changed_tables",
    "odds_of_table",
    "roll_on_table",
    "roll_unlogged",
    "stat_line_of",
    "table_odds_card",
    "uploader_of",
    "usual_reaction_table",
]
