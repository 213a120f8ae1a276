from bot.cogs.dice import commands, macros, queries
from bot.engine.features import Feature

FEATURE = Feature(
    cogs=(commands.Rolling, commands.Macros), tables=queries.metadata, export_person=macros.export_person
)
