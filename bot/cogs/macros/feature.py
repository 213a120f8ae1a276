from bot.cogs.macros import actions, commands, queries
from bot.engine.registry import Feature, Help

FEATURE = Feature(
    cogs=(commands.Macros,),
    tables=queries.metadata,
    export_person=actions.export_person,
    help=(
        Help(
            "Dice",
            "Saved rolls",
            "`/macro set` names a roll. Then `/roll sword` rolls it, and `sword +2` adjusts it.",
        ),
    ),
)
