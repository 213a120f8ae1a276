from bot.cogs.riddles import cards, commands, events
from bot.cogs.riddles.scene import Riddle

from bot.engine.cards.entries import scene_opened
from bot.engine.events import EventKind, SceneOpened
from bot.engine.registry import PLAYING, Feature, Help
from bot.engine.scenes import SceneKind

FEATURE = Feature(
    cogs=(commands.Riddles,),
    help=(Help(PLAYING, "Riddles", "Press Ponder on a riddle's card."),),
    events=(
        EventKind(events.RiddleSet, cards.riddle_set, SceneOpened, scene_opened),
        EventKind(events.Pondered, cards.pondered),
    ),
    scenes=(
        SceneKind(
            state=Riddle,
            card=cards.scene,
            buttons=cards.buttons,
            panel=cards.panel,
            list_title="🧩 Riddles",
            list_line=cards.list_line,
        ),
    ),
)
