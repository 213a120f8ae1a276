"""The store as the event loop sees it: one thread that writes and a few that read.

Writes that arrive while a commit is on its way to disk share the next one.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from bot.store import entries, games
from bot.store.database import Connection, Database, Unavailable
from bot.store.sql import Tx
from rules.errors import Refusal

T = TypeVar("T")
_BATCH = 64
_READERS = 3


class _Job(NamedTuple):
    lock: int
    work: Callable[[Tx], Any]
    done: asyncio.Future[Any]


class _Spoiled(Exception):
    """A job failed after it had written, so the batch starts again without it."""


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._writer = ThreadPoolExecutor(1, "store-write")
        self._readers = ThreadPoolExecutor(_READERS, "store-read")
        self._connections: dict[int, Connection] = {}
        self._jobs: deque[_Job] = deque()
        self._posted: list[int] = []
        self._unscrubbed = False
        self._draining: asyncio.Task[None] | None = None

    def write(self, lock: int, work: Callable[[Tx], T]) -> asyncio.Future[T]:
        """Run `work` wholly or not at all. The result comes once it is on disk."""
        job = _Job(lock, work, asyncio.get_running_loop().create_future())
        self._jobs.append(job)
        self._wake()
        return job.done

    def read(self, work: Callable[[Tx], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._readers, self._read, work)

    def posted(self, interaction: int) -> None:
        """Note, with the next commit, that the channel has seen an interaction's entries."""
        self._posted.append(interaction)
        self._wake()

    async def sweep(self) -> None:
        """Remove what deleted games left, a little at a time, between other people's writes."""
        if await self.write(0, games.sweep):
            while await self.write(0, games.sweep):
                pass
            await self.scrub()

    async def scrub(self) -> None:
        """Leave no trace on disk of what was deleted. If a reader is in the way, a later commit does."""
        self._unscrubbed = True
        await asyncio.get_running_loop().run_in_executor(self._writer, self._scrub)

    async def close(self) -> None:
        if self._draining:
            await asyncio.wait([self._draining])
        await asyncio.to_thread(self._close)

    def _close(self) -> None:
        self._readers.shutdown()
        self._writer.shutdown()
        for connection in self._connections.values():
            connection.close()

    def _wake(self) -> None:
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._jobs or self._posted:
            jobs = [self._jobs.popleft() for _ in range(min(len(self._jobs), _BATCH))]
            posted, self._posted = self._posted, []
            try:
                results = await loop.run_in_executor(self._writer, self._commit, jobs, posted)
            except Exception as error:
                # Those who are waiting would only meet the same fault, later.
                for job in (*jobs, *self._jobs):
                    _settle(job, error)
                self._jobs.clear()
                self._posted += posted
                return
            for job, result in zip(jobs, results, strict=True):
                _settle(job, result)

    def _connection(self) -> Connection:
        thread = threading.get_ident()
        if thread not in self._connections:
            self._connections[thread] = Connection(self.database)
        return self._connections[thread]

    def _scrub(self) -> None:
        with suppress(Unavailable):
            self._unscrubbed = not self._connection().scrub()

    def _read(self, work: Callable[[Tx], T]) -> T:
        with self._connection().reading() as tx:
            return work(tx)

    def _commit(self, jobs: list[_Job], posted: list[int]) -> list[Any]:
        connection = self._connection()
        spoiled: dict[int, Exception] = {}
        while True:
            results: list[Any] = []
            try:
                with connection.writing({job.lock for job in jobs}) as tx:
                    entries.mark_posted(tx, posted)
                    for place, job in enumerate(jobs):
                        writes = tx.writes
                        try:
                            results.append(spoiled.get(place) or job.work(tx))
                        except Exception as error:
                            if connection.is_outage(error):
                                raise
                            if tx.writes != writes or not isinstance(error, Refusal):
                                spoiled[place] = error
                                raise _Spoiled from None
                            results.append(error)
            except _Spoiled:
                continue
            if self._unscrubbed:
                self._scrub()
            return results


def _settle(job: _Job, result: Any) -> None:
    if job.done.cancelled():
        return
    if isinstance(result, Exception):
        job.done.set_exception(result)
    else:
        job.done.set_result(result)
