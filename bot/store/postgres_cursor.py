"""A cursor that holds statements back until a result is needed, and then sends them in one round trip.

psycopg's pipeline mode does the same at a higher cost; docs/speed.md has the figure.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any


class HoldingCursor:
    """Each statement is prepared once for the connection, and run by its name."""

    def __init__(self, connection: Any) -> None:
        from psycopg.pq import Escaping  # only a host with PostgreSQL has it

        self._cursor = connection.cursor()
        self._escape = Escaping(connection.pgconn).escape_literal
        self._names: dict[str, bytes] = {}
        self._held: list[bytes] = []
        self._transaction: tuple[int, int] | None = None

    def execute(self, text: str, values: Sequence[object]) -> None:
        if (name := self._names.get(text)) is None:
            name = self._names[text] = b"s%d" % len(self._names)
            numbers = count(1)
            numbered = re.sub("%[%s]", lambda mark: "%" if mark[0] == "%%" else f"${next(numbers)}", text)
            self._held.append(b"PREPARE %s AS %s" % (name, numbered.encode()))
        arguments = b",".join([self._literal(value) for value in values])
        self._held.append(b"EXECUTE %s(%s)" % (name, arguments) if values else b"EXECUTE " + name)

    def executemany(self, text: str, rows: Iterable[Sequence[object]]) -> None:
        for values in rows:
            self.execute(text, values)

    @property
    def is_holding(self) -> bool:
        return bool(self._held)

    def begin(self, lock: int) -> None:
        """A transaction that no other one with this lock overlaps."""
        self._held = [b"BEGIN", b"SELECT pg_advisory_xact_lock(%d), txid_current(), pg_backend_pid()" % lock]
        self._transaction = None

    def transaction(self) -> tuple[int, int]:
        """Its id and its server process's, by which its fate can be asked on another connection."""
        if self._transaction is None:
            self._send()
        assert self._transaction
        return self._transaction

    def end(self, *, commit: bool) -> None:
        self._held.append(b"COMMIT" if commit else b"ROLLBACK")
        self._send()

    def fetchall(self) -> list[Any]:
        self._send()
        rows: list[Any] = self._cursor.fetchall()
        return rows

    @property
    def rowcount(self) -> int:
        self._send()
        return int(self._cursor.rowcount)

    def _send(self) -> None:
        """The cursor is left at the last statement's result."""
        held, self._held = self._held, []
        self._cursor.execute(b";".join(held), prepare=False)
        if held[0] == b"BEGIN":
            self._transaction = self._cursor.set_result(1).fetchone()[1:]
        self._cursor.set_result(-1)

    def _literal(self, value: object) -> bytes:
        if isinstance(value, str):
            return bytes(self._escape(value.encode()))
        if value is None:
            return b"NULL"
        if isinstance(value, int):
            return str(value).encode()
        raise TypeError(f"A parameter can't be a {type(value).__name__}.")
