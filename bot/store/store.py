"""The store as the event loop sees it: one thread that writes and a few that read.

Writes that arrive during a commit share the next one, so they share its wait for the disk too.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from bot.store import entries
from bot.store.connection import Connection
from bot.store.database import Database, Unavailable
from bot.store.sql import Tx

T = TypeVar("T")
NO_SERVER = 0  # the lock for a write that belongs to no server
_MAX_BATCH = 60  # PostgreSQL slows down past 64 savepoints in a transaction
_READERS = 3


class _Job(NamedTuple):
    lock: int
    work: Callable[[Tx], Any]
    done: asyncio.Future[Any]


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._writer = ThreadPoolExecutor(1, "store-write")
        self._readers = ThreadPoolExecutor(_READERS, "store-read")
        self._writing = Connection(database)
        self._reading: dict[int, Connection] = {}  # by thread
        self._jobs: deque[_Job] = deque()
        self._posted: list[int] = []
        self._needs_scrub = False
        self._draining: asyncio.Task[None] | None = None

    def write(self, lock: int, work: Callable[[Tx], T]) -> asyncio.Future[T]:
        """Run `work` wholly or not at all. The result comes once it is on disk."""
        job = _Job(lock, work, asyncio.get_running_loop().create_future())
        self._jobs.append(job)
        self._wake()
        return job.done

    def read(self, work: Callable[[Tx], T]) -> asyncio.Future[T]:
        """Run `work` on a connection that can't write."""
        return asyncio.get_running_loop().run_in_executor(self._readers, self._read, work)

    def mark_posted(self, interaction: int) -> None:
        """Note, with the next commit, that the channel has seen an interaction's entries."""
        self._posted.append(interaction)
        self._wake()

    async def purge(self, delete_some: Callable[[Tx], bool], lock: int = NO_SERVER) -> None:
        """Repeat a small deletion between other people's writes, until it finds nothing more.

        Then wipe it from the write-ahead log. If a reader is in the way of that, a later commit does it.
        """
        while await self.write(lock, delete_some):
            pass
        self._needs_scrub = True
        await asyncio.get_running_loop().run_in_executor(self._writer, self._scrub)

    async def close(self) -> None:
        if self._draining:
            await asyncio.wait([self._draining])
        await asyncio.to_thread(self._close)

    def _close(self) -> None:
        self._readers.shutdown()
        self._writer.shutdown()
        for connection in (*self._reading.values(), self._writing):
            connection.close()

    def _wake(self) -> None:
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._jobs or self._posted:
            jobs = [self._jobs.popleft() for _ in range(min(len(self._jobs), _MAX_BATCH))]
            posted, self._posted = self._posted, []
            try:
                results = await loop.run_in_executor(self._writer, self._commit, jobs, posted)
            except Exception as error:
                # The jobs still queued would only wait for the same failure, so they get it now.
                for job in (*jobs, *self._jobs):
                    _finish(job, error)
                self._jobs.clear()
                self._posted += posted
                return
            for job, result in zip(jobs, results, strict=True):
                _finish(job, result)

    def _scrub(self) -> None:
        with suppress(Unavailable):
            self._needs_scrub = not self._writing.scrub()

    def _read(self, work: Callable[[Tx], T]) -> T:
        thread = threading.get_ident()
        if thread not in self._reading:
            self._reading[thread] = Connection(self.database, read_only=True)
        with self._reading[thread].reading() as tx:
            return work(tx)

    def _commit(self, jobs: list[_Job], posted: list[int]) -> list[Any]:
        """Returns each job's result or exception. A job that fails is undone, and the others stand."""
        connection = self._writing
        results: list[Any] = []
        with connection.writing({job.lock for job in jobs}) as tx:
            if posted:
                entries.mark_posted(tx, posted)
            for job in jobs:
                try:
                    with connection.savepoint():
                        results.append(job.work(tx))
                except Exception as error:
                    if connection.is_outage(error):
                        raise
                    results.append(error)
        if self._needs_scrub:
            self._scrub()
        return results


def _finish(job: _Job, result: Any) -> None:
    if job.done.cancelled():
        return
    if isinstance(result, Exception):
        job.done.set_exception(result)
    else:
        job.done.set_result(result)
