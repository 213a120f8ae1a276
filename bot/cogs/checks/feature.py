from bot.cogs.checks import cards, commands, events
from bot.engine.events import EventKind
from bot.engine.registry import Feature

FEATURE = Feature(
    cogs=(commands.Checks,),
    events=(
        EventKind(events.CheckRolled, cards.check_rolled),
        EventKind(events.SaveRolled, cards.save_rolled),
    ),
)
