from bot.cogs.characters import actions, cards, commands, events, queries
from bot.engine.events import EventKind
from bot.engine.registry import PLAYING, Feature, Help

FEATURE = Feature(
    cogs=(commands.Characters,),
    events=(EventKind(events.CharacterChanged, cards.character_changed),),
    tables=queries.metadata,
    export_person=actions.export_person,
    belongings=actions.belongings,
    help=(
        Help(
            PLAYING,
            "Type less",
            "`/character set` saves your numbers, and every command and button then uses them.",
        ),
    ),
)
