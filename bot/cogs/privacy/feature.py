from bot.cogs.privacy import commands
from bot.engine.features import Feature

FEATURE = Feature(cogs=(commands.Privacy,))
