from bot.cogs.core import cards, commands, events
from bot.engine.events import EventKind
from bot.engine.registry import REFEREEING, Feature, Help

FEATURE = Feature(
    cogs=(commands.Core,),
    events=(
        EventKind(events.TryGranted, cards.try_granted),
        EventKind(events.RollRevealed, cards.roll_revealed),
    ),
    help=(
        Help(
            REFEREEING,
            "Rulings",
            "The Referee button on a card opens your panel. "
            "`/trap show` and `/encounter show` bring a card back.",
        ),
    ),
)
