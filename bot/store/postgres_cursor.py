"""A cursor that holds statements back until a result is needed, and then sends them in one round trip.

psycopg's pipeline mode does the same at a higher cost; docs/speed.md has the figure.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

# Only the last result of a round trip comes back, but the server also reports any change to
# `application_name`. So putting the transaction's id there gets it without another round trip.
_TELL_ID = b"set_config('application_name', 'tenfoot ' || txid_current(), true)"


class HoldingCursor:
    """A cursor that sends its statements in batches. Each is prepared once, and then run by its name."""

    def __init__(self, connection: Any) -> None:
        from psycopg import adapt, errors, pq  # only a host with PostgreSQL has it

        self._link = connection.pgconn
        self._escape = pq.Escaping(self._link).escape_literal
        self._transformer = adapt.Transformer(connection)
        self._succeeded = (pq.ExecStatus.COMMAND_OK, pq.ExecStatus.TUPLES_OK)
        self._error_of = errors.error_from_result
        self._names: dict[str, bytes] = {}
        self._held: list[bytes] = []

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
        """Begin a transaction that takes an advisory lock, so that no other with that lock overlaps it."""
        self._held = [b"BEGIN", b"SELECT pg_advisory_xact_lock(%d), %s" % (lock, _TELL_ID)]

    def transaction(self) -> int:
        """Return the transaction's id, with which another connection can ask whether it was committed."""
        if self._held[:1] == [b"BEGIN"]:
            self._send()
        return int(self._link.parameter_status(b"application_name").split()[-1])

    def end(self, *, commit: bool) -> None:
        self._held.append(b"COMMIT" if commit else b"ROLLBACK")
        self._send()

    def fetchall(self) -> list[Any]:
        self._transformer.set_pgresult(result := self._send())
        return self._transformer.load_rows(0, result.ntuples, tuple)

    @property
    def rowcount(self) -> int:
        return int(self._send().command_tuples)

    def _send(self) -> Any:
        """Send the held statements in one round trip, and return the last one's result."""
        held, self._held = self._held, []
        if (result := self._link.exec_(b";".join(held))).status not in self._succeeded:
            raise self._error_of(result)
        return result

    def _literal(self, value: object) -> bytes:
        if isinstance(value, str):
            return bytes(self._escape(value.encode()))
        if value is None:
            return b"NULL"
        if isinstance(value, int):
            return str(value).encode()
        raise TypeError(f"A parameter can't be a {type(value).__name__}.")
