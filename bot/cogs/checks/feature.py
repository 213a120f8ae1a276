from bot.cogs.checks import awaiting, commands, queries
from bot.engine.features import Feature

FEATURE = Feature(
    cogs=(commands.Checks, commands.Calls), tables=queries.metadata, awaiting=awaiting.open_calls
)
