from bot.cogs.factions import actions, cards, commands, events, queries
from bot.engine.events import EventKind
from bot.engine.registry import Feature, Help

FEATURE = Feature(
    cogs=(commands.Factions,),
    events=(EventKind(events.FactionChanged, cards.faction_changed, events.Preparation, cards.preparation),),
    tables=queries.metadata,
    export_person=queries.export_person,
    belongings=actions.belongings,
    help=(
        Help(
            "Parley",
            "Factions",
            "`/reaction faction:Mudfoot` applies what `/faction set` gave them, and they remember. "
            "`/faction show` has your dealings.",
        ),
    ),
)
