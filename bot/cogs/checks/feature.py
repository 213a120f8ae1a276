from bot.cogs.checks import calling, commands, queries
from bot.engine.features import Feature

FEATURE = Feature(
    cogs=(commands.Checks, commands.Calls), tables=queries.metadata, awaiting=calling.open_calls
)
