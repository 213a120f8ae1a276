from bot.cogs.delves import commands
from bot.engine.features import Feature

FEATURE = Feature(cogs=(commands.Delves,))
