from bot.cogs.factions import actions, commands, queries
from bot.engine.features import Feature

FEATURE = Feature(
    cogs=(commands.Factions,),
    tables=queries.metadata,
    export_person=queries.export_person,
    belongings=actions.belongings,
)
