"""`/macro`: dice saved under a name, for a character or for a person."""

from bot.cogs.macros.expanding import JOINT, expand, usable_macros

__all__ = ["JOINT", "expand", "usable_macros"]
