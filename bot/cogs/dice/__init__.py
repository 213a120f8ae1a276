"""`/roll`: any dice, as people type them."""

from bot.cogs.dice.actions import expression_of
from bot.cogs.dice.options import DiceOptions

__all__ = ["DiceOptions", "expression_of"]
