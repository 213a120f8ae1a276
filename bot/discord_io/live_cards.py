"""Keeping a live card up to date: editing it in place, and deleting it when it is brought down."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.discord_io.reply import Reply, SharedCard
from bot.discord_io.request import Request
from bot.discord_io.sending import SEND_FAILURES, attempt, describe
from bot.engine.cards.card import Card
from bot.engine.loader import EntryLoader
from bot.engine.outbox import Redraw
from bot.engine.registry import Registry
from bot.store import entries, live_cards
from bot.store.database import Unavailable
from bot.store.live_cards import Posted
from bot.store.sql import Tx

log = logging.getLogger(__name__)


async def update_live_cards(request: Request, reply: Reply, redraws: list[Redraw]) -> None:
    """Store the ids of new live cards, delete the cards that they replace, and edit those that changed.

    It runs after the reply. A card that can't be edited is put right when it is next pressed.
    """
    pressed = request.interaction.message
    skipped = {pressed.id} if pressed and reply.shared else set()  # up to date, or deleted
    with suppress(Unavailable):
        for card, posted in request.delivery.live_cards:
            older, now = await _write(request, partial(_note, request.services.registry, card, posted))
            if older:
                skipped.add(older.message)
                await _call(request, older.channel, _message(request, older).delete)
            if now:  # it changed while its card was on the way
                await _redraw(request, now, set())
        for redraw in redraws:
            await _redraw(request, redraw, skipped)


def _note(registry: Registry, card: Card, posted: Posted, tx: Tx) -> tuple[Posted | None, Redraw | None]:
    assert card.live
    if (entry := entries.one(tx, *card.live)) is None:
        return None, None
    older, now = live_cards.add(tx, *card.live, posted), EntryLoader(tx, registry).live_card(entry)
    (latest,) = entries.latest_of_scene(tx, entry.game, entry.scene or 0, 1)
    is_stale = older != posted and (now.title, now.text) != (card.title, card.text)
    return older, Redraw(card.live, now, latest.number, [posted]) if is_stale else None


async def _redraw(request: Request, redraw: Redraw, skipped: set[int]) -> None:
    shared, (game, entry) = SharedCard(redraw.card, redraw.version), redraw.entry
    for posted in redraw.messages:
        edit = partial(_edit, request, _message(request, posted), shared)
        if posted.message not in skipped and not await _call(request, posted.channel, edit):
            await _write(request, partial(live_cards.forget, game=game, entry=entry, message=posted.message))


def _write[T](request: Request, work: Callable[[Tx], T]) -> Awaitable[T]:
    return request.services.store.write(request.caller.server, work)


def _message(request: Request, posted: Posted) -> discord.PartialMessage:
    return request.interaction.client.get_partial_messageable(posted.channel).get_partial_message(
        posted.message
    )


async def _edit(request: Request, message: discord.PartialMessage, shared: SharedCard) -> None:
    async with request.services.shared_cards.turn_to_edit(message.id, shared) as newest:
        await message.edit(**request.delivery.responder.message([newest], editing=True))


async def _call(request: Request, channel: int, call: Callable[[], Awaitable[None]]) -> bool:
    """Edit or delete a message. Returns False if it is gone or out of reach.

    The caller then forgets that message, since Discord bans a bot that keeps trying.
    """
    try:
        async with request.services.turn_in_channel(request.caller.server, channel):
            await attempt(call, request.services.deadlines.discord_call)
    except discord.NotFound, discord.Forbidden:
        return False
    except SEND_FAILURES as error:
        log.warning("Could not change a card in channel %s: %s", channel, describe(error))
    return True
