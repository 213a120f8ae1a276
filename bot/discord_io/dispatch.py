"""The one path that every command, button and form takes, and its one way of handling errors."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.discord_io.basics import note_switched_off
from bot.discord_io.callers import caller_of
from bot.discord_io.interactions import Interaction
from bot.discord_io.live_cards import update_live_cards
from bot.discord_io.modals import answers_of
from bot.discord_io.news import send_news
from bot.discord_io.rate_limiter import WINDOW
from bot.discord_io.reply import Reply
from bot.discord_io.request import Repeated, Request
from bot.discord_io.results import CardsByInteraction, add_results, late_cards, note_posted
from bot.discord_io.sending import SEND_FAILURES, describe
from bot.discord_io.services import Services
from bot.engine.cards import notices
from bot.engine.cards.card import Card
from bot.engine.outbox import ForReferee, Post, Redraw
from bot.engine.tries import AlreadyTried
from bot.store.database import Unavailable
from rules.errors import Refusal

log = logging.getLogger(__name__)

Handler = Callable[[Request], Awaitable[Reply | None]]


async def dispatch(services: Services, interaction: Interaction, handler: Handler, *, private: bool) -> None:
    """Answer one interaction, and send all that its actions put in the outbox.

    `private` says whether a slow answer is deferred privately, which Discord can't change afterwards.
    """
    if not services.deliveries.claim(interaction.id):
        return
    caller = caller_of(interaction)
    refusal = services.in_flight.refusal(caller.server) or _over_rate(services, caller.user)
    request, reply = Request(services, interaction, caller, private or bool(refusal)), Reply()
    posting: CardsByInteraction = {}
    late: CardsByInteraction = {}
    services.in_flight.begin(caller.server)
    try:
        if refusal:
            reply = _refused(request, notices.refusal(refusal))
        else:
            reply, posting = await _answer(request, handler)
            if services.switched_off and (card := reply.private or reply.update):
                note_switched_off(card, services.switched_off)
            await request.look_at_game()
            late = late_cards(request, posting)
        await asyncio.sleep(0)  # it is quicker to draw all of a batch's cards and then send them all
        await request.delivery.send(reply, [card for cards in late.values() for card in cards])
    except SEND_FAILURES as error:
        log.warning("Discord did not take the reply to interaction %s: %s", interaction.id, describe(error))
    finally:
        note_posted(request, reply, late | posting)
        try:
            redraws = [each for each in request.outbox if isinstance(each, Redraw)]
            if redraws or request.delivery.live_cards:
                await update_live_cards(request, reply, redraws)
            for news in request.outbox:
                if isinstance(news, ForReferee):
                    await send_news(request, news)
        finally:
            services.in_flight.end(caller.server)


def _over_rate(services: Services, user: int) -> str | None:
    limiter = services.rate_limiter
    if limiter.allows(user):
        return None
    return f"That is over the limit of {limiter.rate} commands in {WINDOW:.0f} seconds. Wait a moment."


async def _answer(request: Request, handler: Handler) -> tuple[Reply, CardsByInteraction]:
    """Run the handler, and return its reply with the cards of its entries, or else a card for its error."""
    try:
        reply = await handler(request) or Reply()
        if reply.form:
            reply.form = request.services.drafts.filled_in(request.caller.user, reply.form)
        return reply, add_results(request, reply)
    except Repeated:
        request.delivery.responder.is_repeat = True
        return Reply(), {}
    except AlreadyTried as refusal:
        card = notices.already_tried(str(refusal), refusal.scene, refusal.buttons)
    except Refusal as refusal:
        card = notices.refusal(str(refusal))
    except Unavailable as error:
        request.outbox = [each for each in request.outbox if isinstance(each, Post)]  # these may stand
        card = notices.trouble(_may_stand(error) if error.may_stand else _no_result(error))
    except Exception:
        log.exception("Interaction %s failed", request.interaction.id)
        card = notices.trouble("Sorry, that is a fault in Tenfoot. It is in the host's log.")
    return _refused(request, card), {}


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
