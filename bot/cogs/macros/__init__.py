"""`/macro`: dice saved under a name, for a character or for a person."""

from bot.cogs.macros.expanding import Expanded, expand, usable_macros

__all__ = ["Expanded", "expand", "usable_macros"]
