from bot.cogs.keys import actions, commands, jobs, queries
from bot.engine.registry import DELVING, Feature, Help, PrivateTables

FEATURE = Feature(
    cogs=(commands.Keys,),
    tables=queries.metadata,
    private_tables=PrivateTables(actions.table_names, actions.table, actions.uploader_of_table),
    export_person=queries.export_person,
    belongings=actions.belongings,
    prepare_worker=jobs.prepare,
    help=(
        Help(
            DELVING,
            "The key",
            "`/key sample` is a dungeon that is ready to play. `/key import` reads your own notes, or text "
            "copied from a module. All of it is private except block quotes.",
        ),
    ),
)
