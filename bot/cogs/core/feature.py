from bot.cogs.core import commands
from bot.engine.features import Feature

FEATURE = Feature(cogs=(commands.Core, commands.HelpPages))
