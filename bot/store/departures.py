"""Servers that the bot has left and channels that were deleted. Their data is kept for a while."""

from collections.abc import Collection, Iterable

from sqlalchemy import delete, or_, select, update

from bot.store.schema import games, places, servers
from bot.store.sql import Tx, given

KEPT_SECONDS = 30 * 24 * 60 * 60

_SERVERS = select(servers)
_LEAVE = (
    update(servers)
    .where(servers.c.id == given("server"), servers.c.left_at.is_(None))
    .values(left_at=given("now"))
)
_HAS_EXPIRED = select(servers.c.id).where(
    servers.c.id == given("server"), servers.c.left_at <= given("before")
)
_FORGET = delete(servers).where(servers.c.id == given("server"))
_CALL_OFF = _FORGET.where(servers.c.left_at.is_not(None))
_A_GAME = select(games.c.id).where(games.c.server == given("server"), ~games.c.deleted).limit(1)
_CHANNEL_DELETED = (
    update(places)
    .where(
        or_(places.c.channel == given("channel"), places.c.parent == given("channel")),
        places.c.deleted_at.is_(None),
    )
    .values(deleted_at=given("now"))
)
_EXPIRED_PLACE = (
    select(places.c.channel, places.c.game).where(places.c.deleted_at <= given("before")).limit(1)
)
_UNLINK = delete(places).where(places.c.channel == given("channel"))


def known_servers(tx: Tx) -> dict[int, int | None]:
    """Map each server that the bot has been on to the time that it left, or to None if it has not."""
    return {row[0]: row[1] for row in tx.all(_SERVERS)}


def joined(tx: Tx, ids: Iterable[int]) -> None:
    """Note that the bot is on these servers, which calls off any deletion of their data."""
    for id_ in ids:
        tx.upsert(servers, (id_, None), "left_at")


def left(tx: Tx, ids: Collection[int], now: int) -> None:
    """Note that the bot has left these servers. One that it had left already keeps its earlier time."""
    for id_ in ids:
        tx.insert_if_new(servers, (id_, now))
    tx.change_each(_LEAVE, ({"server": id_, "now": now} for id_ in ids))


def played_on(tx: Tx, server: int) -> None:
    """Call off the deletion of a server's data, because somebody has played there since the bot left."""
    tx.change(_CALL_OFF, server=server)


def forget_server(tx: Tx, server: int) -> None:
    tx.change(_FORGET, server=server)


def has_expired(tx: Tx, server: int, now: int) -> bool:
    """Say whether the bot left a server long enough ago for its data to be deleted."""
    return tx.first(_HAS_EXPIRED, server=server, before=now - KEPT_SECONDS) is not None


def a_game_on(tx: Tx, server: int) -> int | None:
    row = tx.first(_A_GAME, server=server)
    return row[0] if row else None


def channel_deleted(tx: Tx, channel: int, now: int) -> None:
    """Note that a channel has been deleted, and its threads with it."""
    tx.change(_CHANNEL_DELETED, channel=channel, now=now)


def unlink_an_expired_channel(tx: Tx, now: int) -> int | None:
    """Take one long-deleted channel out of its game.

    Return that game, or None if there is no such channel.
    """
    if row := tx.first(_EXPIRED_PLACE, before=now - KEPT_SECONDS):
        tx.change(_UNLINK, channel=row[0])
    return row[1] if row else None
