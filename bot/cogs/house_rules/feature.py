from bot.cogs.house_rules import actions, cards, commands, events, jobs
from bot.engine.events import EventKind
from bot.engine.registry import REFEREEING, Feature, Help

FEATURE = Feature(
    cogs=(commands.HouseRules,),
    events=(EventKind(events.RulesChanged, cards.rules_changed),),
    belongings=actions.belongings,
    prepare_worker=jobs.prepare,
    help=(
        Help(
            REFEREEING,
            "Your rules",
            "`/rules set` changes one, and `/rules class` adds a class. "
            "`/rules import` takes your own tables, from a file or pasted. "
            "They are private until "
            "`/table share`.",
        ),
    ),
)
