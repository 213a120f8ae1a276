from bot.cogs.tables import commands, queries
from bot.engine.features import Feature

FEATURE = Feature(
    cogs=(commands.TableCommands,), tables=queries.metadata, export_person=queries.export_person
)
