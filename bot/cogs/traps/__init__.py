"""`/disarm` and `/trap`: setting, searching for, disarming and tripping traps."""

from bot.cogs.traps.events import DisarmRolled, SearchRolled
from bot.cogs.traps.odds import disarm_odds
from bot.cogs.traps.odds_cards import disarm_odds as disarm_odds_card
from bot.cogs.traps.options import DisarmOddsOptions, on_save_option, save_bonus_option, settled
from bot.cogs.traps.pending_disarm import dungeon_level_of
from bot.cogs.traps.queries import set_dungeon_level
from bot.cogs.traps.scene import Trap
from bot.cogs.traps.setting import chance_to_fire, check_trap, is_laid_from, lay, lay_again
from bot.cogs.traps.springing import trip

__all__ = [
    "DisarmOddsOptions",
    "DisarmRolled",
    "SearchRolled",
    "Trap",
    "chance_to_fire",
    "check_trap",
    "disarm_odds",
    "disarm_odds_card",
    "dungeon_level_of",
    "is_laid_from",
    "lay",
    "lay_again",
    "on_save_option",
    "save_bonus_option",
    "set_dungeon_level",
    "settled",
    "trip",
]
