"""Running an action, and the steps that follow every one."""

from collections.abc import Callable

from bot.engine.cards.card import EntryId
from bot.engine.context import GameContext
from bot.engine.loaded_scene import LoadedScene, save_scenes
from bot.engine.outbox import Redraw
from bot.store import live_cards


def run_action[T](context: GameContext, action: Callable[[GameContext], T]) -> T:
    """Run an action, publish its events, save its scenes, and queue the edits of its live cards."""
    answer = action(context)
    for event, _ in context.recorded:  # a subscriber may log more events, which are published too
        context.publish(event)
    if context.scenes:
        save_scenes(context)
        _redraw_stale_cards(context)
    return answer


def _redraw_stale_cards(context: GameContext) -> None:
    for scene in [each for each in context.scenes.values() if isinstance(each, LoadedScene)]:
        for number in sorted(scene.stale_cards):
            if messages := live_cards.newest(context.tx, scene.row.game, number):
                card = context.loader().live_card(scene.entry(number))
                context.outbox.append(
                    Redraw(EntryId(scene.row.game, number), card, context.last_number, messages)
                )
