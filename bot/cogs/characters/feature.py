from bot.cogs.characters import actions, commands, queries
from bot.engine.features import Feature

FEATURE = Feature(
    cogs=(commands.Characters,),
    tables=queries.metadata,
    export_person=actions.export_person,
    belongings=actions.belongings,
)
