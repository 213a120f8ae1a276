from bot.cogs.party import commands, queries
from bot.engine.features import Feature

FEATURE = Feature(
    cogs=(commands.Hire, commands.PartyCommands), tables=queries.metadata, export_person=queries.export_person
)
