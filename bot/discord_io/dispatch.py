"""The one path that every command, button and form takes, and its one way of handling errors."""

import logging
from collections.abc import Awaitable, Callable

import discord

from bot.discord_io.delivery import SEND_FAILURES, Delivery, describe
from bot.discord_io.rate_limiter import WINDOW
from bot.discord_io.reply import Reply
from bot.discord_io.request import Repeated, Request
from bot.discord_io.services import Services
from bot.engine.cards import notices
from bot.engine.cards.card import Card
from bot.engine.cards.entries import public_card
from bot.engine.tries import AlreadyTried
from bot.store.database import Unavailable
from rules.errors import Refusal

log = logging.getLogger(__name__)

Handler = Callable[[Request], Awaitable[Reply]]
_INVALID_FORM_BODY = 50035


async def dispatch(
    services: Services, interaction: discord.Interaction, handler: Handler, *, private: bool
) -> None:
    """`private` says whether a slow answer is deferred privately, which Discord can't change afterwards."""
    if not services.deliveries.claim(interaction.id):
        return
    refusal = services.in_flight.refusal or _over_rate(services, interaction.user.id)
    with services.in_flight.counted():
        try:
            if refusal:
                await Delivery(interaction, True).send(Reply(private=notices.refusal(refusal)), [])
            else:
                request = Request(services, interaction, private)
                reply = await _answer(request, handler)
                await request.look_at_game()
                await _deliver(request, reply)
        except SEND_FAILURES as error:
            log.warning(
                "Discord did not take the reply to interaction %s: %s", interaction.id, describe(error)
            )


def _over_rate(services: Services, user: int) -> str | None:
    limiter = services.rate_limiter
    if limiter.allows(user):
        return None
    return f"That is over the limit of {limiter.rate} commands in {WINDOW:.0f} seconds. Wait a moment."


async def _answer(request: Request, handler: Handler) -> Reply:
    try:
        return await handler(request)
    except Repeated:
        return Reply()
    except AlreadyTried as refusal:
        return Reply(private=notices.already_tried(str(refusal), refusal.scene))
    except Refusal as refusal:
        return Reply(private=notices.refusal(str(refusal)))
    except Unavailable as error:
        advice = "Try again, and tell the host if it goes on."
        return Reply(
            private=notices.trouble(f"The database is {error.cause}, so there is no result. {advice}")
        )
    except Exception:
        log.exception("Interaction %s failed", request.interaction.id)
        return Reply(private=notices.trouble("Sorry, that is a fault in Tenfoot. It is in the host's log."))


async def _deliver(request: Request, reply: Reply) -> None:
    """An entry counts as posted only once Discord has taken it. Until then it waits for the next reply."""
    tracker, delivery = request.services.deliveries, request.delivery
    late = _late_cards(request)
    if request.interaction_to_post:
        tracker.sending(request.interaction_to_post)
    try:
        await delivery.send(reply, [card for _, card in late])
    except discord.HTTPException as error:
        if error.code == _INVALID_FORM_BODY:  # sending those again would make every later reply fail too
            delivery.late_posted = len(late)
        raise
    finally:
        outcomes = [(id_, place < delivery.late_posted) for place, (id_, _) in enumerate(late)]
        if request.interaction_to_post:
            outcomes.append((request.interaction_to_post, delivery.posted))
        for id_, delivered in outcomes:
            tracker.finish(id_, delivered=delivered)
            if delivered:
                request.services.store.mark_posted(id_)


def _late_cards(request: Request) -> list[tuple[int, Card]]:
    """A card that fails to draw is skipped, so that the reply itself still goes out."""
    cards = []
    for id_, entry in request.late:
        if id_ != request.interaction_to_post and (
            id_ == request.caller.interaction or request.services.deliveries.claim(id_)
        ):
            try:
                card = public_card(entry)
            except Exception:
                log.exception("Entry %s of game %s could not be drawn", entry.number, entry.game)
            else:
                card.author = f"Delivered late · {card.author}"
                cards.append((id_, card))
    return cards
