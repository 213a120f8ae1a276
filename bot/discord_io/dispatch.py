"""The one path that every command, button and form takes, and its one way of handling errors."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.discord_io.callers import server_of
from bot.discord_io.live_cards import update_live_cards
from bot.discord_io.modals import answers_of
from bot.discord_io.news import send_news
from bot.discord_io.rate_limiter import WINDOW
from bot.discord_io.reply import Reply
from bot.discord_io.request import Repeated, Request
from bot.discord_io.sending import SEND_FAILURES, describe
from bot.discord_io.services import Services
from bot.engine.cards import notices
from bot.engine.cards.card import Card
from bot.engine.cards.entries import private_card, public_card
from bot.engine.tries import AlreadyTried
from bot.engine.views import Secret
from bot.store.database import Unavailable
from bot.store.entries import mark_some_posted
from rules.errors import Refusal

log = logging.getLogger(__name__)

Handler = Callable[[Request], Awaitable[Reply]]


async def dispatch(
    services: Services, interaction: discord.Interaction, handler: Handler, *, private: bool
) -> None:
    """`private` says whether a slow answer is deferred privately, which Discord can't change afterwards."""
    if not services.deliveries.claim(interaction.id):
        return
    server = server_of(interaction)
    refusal = services.in_flight.refusal(server) or _over_rate(services, interaction.user.id)
    request, reply, late = Request(services, interaction, private or bool(refusal)), Reply(), []
    services.in_flight.begin(server)
    try:
        if refusal:
            reply = _refused(request, notices.refusal(refusal))
        else:
            reply = await _answer(request, handler)
            await request.look_at_game()
            late = _late_cards(request)
        await request.delivery.send(reply, [card for _, card in late])
    except SEND_FAILURES as error:
        log.warning("Discord did not take the reply to interaction %s: %s", interaction.id, describe(error))
    finally:
        _note_posted(request, reply, late)
        try:
            if request.redraws or request.delivery.live_cards:
                await update_live_cards(request, reply)
            if request.news:
                await send_news(request)
        finally:
            services.in_flight.end(server)


def _over_rate(services: Services, user: int) -> str | None:
    limiter = services.rate_limiter
    if limiter.allows(user):
        return None
    return f"That is over the limit of {limiter.rate} commands in {WINDOW:.0f} seconds. Wait a moment."


async def _answer(request: Request, handler: Handler) -> Reply:
    try:
        reply = await handler(request)
        if reply.form:
            reply.form = request.services.drafts.filled_in(request.caller.user, reply.form)
        if request.besides:
            reply.besides = [
                private_card(each) if isinstance(each, Secret) else public_card(each)
                for each in request.besides
            ]
        return reply
    except Repeated:
        request.delivery.responder.is_repeat = True
        return Reply()
    except AlreadyTried as refusal:
        return _refused(request, notices.already_tried(str(refusal), refusal.scene, refusal.buttons))
    except Refusal as refusal:
        return _refused(request, notices.refusal(str(refusal)))
    except Unavailable as error:
        request.news, request.redraws = [], []
        return _refused(request, notices.trouble(_may_stand(error) if error.may_stand else _no_result(error)))
    except Exception:
        log.exception("Interaction %s failed", request.interaction.id)
        return _refused(
            request, notices.trouble("Sorry, that is a fault in Tenfoot. It is in the host's log.")
        )


def _refused(request: Request, card: Card) -> Reply:
    if request.from_form:
        request.services.drafts.keep(
            request.caller.user, request.custom_id, answers_of(request.interaction), card
        )
    return Reply(private=card)


def _no_result(error: Unavailable) -> str:
    return (
        f"The database is {error.cause}, so there is no result. Try again, and tell the host if it goes on."
    )


def _may_stand(error: Unavailable) -> str:
    return (
        f"The database went {error.cause} just as this was being recorded, so I can't tell whether it "
        "stands. "
        "Use `/log show` before you try again. If it does, it is posted then."
    )


def _note_posted(request: Request, reply: Reply, late: list[tuple[int, Card]]) -> None:
    """An entry counts as posted only once the channel has seen it. Until then it waits for the next reply."""
    services, own = request.services, request.caller.interaction
    cards: dict[int, list[Card | None]] = {}
    for id_, card in late:
        cards.setdefault(id_, []).append(card)
    if request.interaction_to_post:
        first = reply.public or (reply.shared.card if reply.shared else None)
        # If there is no first card, it is never seen, and the others are marked one by one.
        cards[request.interaction_to_post] = [first, *(each for each in reply.besides if not each.secret)]
    for id_, own_cards in cards.items():
        seen = list(filter(request.delivery.has_settled, own_cards))
        if is_posted := len(seen) == len(own_cards):
            services.store.mark_posted(id_)
        elif seen:
            _note_partly_posted(request, id_, [card.entry[0] for card in seen if card and card.entry])
            continue
        services.deliveries.finish(id_, done=is_posted)
    if reply.shared and request.delivery.has_settled(reply.shared.card):
        for id_ in reply.shared.shows:
            services.store.mark_posted(id_)
    if own not in cards:
        services.deliveries.finish(own, done=True)


def _note_partly_posted(request: Request, interaction: int, numbers: list[int]) -> None:
    """The rest are not due until this is stored, or these would be shown twice."""

    def finish(stored: asyncio.Future[None]) -> None:
        if error := stored.exception():
            log.warning("Could not note the cards of interaction %s: %s", interaction, describe(error))
        services.deliveries.finish(interaction, done=False)

    services, mark = request.services, partial(mark_some_posted, interaction=interaction, numbers=numbers)
    services.store.write(request.caller.server, mark).add_done_callback(finish)


def _late_cards(request: Request) -> list[tuple[int, Card]]:
    """A card that fails to draw is skipped, so that the reply itself still goes out."""
    cards, claimed = [], {request.caller.interaction}
    for id_, entry in request.late:
        if id_ != request.interaction_to_post and (id_ in claimed or request.services.deliveries.claim(id_)):
            claimed.add(id_)
            try:
                card = public_card(entry)
            except Exception:
                log.exception("Entry %s of game %s could not be drawn", entry.number, entry.game)
                request.services.deliveries.finish(id_, done=True)
            else:
                card.author = f"Delivered late · {card.author}"
                cards.append((id_, card))
    return cards
