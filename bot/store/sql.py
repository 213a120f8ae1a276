"""Statements built with SQLAlchemy Core, compiled once, and run on the driver's own cursor.

SQLAlchemy's execution layer costs more than these queries do; docs/speed.md has the figure.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import orjson
from sqlalchemy import BigInteger, BindParameter, ColumnElement, Dialect, Table, bindparam, insert
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.elements import ClauseElement

Row = Sequence[Any]
_PREFIX = "given_"  # needed because SQLAlchemy reserves the columns' own names for a statement's constants


def given(name: str, kind: Any = BigInteger) -> BindParameter[Any]:
    """Make a parameter, which must be supplied by this name when the statement runs."""
    return bindparam(_PREFIX + name, None, kind)


def of_game(table: Table) -> ColumnElement[bool]:
    """Build the condition that a row belongs to the game in the parameter `game`."""
    return table.c.game == given("game")


def containing(text: str) -> str:
    """Make a `like` pattern that matches anything containing this text. Use it with `escape="/"`."""
    return "%" + "".join(f"/{letter}" if letter in "%_/" else letter for letter in text) + "%"


def to_json(value: object) -> str:
    return orjson.dumps(value).decode()


class _Compiled(NamedTuple):
    text: str
    names: frozenset[str]
    slots: tuple[tuple[str | None, object], ...]  # for each placeholder, a parameter's name or a constant

    def bind(self, values: Mapping[str, object]) -> list[object]:
        if values.keys() != self.names:
            raise TypeError(f"This statement takes {sorted(self.names)}, not {sorted(values)}: {self.text}")
        return [values[name] if name else constant for name, constant in self.slots]


@cache
def _compile(statement: ClauseElement, dialect: Dialect) -> _Compiled:
    compiled = statement.compile(dialect=dialect)
    assert isinstance(compiled, SQLCompiler)
    slots = tuple(
        (name.removeprefix(_PREFIX) if name.startswith(_PREFIX) else None, compiled.params[name])
        for name in compiled.positiontup or ()
    )
    return _Compiled(compiled.string, frozenset(name for name, _ in slots if name), slots)


@cache
def _insert(table: Table, dialect: Dialect) -> str:
    return insert(table).compile(dialect=dialect).string


@cache
def _upsert(table: Table, dialect: Dialect, columns: tuple[str, ...]) -> str:
    key = ", ".join(f'"{column.name}"' for column in table.primary_key)
    changes = ", ".join(f'"{name}" = excluded."{name}"' for name in columns)
    return f"{_insert(table, dialect)} ON CONFLICT ({key}) DO UPDATE SET {changes}"


class Tx:
    """The means to run statements on one connection.

    Each statement is compiled once and cached for ever, so build it once and not for each call.
    """

    def __init__(self, cursor: Any, dialect: Dialect) -> None:
        self._cursor = cursor
        self._dialect = dialect

    def all(self, statement: ClauseElement, /, **values: object) -> list[Row]:
        self._run(statement, values)
        rows: list[Row] = self._cursor.fetchall()
        return rows

    def first(self, statement: ClauseElement, /, **values: object) -> Row | None:
        rows = self.all(statement, **values)
        return rows[0] if rows else None

    def change(self, statement: ClauseElement, /, **values: object) -> None:
        """Run a write. On PostgreSQL it is held back, and sent with the next read or the commit."""
        self._run(statement, values)

    def count_changed(self, statement: ClauseElement, /, **values: object) -> int:
        """Run a write and return how many rows it changed. Unlike `change`, it waits for the answer."""
        self._run(statement, values)
        return int(self._cursor.rowcount)

    def change_each(self, statement: ClauseElement, values: Iterable[Mapping[str, object]]) -> None:
        compiled = _compile(statement, self._dialect)
        self._cursor.executemany(compiled.text, [compiled.bind(each) for each in values])

    def insert(self, table: Table, row: Row) -> None:
        """Insert a row, which must have every column in the table's order."""
        self._cursor.execute(_insert(table, self._dialect), row)

    def insert_if_new(self, table: Table, row: Row) -> None:
        self._cursor.execute(f"{_insert(table, self._dialect)} ON CONFLICT DO NOTHING", row)

    def upsert(self, table: Table, row: Row, *columns: str) -> None:
        """Insert the row. If there is one with its key, set these columns of that one instead."""
        self._cursor.execute(_upsert(table, self._dialect, columns), row)

    def insert_all(self, table: Table, rows: Sequence[Row]) -> None:
        self._cursor.executemany(_insert(table, self._dialect), rows)

    def _run(self, statement: ClauseElement, values: Mapping[str, object]) -> None:
        compiled = _compile(statement, self._dialect)
        self._cursor.execute(compiled.text, compiled.bind(values))
