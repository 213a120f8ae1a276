"""Columns for any table. Those that hold a game, a server or a person are marked for deletion to find."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import BigInteger, Column

# Keys of a column's or a table's `info`. A table's LARGE is how many of its rows to delete at once.
GAME, SERVER, OWNER, MENTION, LARGE = "game", "server", "owner", "mention", "large"
SIZE = "size"
UPLOADER = "uploader"  # the name of the column that says whose limit a row's size counts towards


def key(name: str, kind: Any = BigInteger) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def required(name: str, kind: Any = BigInteger) -> Column[Any]:
    return Column(name, kind, nullable=False)


def game_column(*, primary_key: bool = True) -> Column[int]:
    """Make a `game` column. The row is deleted with that game."""
    return _marked_id("game", primary_key, GAME)


def optional_game_column() -> Column[int]:
    """Make a `game` column that may be null. A row that has a game is deleted with it."""
    return Column("game", BigInteger, info={GAME: True})


def server_column() -> Column[int]:
    """Make a `server` column. The row is deleted a while after the bot leaves that server."""
    return _marked_id("server", False, SERVER)


def owner_column(name: str = "user", *, primary_key: bool = False) -> Column[int]:
    """Make a column for the person who owns the row. The row is deleted when they are erased."""
    return _marked_id(name, primary_key, OWNER)


def mention_column(name: str, also_set: Mapping[str, object] | None = None) -> Column[int]:
    """Make a column for a person whom the row only mentions.

    When they are erased the row stays, but it loses their id and gets the values in `also_set`.
    """
    return Column(name, BigInteger, info={MENTION: also_set or {}})


def upload_columns() -> tuple[Column[int], Column[int]]:
    """Make the columns for who uploaded a row and its size. The row stays when that person is erased."""
    return mention_column(UPLOADER), size_column()


def size_column() -> Column[int]:
    """Make a column for the bytes that count towards the limit of the row's `uploader`."""
    return Column("size", BigInteger, nullable=False, info={SIZE: True})


def _marked_id(name: str, primary_key: bool, role: str) -> Column[int]:
    return Column(
        name, BigInteger, primary_key=primary_key, autoincrement=False, nullable=False, info={role: True}
    )
