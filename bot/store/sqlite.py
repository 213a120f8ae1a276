"""A connection to a SQLite file. Writes that arrive together share one commit, and one wait for the disk."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Event
from time import monotonic, thread_time
from typing import Any

from bot.store.connection import Connection, Job
from bot.store.database import Database, Unavailable
from bot.store.sql import Tx
from bot.store.sqlite_file import OpenFile

_BATCH_SECONDS = 0.015  # after this long a batch starts no more jobs, so that newcomers get their turn
_QUICK_JOB_SECONDS = 0.001  # of processor time. An ordinary roll takes about a third of this
_SETTINGS = (
    *("synchronous=FULL", "fullfsync=ON", "secure_delete=ON", "foreign_keys=ON"),
    "temp_store=MEMORY",  # a savepoint would otherwise use a temporary file
    "cache_size=-6000",  # in KiB
    "wal_autocheckpoint=4000",  # busy games rewrite the same few pages
)
# Asks whether the file needs rewriting, which `user_version` records, and for its size in bytes.
_NEED_AND_SIZE = """
    SELECT user_version, page_count * page_size FROM pragma_user_version, pragma_page_count, pragma_page_size
"""


class SqliteConnection(Connection):
    def __init__(self, database: Database, file: OpenFile | None = None, *, read_only: bool = False) -> None:
        """Make a connection. Given a `file`, it stops working if that is moved, deleted or replaced."""
        super().__init__(database, read_only=read_only)
        self._file = file
        self._cursor: Any = None
        self._jobs_have_run = Event()
        self._jobs_are_quick = False  # judging by the last batch
        self.log_needs_wiping = False

    @contextmanager
    def starting(self, jobs: Sequence[Job]) -> Iterator[None]:
        """Pause the event loop, briefly, while a batch of quick writes runs. It goes on during their commit.

        The two threads would otherwise trade the GIL at every statement. docs/speed.md has the cost of that.
        Slow writes get no pause, so that they can't delay other people's replies.
        """
        self._jobs_have_run.clear()
        yield
        if len(jobs) > 1 and self._jobs_are_quick:
            self._jobs_have_run.wait(_BATCH_SECONDS)

    def is_outage(self, error: BaseException) -> bool:
        code = getattr(error, "sqlite_errorname", "")
        is_statement_error = code == "SQLITE_ERROR" or (self._read_only and code == "SQLITE_READONLY")
        return super().is_outage(error) and not is_statement_error

    def abort(self) -> None:
        with suppress(AttributeError, self._driver.Error):
            self._raw.interrupt()

    def close(self) -> None:
        self._empty_the_log_if_moved()
        super().close()

    def note_erasure(self) -> None:
        """Remember, in the file, that it needs rewriting."""
        self.run_one(lambda tx: self._cursor.execute("PRAGMA user_version=1"))

    def rewrite_if_needed(self, most_bytes: float, should_stop: Callable[[], bool]) -> None:
        """Rewrite the file with VACUUM if rows have been erased and it is no bigger than `most_bytes`.

        Deleted rows are zeroed, but moving a row between pages leaves copies that only VACUUM removes.
        """
        with suppress(Unavailable, self._driver.Error):
            self._ready()
            ((is_needed, size),) = self._cursor.execute(_NEED_AND_SIZE).fetchall()
            if not is_needed:
                return
            self.log_needs_wiping = True
            if size <= most_bytes:
                self._cursor.execute("PRAGMA temp_store=FILE")
                self._raw.set_progress_handler(should_stop, 5_000)
                try:
                    self._cursor.execute("VACUUM")
                    self._cursor.execute("PRAGMA user_version=0")
                finally:
                    self._raw.set_progress_handler(None, 0)
                    self._cursor.execute("PRAGMA temp_store=MEMORY")
        self.wipe_log()

    def wipe_log(self) -> None:
        """Clear the write-ahead log of deleted rows. If a reader is in the way, a later commit does it."""
        if self.log_needs_wiping and self._raw is not None:
            with suppress(Unavailable, self._driver.Error):
                self._ready()
                self.log_needs_wiping = not self._try_to_empty_the_log()

    def _run(self, jobs: Sequence[Job]) -> list[Any]:
        tx = self._ready()
        if self._read_only:
            return [self._attempt(jobs[0], tx)]
        self._cursor.execute("BEGIN IMMEDIATE")
        began, work_before, results = monotonic(), thread_time(), list[Any]()
        for job in jobs:
            self._cursor.execute("SAVEPOINT job")
            results.append(result := self._attempt(job, tx))
            if isinstance(result, Exception):
                self._cursor.execute("ROLLBACK TO job")
            self._cursor.execute("RELEASE job")  # so that the next job reuses its memory
            if monotonic() - began > _BATCH_SECONDS:
                break
        self._jobs_are_quick = thread_time() - work_before < len(results) * _QUICK_JOB_SECONDS
        self._jobs_have_run.set()
        self._cursor.execute("COMMIT")
        self.wipe_log()
        return results

    def _ready(self) -> Tx:
        """Check the file, open the connection if need be, and return a `Tx` on it."""
        if self._file:
            try:
                self._file.check()
            except Unavailable:
                self._empty_the_log_if_moved()
                raise
        if self._raw is None:
            self._cursor = self._connect().cursor()
            for setting in (*_SETTINGS, f"query_only={self._read_only}"):
                self._cursor.execute(f"PRAGMA {setting}")
        return Tx(self._cursor, self._database.engine.dialect)

    def _empty_the_log_if_moved(self) -> None:
        """Empty the write-ahead log into the database's file, if that has been moved.

        Left beside another file of the same name, the log would corrupt that one.
        """
        if self._file and self._raw is not None and self._file.has_moved():
            with suppress(self._driver.Error):
                self._try_to_empty_the_log()

    def _try_to_empty_the_log(self) -> bool:
        """Empty the write-ahead log into the file, without waiting.

        Return False if a reader is in the way.
        """
        self._cursor.execute("PRAGMA busy_timeout=0")
        try:
            return not self._cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
        finally:
            self._cursor.execute(f"PRAGMA busy_timeout={self._database.deadlines.database_lock * 1000:.0f}")
