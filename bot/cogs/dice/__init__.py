"""`/roll` and `/macro`: any dice as people type them, and rolls that are saved under a name."""

from bot.cogs.dice.actions import read_dice
from bot.cogs.dice.options import DiceOptions

__all__ = ["DiceOptions", "read_dice"]
