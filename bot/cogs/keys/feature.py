from bot.cogs.keys import actions, commands, jobs, queries
from bot.engine.features import Feature, PrivateTables

FEATURE = Feature(
    cogs=(commands.Keys,),
    tables=queries.metadata,
    private_tables=PrivateTables(actions.table_names, actions.table, actions.uploader_of_table),
    export_person=queries.export_person,
    belongings=actions.belongings,
    prepare_worker=jobs.prepare,
)
