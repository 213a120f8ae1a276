from bot.cogs.log import commands
from bot.engine.registry import Feature

FEATURE = Feature(cogs=(commands.Log,))
