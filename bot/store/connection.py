"""One thread's connection, and telling an outage from a wrong statement."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from sqlalchemy.exc import DBAPIError

from bot.store.database import Database, Unavailable
from bot.store.sql import Tx
from rules.errors import Refusal

log = logging.getLogger(__name__)

# A word to look for in the driver's error, and what people are then told that the database is.
_CAUSES = {
    "lock": "locked",
    "full": "full",
    "space": "full",
    "I/O": "full, or its disk is failing",
    "interrupted": "too slow",
}


class Job(NamedTuple):
    server: int  # writes for one server never overlap, even across processes
    work: Callable[[Tx], Any]


class Connection(ABC):
    """A connection to the database, which opens when first needed and again after any failure."""

    def __init__(self, database: Database, *, read_only: bool = False) -> None:
        self._read_only = read_only
        self._database = database
        self._driver: Any = database.engine.dialect.loaded_dbapi
        self._raw: Any = None  # the driver's own connection
        self._pooled: Any = None

    def run(self, jobs: Sequence[Job]) -> list[Any]:
        """Run one or more of the jobs, in order, and return the result or the exception of each that ran.

        A write that fails is undone, and the others are on disk. An outage raises `Unavailable`.
        """
        try:
            return self._run(jobs)
        except Unavailable:
            raise
        except Exception as error:
            self.close()
            if not self.is_outage(error):
                raise
            reason = str(getattr(error, "orig", error)).strip()
            log.error("The database failed: %s", reason)
            raise Unavailable(
                next((cause for sign, cause in _CAUSES.items() if sign in reason), "out of reach")
            ) from error

    @contextmanager
    def starting(self, jobs: Sequence[Job]) -> Iterator[None]:
        """Wrap the event loop's handing of these jobs to the connection's thread."""
        yield

    def run_one(self, work: Callable[[Tx], Any], server: int = 0) -> Any:
        (result,) = self.run([Job(server, work)])
        if isinstance(result, Exception):
            raise result
        return result

    def is_outage(self, error: BaseException) -> bool:
        """Say whether an error means that the database failed, as opposed to one statement being wrong."""
        driver = self._driver
        statement_errors = (driver.IntegrityError, driver.ProgrammingError, driver.DataError)
        return isinstance(error, driver.Error | DBAPIError) and not isinstance(error, statement_errors)

    def close(self) -> None:
        pooled, self._pooled, self._raw = self._pooled, None, None
        if pooled is not None:
            with suppress(self._driver.Error):
                pooled.invalidate()  # this closes it without waiting for a rollback

    @abstractmethod
    def abort(self) -> None:
        """Make whatever this connection is waiting for fail now. It is called from another thread."""

    @abstractmethod
    def _run(self, jobs: Sequence[Job]) -> list[Any]: ...

    def _connect(self) -> Any:
        self._pooled = self._database.engine.raw_connection()
        self._raw = self._pooled.driver_connection
        return self._raw

    def _attempt(self, job: Job, tx: Tx) -> Any:
        """Run a job, and return its result or its exception. Only an outage is raised."""
        try:
            return job.work(tx)
        except Refusal as refusal:
            # Tracebacks would keep all that the job loaded in memory until a full garbage collection.
            refusal.__context__ = None
            return refusal.with_traceback(None)
        except Exception as error:
            if self.is_outage(error):
                raise
            return error
