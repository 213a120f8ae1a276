"""One thread's connection: its transactions, and telling an outage from a wrong statement."""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from sqlalchemy.exc import DBAPIError

from bot.store.database import TIMEOUT_SECONDS, Database, Unavailable
from bot.store.sql import Tx

log = logging.getLogger(__name__)

_CAUSES = {"lock": "locked", "full": "full", "space": "full", "I/O": "full, or its disk is failing"}


class Connection:
    """It opens when first needed, and again after any failure."""

    def __init__(self, database: Database, *, read_only: bool = False) -> None:
        self._read_only = read_only
        self._database = database
        self._driver: Any = database.engine.dialect.loaded_dbapi
        self._raw: Any = None
        self._cursor: Any = None
        self._inode = 0

    def close(self) -> None:
        raw, self._raw = self._raw, None
        if raw is not None:
            with suppress(self._driver.Error):
                raw.close()

    def is_outage(self, error: BaseException) -> bool:
        """Whether the database failed, as opposed to one statement being wrong."""
        code = getattr(error, "sqlite_errorname", "")
        if code == "SQLITE_ERROR" or (self._read_only and code == "SQLITE_READONLY"):
            return False
        if self._read_only and getattr(error, "sqlstate", "") == "25006":  # a write, on PostgreSQL
            return False
        driver = self._driver
        ours = (driver.IntegrityError, driver.ProgrammingError, driver.DataError)
        return isinstance(error, driver.Error | DBAPIError) and not isinstance(error, ours)

    @contextmanager
    def reading(self) -> Iterator[Tx]:
        with self._guarded():
            yield self._ready()

    @contextmanager
    def writing(self, locks: Collection[int]) -> Iterator[Tx]:
        """A transaction that no other process holding any of these locks can overlap."""
        with self._guarded():
            tx = self._ready()
            self._cursor.execute("BEGIN IMMEDIATE" if self._database.path else "BEGIN")
            try:
                if not self._database.path:
                    each = "SELECT pg_advisory_xact_lock(key) FROM unnest(%s::bigint[]) AS key"
                    self._cursor.execute(each, [sorted(locks)])
                yield tx
                self._cursor.execute("COMMIT")
            except BaseException as error:
                if not self.is_outage(error):
                    self._cursor.execute("ROLLBACK")
                raise

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Inside `writing`: an exception undoes this block's writes, and no others."""
        self._cursor.execute("SAVEPOINT job")
        try:
            yield
        except Exception as error:
            if not self.is_outage(error):
                self._cursor.execute("ROLLBACK TO job")
                self._cursor.execute("RELEASE job")
            raise
        self._cursor.execute("RELEASE job")

    def scrub(self) -> bool:
        """Clear SQLite's write-ahead log of what has been deleted. False if a reader is in the way."""
        if not self._database.path:
            return True
        with self.reading():
            self._cursor.execute("PRAGMA busy_timeout=0")
            try:
                return not self._cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
            finally:
                self._cursor.execute(f"PRAGMA busy_timeout={TIMEOUT_SECONDS * 1000}")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not self.is_outage(error):
                raise
            self.close()
            reason = str(getattr(error, "orig", error)).strip()
            log.error("The database failed: %s", reason)
            cause = next((cause for sign, cause in _CAUSES.items() if sign in reason), "out of reach")
            raise Unavailable(cause) from error

    def _ready(self) -> Tx:
        if self._raw is not None and not self._alive():
            self.close()
        if self._raw is None:
            self._open()
        return Tx(self._cursor, self._database.engine.dialect)

    def _alive(self) -> bool:
        if self._database.path:
            return self._file() == self._inode
        try:
            self._cursor.execute("")
        except self._driver.Error:
            return False
        return True

    def _file(self) -> int:
        """SQLite would go on writing to a deleted file, and every roll would be lost with it."""
        assert self._database.path
        try:
            return self._database.path.stat().st_ino
        except OSError as error:
            log.error("The database failed: %s", error)
            raise Unavailable("missing") from error

    def _open(self) -> None:
        if self._database.path:
            self._inode = self._file()
            settings = ["PRAGMA synchronous=FULL", "PRAGMA fullfsync=ON", "PRAGMA secure_delete=ON"]
            settings.append("PRAGMA temp_store=MEMORY")  # a savepoint would otherwise use a temporary file
            settings.append("PRAGMA wal_autocheckpoint=4000")  # busy games rewrite the same few pages
            settings.append("PRAGMA foreign_keys=ON")
            read_only = "PRAGMA query_only=ON"
        else:
            settings = [f"SET lock_timeout='{TIMEOUT_SECONDS}s'", "SET statement_timeout='60s'"]
            read_only = "SET default_transaction_read_only=on"
        if self._read_only:
            settings.append(read_only)
        self._raw = self._database.engine.raw_connection()
        if not self._database.path:
            self._raw.driver_connection.autocommit = True
        self._cursor = self._raw.cursor()
        for setting in settings:
            self._cursor.execute(setting)
