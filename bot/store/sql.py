"""Statements built with SQLAlchemy Core, compiled once, and run straight on the driver's cursor."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import orjson
from sqlalchemy import BigInteger, BindParameter, ColumnElement, Dialect, Table, bindparam, insert
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.elements import ClauseElement

Row = Sequence[Any]


def given(name: str, kind: Any = BigInteger) -> BindParameter[Any]:
    """A value that is supplied, by this name, when the statement runs."""
    return bindparam(f"_{name}", None, kind)


def of_game(table: Table) -> ColumnElement[bool]:
    return table.c.game == given("game")


def to_json(value: object) -> str:
    return orjson.dumps(value).decode()


@cache
def _compiled(statement: ClauseElement, dialect: Dialect) -> tuple[str, tuple[tuple[str, Any], ...]]:
    compiled = statement.compile(dialect=dialect)
    assert isinstance(compiled, SQLCompiler)
    defaults = compiled.params
    # A constant in the statement gets a name that no caller can supply, even if it is a column's.
    slots = tuple((name[1:] if name[0] == "_" else "", defaults[name]) for name in compiled.positiontup or ())
    return compiled.string, slots


@cache
def _insert(table: Table, dialect: Dialect) -> str:
    return insert(table).compile(dialect=dialect).string


class Tx:
    """One connection, as a query sees it. Statements must be made once, not for each call."""

    __slots__ = ("_cursor", "_dialect", "writes")

    def __init__(self, cursor: Any, dialect: Dialect) -> None:
        self._cursor = cursor
        self._dialect = dialect
        self.writes = 0

    def all(self, statement: ClauseElement, **values: Any) -> list[Row]:
        self._run(statement, values)
        return self._cursor.fetchall()  # type: ignore[no-any-return]

    def first(self, statement: ClauseElement, **values: Any) -> Row | None:
        self._run(statement, values)
        rows = self._cursor.fetchall()
        return rows[0] if rows else None

    def change(self, statement: ClauseElement, **values: Any) -> int:
        """Returns how many rows it changed."""
        self.writes += 1
        self._run(statement, values)
        return self._cursor.rowcount  # type: ignore[no-any-return]

    def insert(self, table: Table, row: Row) -> None:
        """`row` has every column, in the table's order."""
        self.writes += 1
        self._cursor.execute(_insert(table, self._dialect), row)

    def insert_all(self, table: Table, rows: Sequence[Row]) -> None:
        self.writes += 1
        self._cursor.executemany(_insert(table, self._dialect), rows)

    def _run(self, statement: ClauseElement, values: dict[str, Any]) -> None:
        text, slots = _compiled(statement, self._dialect)
        self._cursor.execute(text, [values.get(name, default) for name, default in slots])
