"""A person's recent rolls, and their macros."""

from typing import NamedTuple

import orjson
from sqlalchemy import MetaData, Table, Text, delete, select

from bot.cogs.characters import character_column
from bot.cogs.dice.events import DiceRolled
from bot.engine.secrecy import Reader
from bot.store.columns import key, owner_column, required, server_column
from bot.store.entries import readable
from bot.store.schema import entries
from bot.store.sql import Tx, given, of_game

_ENTRIES_SEARCHED = 200
_c = entries.c
_latest = (
    select(_c.number, _c.kind, _c.user_text, _c.sealed, _c.secret_owner, _c.referees_may_read)
    .where(of_game(entries), _c.user == given("reader"))
    .order_by(_c.number.desc())
    .limit(_ENTRIES_SEARCHED)
    .subquery()
)
_RECENT = (
    select(_latest.c.user_text)
    .where(_latest.c.kind == DiceRolled.kind, readable(_latest.c))
    .order_by(_latest.c.number.desc())
)


def recent_dice(tx: Tx, game: int, reader: Reader) -> list[str]:
    """As they were typed, leaving out macros."""
    rows = tx.all(_RECENT, game=game, reader=reader.user, is_referee=reader.is_referee)
    texts = (orjson.loads(row[0]) for row in rows)
    return [text["dice"] for text in texts if "dice" in text and "macro" not in text]


metadata = MetaData()
# A macro's id is that of the interaction that made it.
macros = Table(
    "macros",
    metadata,
    key("id"),
    server_column(),
    owner_column(),
    character_column(noun="macro"),
    required("name", Text),
    required("dice", Text),
)
c = macros.c


class Macro(NamedTuple):
    id: int
    server: int
    user: int
    character: int | None  # None if it is the person's, whoever they play
    name: str
    dice: str


_EVERYWHERE = select(macros).where(c.user == given("user")).order_by(c.id)
_OWNED = _EVERYWHERE.where(c.server == given("server"))
_REMOVE = delete(macros).where(c.id == given("id"))


def owned(tx: Tx, server: int, user: int) -> list[Macro]:
    return [Macro(*row) for row in tx.all(_OWNED, server=server, user=user)]


def owned_on_any_server(tx: Tx, user: int) -> list[Macro]:
    return [Macro(*row) for row in tx.all(_EVERYWHERE, user=user)]


def add(tx: Tx, macro: Macro) -> None:
    tx.insert(macros, macro)


def remove(tx: Tx, macro: Macro) -> None:
    tx.change(_REMOVE, id=macro.id)
