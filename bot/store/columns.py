"""Columns for any table. Those that hold a game or a person say so, which is how deletion finds them."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import BigInteger, Column

# Keys of a column's or a table's `info`. A table's LARGE is how many of its rows to delete at once.
GAME, SERVER, OWNER, MENTION, LARGE = "game", "server", "owner", "mention", "large"
SIZE = "size"
UPLOADER = "uploader"  # the name of a column


def key(name: str, kind: Any = BigInteger) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def required(name: str, kind: Any = BigInteger) -> Column[Any]:
    return Column(name, kind, nullable=False)


def game_column(*, primary_key: bool = True) -> Column[int]:
    """The row is deleted with this game."""
    return _id("game", primary_key, GAME)


def optional_game_column() -> Column[int]:
    """The row is deleted with this game, if it has one."""
    return Column("game", BigInteger, info={GAME: True})


def server_column() -> Column[int]:
    """The row is deleted a while after the bot leaves this server."""
    return _id("server", False, SERVER)


def owner_column(name: str = "user", *, primary_key: bool = False) -> Column[int]:
    """The row is deleted when this person is erased."""
    return _id(name, primary_key, OWNER)


def mention_column(name: str, also_set: Mapping[str, object] | None = None) -> Column[int]:
    """The row stays when this person is erased. It loses their id, and gets the values in `also_set`."""
    return Column(name, BigInteger, info={MENTION: also_set or {}})


def upload_columns() -> tuple[Column[int], Column[int]]:
    """Who uploaded the row, and its size. The row stays with its game when they are erased."""
    return mention_column(UPLOADER), size_column()


def size_column() -> Column[int]:
    """Bytes that count towards the limit of the person in the row's `uploader` column."""
    return Column("size", BigInteger, nullable=False, info={SIZE: True})


def _id(name: str, primary_key: bool, role: str) -> Column[int]:
    return Column(
        name, BigInteger, primary_key=primary_key, autoincrement=False, nullable=False, info={role: True}
    )
