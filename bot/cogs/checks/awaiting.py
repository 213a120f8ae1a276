"""The latest calls that still wait for a roll, for `/catchup`."""

from collections.abc import Iterator

from bot.cogs.checks import queries
from bot.engine.cards.card import Button, custom_id
from bot.engine.context import GameContext
from bot.engine.features import Awaiting

_ENTRIES_SEARCHED = 500
_MAX_LISTED = 3


def open_calls(context: GameContext) -> Iterator[Awaiting]:
    """A referee is told of any, and a player of those in this channel that wait for them."""
    game, caller = context.game.id, context.caller
    waiting = queries.waiting(context.tx, game, context.last_number - _ENTRIES_SEARCHED)
    theirs = (
        each
        for each in waiting
        if context.is_referee or (each.user, each.channel) == (caller.user, caller.channel)
    )
    for number in list(dict.fromkeys(each.call for each in theirs))[:_MAX_LISTED]:
        title = context.loader().public(context.entry(game, number)).draw().title
        yield Awaiting(
            f"`#{number}` {title}",
            Button(f"Post call #{number} again", custom_id("calls:show", game, number)),
        )
