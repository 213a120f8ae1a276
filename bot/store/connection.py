"""One thread's connection, and telling an outage from a wrong statement."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy.exc import DBAPIError

from bot.store.database import Database, Unavailable
from bot.store.sql import Tx
from rules.errors import Refusal

log = logging.getLogger(__name__)

_CAUSES = {
    "lock": "locked",
    "full": "full",
    "space": "full",
    "I/O": "full, or its disk is failing",
    "interrupted": "too slow",
}


class Job(NamedTuple):
    server: int  # no other write for it, in any process, overlaps this one
    work: Callable[[Tx], Any]


class Connection(ABC):
    """It opens when first needed, and again after any failure."""

    def __init__(self, database: Database, *, read_only: bool = False) -> None:
        self._read_only = read_only
        self._database = database
        self._driver: Any = database.engine.dialect.loaded_dbapi
        self._raw: Any = None  # the driver's own connection
        self._pooled: Any = None

    def run(self, jobs: Sequence[Job]) -> list[Any]:
        """Each job's result or exception, for the first few jobs at least.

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

    def run_one(self, work: Callable[[Tx], Any], server: int = 0) -> Any:
        (result,) = self.run([Job(server, work)])
        if isinstance(result, Exception):
            raise result
        return result

    def is_outage(self, error: BaseException) -> bool:
        """Whether the database failed, as opposed to one statement being wrong."""
        driver = self._driver
        ours = (driver.IntegrityError, driver.ProgrammingError, driver.DataError)
        return isinstance(error, driver.Error | DBAPIError) and not isinstance(error, ours)

    def close(self) -> None:
        pooled, self._pooled, self._raw = self._pooled, None, None
        if pooled is not None:
            with suppress(self._driver.Error):
                pooled.invalidate()  # which closes it without waiting on a rollback

    @abstractmethod
    def abort(self) -> None:
        """From another thread: make whatever it is waiting for fail now."""

    @abstractmethod
    def _run(self, jobs: Sequence[Job]) -> list[Any]: ...

    def _connect(self) -> Any:
        self._pooled = self._database.engine.raw_connection()
        self._raw = self._pooled.driver_connection
        return self._raw

    def _attempt(self, job: Job, tx: Tx) -> Any:
        """Its result, or its exception unless that is an outage."""
        try:
            return job.work(tx)
        except Refusal as refusal:
            refusal.__context__ = (
                None  # its frames would keep all that the job loaded until a full collection
            )
            return refusal.with_traceback(None)
        except Exception as error:
            if self.is_outage(error):
                raise
            return error
