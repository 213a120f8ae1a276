"""How far each person has read, and the entries since then that are worth telling them of."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import MetaData, Table, or_, select

from bot.store.columns import game_column, key, owner_column, required
from bot.store.entries import Entry
from bot.store.schema import dm_requests, entries
from bot.store.sql import Tx, given, of_game

WHOLE_GAME = 0  # the `channel` of a referee's bookmark, which covers every channel

metadata = MetaData()

bookmarks = Table(
    "bookmarks",
    metadata,
    game_column(),
    owner_column(primary_key=True),
    key("channel"),
    required("number"),
    required("previous"),
)
b, e = bookmarks.c, entries.c


class Bookmark(NamedTuple):
    game: int
    user: int
    channel: int
    number: int  # the last entry that they have been told of
    previous: int  # where their last report with news began


_BOOKMARK = select(bookmarks).where(
    of_game(bookmarks), b.user == given("user"), b.channel == given("channel")
)
_OF_PERSON = select(bookmarks).where(b.user == given("user"))
_DMS = select(dm_requests.c.game).where(dm_requests.c.user == given("user"))
_BY_OTHERS = (
    select(entries)
    .where(
        of_game(entries),
        e.number.between(given("first"), given("last")),
        e.user.is_distinct_from(given("user")),
    )
    .where(e.kind != "character")
    .order_by(e.number)
    .limit(given("limit"))
)
_FOR_A_REFEREE = _BY_OTHERS.where(or_(e.kind != "roll", e.sealed))
# Outside a scene, even the kind of a sealed entry is a secret, so a player is told of no such entry.
_FOR_A_PLAYER = _BY_OTHERS.where(
    e.channel == given("channel"), e.kind != "roll", or_(e.scene.is_not(None), ~e.sealed)
)


def bookmark(tx: Tx, game: int, user: int, channel: int) -> Bookmark | None:
    row = tx.first(_BOOKMARK, game=game, user=user, channel=channel)
    return Bookmark(*row) if row else None


def save(tx: Tx, mark: Bookmark) -> None:
    tx.upsert(bookmarks, mark, "number", "previous")


def news(tx: Tx, mark: Bookmark, last: int, limit: int) -> list[Entry]:
    """List other people's entries after the bookmark and up to `last`.

    Changes to sheets are left out, and so are plain rolls, except that a referee gets the sealed ones.
    """
    values = {"game": mark.game, "user": mark.user, "first": mark.number + 1, "last": last, "limit": limit}
    if mark.channel == WHOLE_GAME:
        return [Entry(*row) for row in tx.all(_FOR_A_REFEREE, **values)]
    return [Entry(*row) for row in tx.all(_FOR_A_PLAYER, channel=mark.channel, **values)]


def export_person(tx: Tx, user: int) -> Iterator[dict[str, object]]:
    for mark in (Bookmark(*row) for row in tx.all(_OF_PERSON, user=user)):
        yield {
            "caught_up_to": mark.number,
            "game": str(mark.game),
            "channel": str(mark.channel) if mark.channel else None,
        }
    for (game,) in tx.all(_DMS, user=user):
        yield {"news_by_dm": True, "game": str(game)}
