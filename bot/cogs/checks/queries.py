"""The characters whom each call is for, and the entry of each one's roll."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Column, MetaData, Table, and_, select

from bot.cogs.characters import Character, character_column, characters_table
from bot.store.columns import LARGE, game_column, key
from bot.store.entries import Entry
from bot.store.schema import entries
from bot.store.sql import Tx, given, of_game

metadata = MetaData()

called = Table(
    "called",
    metadata,
    game_column(),
    key("call"),
    key("place"),
    character_column(outlives=True),
    Column("entry", BigInteger),
    info={LARGE: 100},
)
c = called.c

_CALLED = (
    select(c.place, characters_table, entries)
    .join_from(called, characters_table, c.character == characters_table.c.id, isouter=True)
    .outerjoin(entries, and_(entries.c.game == c.game, entries.c.number == c.entry))
    .where(of_game(called), c.call == given("call"))
    .order_by(c.place)
)
_WAITING = (
    select(c.call, characters_table.c.user, entries.c.channel)
    .join_from(called, characters_table, c.character == characters_table.c.id)
    .join(entries, and_(entries.c.game == c.game, entries.c.number == c.call))
    .where(of_game(called), c.call > given("after"), c.entry.is_(None))
    .order_by(c.call.desc())
)


class Unanswered(NamedTuple):
    call: int
    user: int
    channel: int


class Called(NamedTuple):
    """One character's part in a call."""

    place: int
    character: Character | None  # None once the character has been deleted
    entry: Entry | None  # None until they have rolled

    @property
    def user(self) -> int | None:
        if self.character:
            return self.character.user
        return (self.entry.subject or self.entry.user) if self.entry else None


def everyone(tx: Tx, game: int, call: int) -> list[Called]:
    split = 1 + len(Character._fields)
    return [
        Called(
            row[0],
            None if row[1] is None else Character(*row[1:split]),
            None if row[split] is None else Entry(*row[split:]),
        )
        for row in tx.all(_CALLED, game=game, call=call)
    ]


def waiting(tx: Tx, game: int, after: int) -> list[Unanswered]:
    """List the rolls still owed to calls made after a given entry, newest call first."""
    return [Unanswered(*row) for row in tx.all(_WAITING, game=game, after=after)]


def add(tx: Tx, game: int, call: int, characters: list[Character], first_place: int = 0) -> None:
    rows = [(game, call, place, each.id, None) for place, each in enumerate(characters, first_place)]
    tx.insert_all(called, rows)


def note_roll(tx: Tx, game: int, call: int, place: int, entry: int) -> None:
    tx.upsert(called, (game, call, place, None, entry), "entry")
