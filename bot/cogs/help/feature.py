from bot.cogs.help import commands
from bot.engine.registry import Feature

FEATURE = Feature(cogs=(commands.HelpPages,))
