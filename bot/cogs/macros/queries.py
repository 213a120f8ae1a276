"""Each person's macros on each server."""

from typing import NamedTuple

from sqlalchemy import MetaData, Table, Text, delete, select

from bot.cogs.characters import character_column
from bot.store.columns import key, owner_column, required, server_column
from bot.store.sql import Tx, given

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
