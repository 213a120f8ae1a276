"""Threads that each have a connection, and take jobs from a fair queue. Every wait here has a deadline."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import monotonic
from typing import Any, NamedTuple

from bot.store.connection import Connection, Job
from bot.store.database import Unavailable
from bot.store.fair_queue import FairQueue
from bot.store.sql import Tx
from config.deadlines import Deadlines


class _Waiting(NamedTuple):
    work: Callable[[Tx], Any]
    done: asyncio.Future[Any]
    since: float


class Lanes:
    """A queue of database jobs, and the lanes that run them. A lane is a connection in use on a thread."""

    def __init__(
        self, name: str, connections: Sequence[Connection], deadlines: Deadlines, batch: int = 1
    ) -> None:
        """Make a lane for each connection. A lane takes up to `batch` jobs at once."""
        self._connections = connections
        self._idle = list(connections)  # the last is used first, so a quiet bot opens only one
        self._deadlines = deadlines
        self._batch = batch
        self._threads = ThreadPoolExecutor(len(connections), name)
        self._queue: FairQueue[_Waiting] = FairQueue()
        self._running: dict[Connection, tuple[asyncio.Future[Any], asyncio.TimerHandle]] = {}
        self._starting = False

    @property
    def has_waiting(self) -> bool:
        return bool(self._queue)

    def submit[T](self, server: int, work: Callable[[Tx], T]) -> asyncio.Future[T]:
        done = asyncio.get_running_loop().create_future()
        self._queue.add(server, _Waiting(work, done, monotonic()))
        self._start_soon()
        return done

    async def run_alone[T](self, task: Callable[[Any], T]) -> T:
        """Give the only lane's connection to `task`, between two batches."""
        (connection,) = self._connections
        return await asyncio.get_running_loop().run_in_executor(self._threads, task, connection)

    async def finish(self) -> None:
        """Wait until every job has finished."""
        while self._starting or self._running:
            await asyncio.wait(
                [future for future, _ in self._running.values()] or [asyncio.create_task(asyncio.sleep(0))]
            )

    def close(self) -> None:
        self._threads.shutdown()
        for connection in self._connections:
            connection.close()

    def _start_soon(self) -> None:
        """Start waiting jobs after the loop's other work, so that jobs that arrive together share a batch."""
        if self._idle and self._queue and not self._starting:
            self._starting = True
            asyncio.get_running_loop().call_soon(self._start)

    def _start(self) -> None:
        self._starting = False
        loop = asyncio.get_running_loop()
        while self._idle and self._queue:
            if self._drop_the_late(taken := self._queue.take(self._batch)):
                continue
            connection, jobs = self._idle.pop(), [Job(server, each.work) for server, each in taken]
            with connection.starting(jobs):
                future = loop.run_in_executor(self._threads, connection.run, jobs)
            self._running[connection] = (
                future,
                loop.call_later(self._deadlines.database_job, self._abort, connection),
            )
            future.add_done_callback(partial(self._on_batch_done, connection, taken))

    def _drop_the_late(self, taken: list[tuple[int, _Waiting]]) -> bool:
        """Fail any taken jobs that have waited too long or been given up, without touching the database.

        If there were some, put the other jobs back in the queue and return True.
        """
        too_old = monotonic() - self._deadlines.database_queue
        late = [(server, each) for server, each in taken if each.since < too_old or each.done.done()]
        for _, each in late:
            _resolve(each, Unavailable("too busy"))
        if late:
            others = [(server, each) for server, each in taken if not each.done.done()]
            self._queue.release((server for server, _ in late), others)
        return bool(late)

    def _abort(self, connection: Connection) -> None:
        """Abort a connection's overdue job, and set a timer to do so again.

        Once may not be enough, since finding out what became of a commit can hang too.
        """
        connection.abort()
        timer = asyncio.get_running_loop().call_later(self._deadlines.database_job, self._abort, connection)
        self._running[connection] = self._running[connection][0], timer

    def _on_batch_done(
        self, connection: Connection, taken: list[tuple[int, _Waiting]], future: asyncio.Future[list[Any]]
    ) -> None:
        """Hand out a batch's results, put back the jobs that did not run, and start the next batch."""
        self._running.pop(connection)[1].cancel()
        self._idle.append(connection)
        error = future.exception()
        results = [error] * len(taken) if error else future.result()
        for (server, waiting), result in zip(taken, results, strict=False):
            _resolve(waiting, result)
            if isinstance(error, Unavailable):  # that server's other jobs would only meet the same failure
                for behind in self._queue.clear(server):
                    _resolve(behind, Unavailable(error.cause))
        self._queue.release((server for server, _ in taken[: len(results)]), taken[len(results) :])
        self._start_soon()


def _resolve(waiting: _Waiting, result: Any) -> None:
    if waiting.done.done():  # whoever asked has given up
        return
    if isinstance(result, BaseException):
        waiting.done.set_exception(result)
    else:
        waiting.done.set_result(result)
