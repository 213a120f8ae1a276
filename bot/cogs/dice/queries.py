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
    character: int | None  # None for a personal macro, which works for any character
    name: str
    dice: str


_EVERYWHERE = select(macros).where(c.user == given("user")).order_by(c.id)
_OWNED = _EVERYWHERE.where(c.server == given("server"))
_REMOVE = delete(macros).where(c.id == given("id"))

e = entries.c
_LATEST = (
    select(e.number, e.kind, e.user_text, e.sealed, e.secret_owner, e.referees_may_read)
    .where(of_game(entries), e.user == given("reader"))
    .order_by(e.number.desc())
    .limit(_ENTRIES_SEARCHED)
    .subquery()
)
_RECENT = (
    select(_LATEST.c.user_text)
    .where(_LATEST.c.kind == DiceRolled.kind, readable(_LATEST.c))
    .order_by(_LATEST.c.number.desc())
)


def recent_dice(tx: Tx, game: int, reader: Reader) -> list[str]:
    """List the dice of the reader's recent rolls as they were typed, newest first, leaving out macros."""
    rows = tx.all(_RECENT, game=game, reader=reader.user, is_referee=reader.is_referee)
    texts = (orjson.loads(row[0]) for row in rows)
    return [text["dice"] for text in texts if "dice" in text and "macro" not in text]


def owned(tx: Tx, server: int, user: int) -> list[Macro]:
    return [Macro(*row) for row in tx.all(_OWNED, server=server, user=user)]


def owned_on_any_server(tx: Tx, user: int) -> list[Macro]:
    return [Macro(*row) for row in tx.all(_EVERYWHERE, user=user)]


def add(tx: Tx, macro: Macro) -> None:
    tx.insert(macros, macro)


def remove(tx: Tx, macro: Macro) -> None:
    tx.change(_REMOVE, id=macro.id)
