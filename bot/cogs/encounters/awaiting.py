"""The offers that wait for a ruling, for `/catchup`."""

from collections.abc import Iterator

from bot.cogs.encounters import queries
from bot.engine import find_scene
from bot.engine.cards.card import Button
from bot.engine.cards.entries import entry_line, referee_button
from bot.engine.cards.text import clip
from bot.engine.context import GameContext
from bot.engine.features import Awaiting

_MAX_LISTED = 8


def waiting_offers(context: GameContext) -> Iterator[Awaiting]:
    for number, scene_number in queries.waiting(context.tx, context.game.id, _MAX_LISTED):
        scene = find_scene.load_any(context, context.game.id, scene_number)
        if scene.caller_is_referee:
            offer = context.loader().for_reader(scene.entry(number), context.reader)
            name, line = clip(scene.public.name, 30), clip(entry_line(offer, 0), 190)
            yield Awaiting(line, Button(f"Rule on {name}", referee_button(scene.public).id, "primary"))
