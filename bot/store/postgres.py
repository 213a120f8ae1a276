"""A connection to PostgreSQL. A write is a transaction of its own, sent in few round trips."""

import os
import socket
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from bot.store.connection import Connection, Job
from bot.store.database import Unavailable
from bot.store.postgres_cursor import HoldingCursor
from bot.store.sql import Tx

_SETTINGS = (
    "SET statement_timeout='60s'; SET client_encoding=UTF8;"
    # Every statement has an index, though statistics that are missing or stale can hide that.
    "SET enable_seqscan=off; SET jit=off; SET plan_cache_mode=force_generic_plan;"
    # This makes the server free the locks of a process that is cut off from it.
    "SET idle_in_transaction_session_timeout='30s';"
)
# Asks what became of a transaction, and ends any connection that still holds it open.
_STATUS = """
    SELECT txid_status(%(id)s), (SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity
    WHERE backend_xid::text = (%(id)s::bigint %% 4294967296)::text)
"""
_READ_ONLY, _DEADLOCK = "25006", "40P01"


class PostgresConnection(Connection):
    _aborted = False
    _cursor: HoldingCursor

    def is_outage(self, error: BaseException) -> bool:
        return super().is_outage(error) and not (self._read_only and _sqlstate(error) == _READ_ONLY)

    def abort(self) -> None:
        self._aborted = True
        with (
            suppress(AttributeError, OSError, self._driver.Error),
            socket.socket(fileno=os.dup(self._raw.fileno())) as link,
        ):
            link.shutdown(socket.SHUT_RDWR)

    def _run(self, jobs: Sequence[Job]) -> list[Any]:
        """Run the first job, and run it again after a deadlock or if its connection has died.

        That is safe, because nobody has seen the first run's dice.
        """
        self._aborted, was_open = False, self._raw is not None
        try:
            return [self._run_once(jobs[0])]
        except self._driver.Error as error:
            if self._aborted or not (_sqlstate(error) == _DEADLOCK or (was_open and self._raw_is_dead())):
                raise
        self.close()
        return [self._run_once(jobs[0])]

    def _raw_is_dead(self) -> bool:
        return self._raw is None or bool(self._raw.closed)

    def _open(self) -> None:
        if self._raw is None:
            raw = self._connect()
            raw.autocommit = True
            lock_timeout = f"SET lock_timeout={self._database.deadlines.database_lock * 1000:.0f};"
            raw.execute(
                _SETTINGS + lock_timeout + ("SET default_transaction_read_only=on" if self._read_only else "")
            )
            self._cursor = HoldingCursor(raw)

    def _run_once(self, job: Job) -> Any:
        self._open()
        cursor = self._cursor
        if not self._read_only:
            cursor.begin(lock=job.server)
        result = self._attempt(job, Tx(cursor, self._database.engine.dialect))
        if isinstance(result, self._driver.Error):
            self.close()  # after an error, the cursor can't know which statements were prepared
        elif not self._read_only:
            return self._commit_or_roll_back(cursor, result)
        elif cursor.is_holding:
            self.close()
            return TypeError("A read-only job made a write.")
        return result

    def _commit_or_roll_back(self, cursor: HoldingCursor, result: Any) -> Any:
        """Commit a job's transaction, or roll it back if the job failed. Return its result or its error."""
        transaction = cursor.transaction()
        try:
            cursor.end(commit=not isinstance(result, Exception))
        except self._driver.Error as error:
            if not self.is_outage(error):  # a write that was held back is wrong
                self.close()
                return error
            if not (self._raw_is_dead() and self._was_committed(transaction)):
                raise
        return result

    def _was_committed(self, id_: int) -> bool:
        """Ask on a new connection whether a transaction was committed.

        If the old connection still holds it open, that one is ended. If no answer comes, raise `Unavailable`.
        """
        self.close()
        with suppress(Exception):
            self._open()
            for _ in range(20):
                status, _ = self._raw.execute(_STATUS, {"id": id_}).fetchone()
                if status != "in progress":
                    if status != "committed":
                        self.close()
                    return bool(status == "committed")
                time.sleep(0.05)
        self.close()
        raise Unavailable("out of reach", may_stand=True)


def _sqlstate(error: BaseException) -> str | None:
    return getattr(error, "sqlstate", None)
