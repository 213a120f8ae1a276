"""Turning an action's outbox into the cards of a reply, and noting which of them the channel has seen."""

import asyncio
import logging
from functools import partial

from bot.discord_io.reply import Reply
from bot.discord_io.request import Request
from bot.discord_io.sending import describe
from bot.engine.cards.card import Card, custom_id
from bot.engine.cards.entries import private_card, public_card
from bot.engine.cards.text import dotted
from bot.engine.outbox import ForCaller, Post
from bot.store.entries import mark_some_posted

log = logging.getLogger(__name__)

type CardsByInteraction = dict[int, list[Card]]


def add_results(request: Request, reply: Reply) -> CardsByInteraction:
    """Give the reply a card for each entry that it does not show already. Returns the entries' cards."""
    cards: CardsByInteraction = {}
    for each in request.outbox:
        if isinstance(each, Post):
            cards.setdefault(each.interaction, []).append(_card_showing(reply, each) or _add(reply, each))
        elif isinstance(each, ForCaller):
            reply.extra_cards.append(private_card(each.secret))
    if reply.private_replaces_update:
        reply.private, reply.update = None, reply.private or reply.update
    return cards


def late_cards(request: Request, posting: CardsByInteraction) -> CardsByInteraction:
    """Draw the caller's earlier results that never arrived. One that fails to draw is skipped."""
    cards: CardsByInteraction = {}
    claimed = {request.caller.interaction}
    for post in request.late:
        id_, entry = post.interaction, post.entry
        if id_ not in posting and (id_ in claimed or request.services.deliveries.claim(id_)):
            claimed.add(id_)
            try:
                card = public_card(entry)
            except Exception:
                log.exception("Entry %s of game %s could not be drawn", entry.number, entry.game)
                request.services.deliveries.finish(id_, done=True)
            else:
                card.author = dotted("Delivered late", card.author)
                cards.setdefault(id_, []).append(card)
    return cards


def note_posted(request: Request, reply: Reply, cards: CardsByInteraction) -> None:
    """Mark as posted the entries whose cards the channel has seen. The rest wait for the next reply."""
    services, own = request.services, request.caller.interaction
    for id_, own_cards in cards.items():
        seen = list(filter(request.delivery.has_settled, own_cards))
        if is_posted := len(seen) == len(own_cards):
            services.store.mark_posted(id_)
        elif seen:
            _note_partly_posted(request, id_, [card.entry[0] for card in seen if card.entry])
            continue
        services.deliveries.finish(id_, done=is_posted)
    if reply.shared and request.delivery.has_settled(reply.shared.card):
        for id_ in set(reply.shared.shows) - cards.keys():
            services.store.mark_posted(id_)
    if own not in cards:
        is_owed = any(isinstance(each, Post) and each.interaction == own for each in request.outbox)
        services.deliveries.finish(own, done=not is_owed)


def _card_showing(reply: Reply, post: Post) -> Card | None:
    """Find a card that the cog drew for this entry itself."""
    if reply.shared and post.interaction in reply.shared.shows:
        return reply.shared.card
    card = reply.public
    return card if card and card.entry and card.entry[0] == post.entry.number else None


def _add(reply: Reply, post: Post) -> Card:
    entry, card = post.entry, public_card(post.entry)
    if reply.public:
        reply.extra_cards.append(card)
        return card
    reply.public, reply.post_id = card, custom_id("post", entry.game, entry.number)
    panel_says_where = reply.update and reply.update.quote
    if reply.shows_secret and post.secret:
        reply.private = private_card(post.secret)
    elif entry.elsewhere and not (reply.private or panel_says_where):
        reply.private = private_card(post.secret or entry)
        reply.private.quote = f"This roll goes to the players, in <#{entry.elsewhere}>."
    return card


def _note_partly_posted(request: Request, interaction: int, numbers: list[int]) -> None:
    """Mark some of an interaction's entries as posted. The rest become due only once that is stored."""

    def finish(stored: asyncio.Future[None]) -> None:
        if error := stored.exception():
            log.warning("Could not note the cards of interaction %s: %s", interaction, describe(error))
        services.deliveries.finish(interaction, done=False)

    services, mark = request.services, partial(mark_some_posted, interaction=interaction, numbers=numbers)
    services.store.write(request.caller.server, mark).add_done_callback(finish)
