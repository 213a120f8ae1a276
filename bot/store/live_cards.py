"""The messages whose cards are edited as things change. A channel has one at most for each entry."""

from typing import NamedTuple

from sqlalchemy import delete, select

from bot.store.schema import live_cards
from bot.store.sql import Tx, given, of_game

_MAX_EDITED = 3

c = live_cards.c
_OF_ENTRY = (of_game(live_cards), c.entry == given("entry"))
_NEWEST = select(c.channel, c.message).where(*_OF_ENTRY).order_by(c.message.desc()).limit(_MAX_EDITED)
_IN_CHANNEL = select(c.message).where(*_OF_ENTRY, c.channel == given("channel"))
_FORGET = delete(live_cards).where(*_OF_ENTRY, c.message == given("message"))


class Posted(NamedTuple):
    channel: int
    message: int


def newest(tx: Tx, game: int, entry: int) -> list[Posted]:
    """List the newest few messages that show an entry's live card."""
    return [Posted(*row) for row in tx.all(_NEWEST, game=game, entry=entry)]


def add(tx: Tx, game: int, entry: int, posted: Posted) -> Posted | None:
    """Note a message that shows a live card, keeping only the newest in each channel.

    If the channel had one already, return the older of the two. Message ids rise with time.
    """
    channel, message = posted
    existing = tx.first(_IN_CHANNEL, game=game, entry=entry, channel=channel)
    if existing is None or existing[0] < message:
        tx.upsert(live_cards, (game, entry, channel, message), "message")
    return Posted(channel, min(existing[0], message)) if existing else None


def forget(tx: Tx, game: int, entry: int, message: int) -> None:
    tx.change(_FORGET, game=game, entry=entry, message=message)
