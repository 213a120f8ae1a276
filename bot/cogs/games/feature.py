from bot.cogs.games import commands
from bot.engine.features import Feature

FEATURE = Feature(cogs=(commands.Games,))
