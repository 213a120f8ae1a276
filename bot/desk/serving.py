"""The one path that every command, button and form takes, and its one way of handling errors."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from bot.cards import entries, notes
from bot.cards.card import Card
from bot.desk.delivery import FAILURES, Delivery, Reply, describe, late_card
from bot.desk.door import MAX_IN_FLIGHT
from bot.desk.turn import Repeated, Services, Turn, caller_of
from bot.play.option import printable
from bot.play.stages import AlreadyTried
from bot.play.suggestions import suggest
from bot.play.visit import Visit
from bot.store.database import Unavailable
from rules.errors import Refusal

log = logging.getLogger(__name__)

Handler = Callable[[Turn], Awaitable[Reply]]
_SUGGEST_SECONDS = 2
_MALFORMED = 50035


async def serve(
    services: Services, interaction: discord.Interaction, handler: Handler, *, private: bool
) -> None:
    """`private` says whether a slow command is deferred for its caller's eyes alone."""
    door = services.door
    if not door.claim(interaction.id):
        return
    reason = door.why_not(interaction.user.id)
    door.inside += 1
    try:
        if reason:
            await Delivery(interaction, True).send(Reply(private=notes.refusal(reason)), [])
        else:
            turn = Turn(services, interaction, private)
            await _deliver(turn, await _outcome(turn, handler))
    except FAILURES as error:
        log.warning("Discord did not take the reply to interaction %s: %s", interaction.id, describe(error))
    finally:
        door.inside -= 1


async def suggestions(
    services: Services, interaction: discord.Interaction, source: str, typed: str
) -> list[app_commands.Choice[str]]:
    """Autocomplete cannot defer or show an error, so in any trouble it offers nothing."""
    door = services.door
    if door.closed or door.inside >= MAX_IN_FLIGHT:
        return []
    caller, filled = caller_of(interaction), dict(iter(interaction.namespace))
    door.inside += 1
    try:
        async with asyncio.timeout(_SUGGEST_SECONDS):
            offers = await services.store.read(
                lambda tx: suggest(Visit(tx, caller, services.source), source, printable(typed), filled)
            )
    except (TimeoutError, Unavailable):
        return []
    finally:
        door.inside -= 1
    return [app_commands.Choice(name=name, value=value) for name, value in offers]


async def _outcome(turn: Turn, handler: Handler) -> Reply | None:
    try:
        return await handler(turn)
    except Repeated:
        return None
    except Refusal as refusal:
        if isinstance(refusal, AlreadyTried) and refusal.notice:
            card = entries.confide(refusal.notice)
            card.quote = str(refusal).replace("#", "\\#")
            return Reply(private=card)
        return Reply(private=notes.refusal(str(refusal)))
    except Unavailable as error:
        text = (
            f"The database is {error.cause}, so there is no result. Try again, and tell the host if it "
            "goes on."
        )
        return Reply(private=notes.trouble(text))
    except Exception:
        log.exception("Interaction %s failed", turn.interaction.id)
        return Reply(private=notes.trouble("Sorry, that is a fault in Tenfoot. It is in the host's log."))


async def _deliver(turn: Turn, reply: Reply | None) -> None:
    """An entry counts as posted only once Discord has taken it. Until then it waits for the next reply."""
    door, delivery = turn.services.door, turn.delivery
    late = _late_cards(turn) if turn.late else []
    if turn.posts:
        door.posting(turn.posts)
    try:
        await delivery.send(reply or Reply(), [card for _, card in late])
    except discord.HTTPException as error:
        if error.code == _MALFORMED:  # trying those again would spoil every later reply as well
            delivery.late_posted = len(late)
        raise
    finally:
        outcomes = [(id_, place < delivery.late_posted) for place, (id_, _) in enumerate(late)]
        if turn.posts:
            outcomes.append((turn.posts, delivery.posted))
        for id_, delivered in outcomes:
            door.settle(id_, delivered=delivered)
            if delivered:
                turn.services.store.posted(id_)


def _late_cards(turn: Turn) -> list[tuple[int, Card]]:
    """One that cannot be drawn is left in the log, and does not cost this person their reply."""
    cards = []
    for id_, notice in turn.late:
        if id_ != turn.posts and (id_ == turn.caller.interaction or turn.services.door.claim(id_)):
            try:
                cards.append((id_, late_card(notice)))
            except Exception:
                log.exception("Entry %s of game %s could not be drawn", notice.number, notice.game)
    return cards
