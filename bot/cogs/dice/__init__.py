"""`/roll`: any dice, as people type them."""

from bot.cogs.dice.actions import expression_of
from bot.cogs.dice.options import RollOptions

__all__ = ["RollOptions", "expression_of"]
