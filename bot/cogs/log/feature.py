from bot.cogs.log import commands, queries
from bot.engine.features import Feature

FEATURE = Feature(
    cogs=(commands.Log, commands.CatchingUp), tables=queries.metadata, export_person=queries.export_person
)
