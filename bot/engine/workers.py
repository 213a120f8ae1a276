"""A pool of worker processes, for work that would hold the GIL.

Servers take turns, and a server or a person has one worker at a time. Workers start when first needed, and
end after a while with no work.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from time import monotonic
from typing import NamedTuple

from bot.engine.worker_process import WorkerProcess, end_process
from bot.store.fair_queue import FairQueue
from config.deadlines import USUAL_DEADLINES, Deadlines
from rules.errors import Refusal

MAX_WORKERS = 4
_MAX_WAITING = 10  # how many jobs one server may have waiting
_LONG_SECONDS = 0.5  # a worker that spends this long on one job is replaced, to free its memory
_PAUSE_SECONDS = 0.1  # after a failed start, since a dying fork server is replaced only once it has ended
_TOO_MANY = "Too many of those are waiting in this server just now. Try again in a moment."


class _Ticket(NamedTuple):
    """A job's place in the queue for a worker."""

    user: int
    granted: asyncio.Future[WorkerProcess]


class Workers:
    def __init__(self, start_module: str, deadlines: Deadlines = USUAL_DEADLINES) -> None:
        """Make an empty pool. Each process will import `start_module` before its first job."""
        self._start_module = start_module
        self._idle: list[WorkerProcess] = []
        self._busy: dict[WorkerProcess, int] = {}  # each busy worker, and the person whose job it has
        self._queue: FairQueue[_Ticket] = FairQueue()
        self._is_stopped = False
        self._deadlines = deadlines
        self._idle_timer: asyncio.TimerHandle | None = None
        self._fork_server: int | None = None  # the id of the process that workers are forked from

    async def run[T](self, server: int, user: int, seconds: float, job: Callable[[], T]) -> T:
        """Run a job in a worker, for up to `seconds`. If that process dies, try again in another."""
        for failures in range(MAX_WORKERS + 1):
            try:
                return await self._run(server, user, seconds, job)
            except Exception as error:
                if self._is_stopped:
                    raise Refusal("Tenfoot is restarting. Try again in a moment.") from None
                if not isinstance(error, BrokenExecutor | ConnectionError | EOFError):
                    raise
            await asyncio.sleep(_PAUSE_SECONDS * failures)
        raise Refusal("The process that works that out keeps stopping. Tell the host.")

    def stop(self) -> None:
        self._is_stopped = True
        for worker in self._busy:
            worker.kill()
        self._close_idle()

    def _close_idle(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _end_all_if_idle(self) -> None:
        """End every process, to free its memory, unless one has a job. The next job starts them again."""
        if not self._busy:
            self._close_idle()
            end_process(self._fork_server)
            self._fork_server = None

    async def _run[T](self, server: int, user: int, seconds: float, job: Callable[[], T]) -> T:
        worker = await self._wait_for_worker(server, user)
        began, is_reusable = monotonic(), False
        try:
            result = await worker.run(seconds, job)
            is_reusable = True
            return result
        except Refusal:
            is_reusable = True
            raise
        except TimeoutError, MemoryError, RecursionError:
            raise Refusal(
                f"That takes more than {seconds} seconds of work, the limit. Ask for less."
            ) from None
        finally:
            self._release(server, worker, keep=is_reusable and monotonic() - began < _LONG_SECONDS)

    async def _wait_for_worker(self, server: int, user: int) -> WorkerProcess:
        """Wait for a worker. Refuse if this server's queue is full, or the wait is too long."""
        if self._queue.waiting(server) >= _MAX_WAITING:
            raise Refusal(_TOO_MANY)
        ticket = _Ticket(user, asyncio.get_running_loop().create_future())
        self._queue.add(server, ticket)
        self._hand_out_workers()
        try:
            await asyncio.wait([ticket.granted], timeout=self._deadlines.worker_queue)
        except asyncio.CancelledError:
            if not ticket.granted.cancel():
                self._release(server, ticket.granted.result(), keep=True)
            raise
        if ticket.granted.cancel():
            raise Refusal(_TOO_MANY)
        return ticket.granted.result()

    def _hand_out_workers(self) -> None:
        """Hand out workers to the waiting jobs that may start now."""

        def may_start(ticket: _Ticket) -> bool:
            return ticket.granted.cancelled() or ticket.user not in self._busy.values()

        while len(self._busy) < MAX_WORKERS and (found := self._queue.take_first(may_start)):
            server, ticket = found
            if ticket.granted.cancelled():
                self._queue.release([server])
            else:
                worker = self._idle.pop() if self._idle else WorkerProcess(self._start_module)
                self._busy[worker] = ticket.user
                ticket.granted.set_result(worker)

    def _release(self, server: int, worker: WorkerProcess, *, keep: bool) -> None:
        del self._busy[worker]
        self._fork_server = worker.forked_from or self._fork_server
        if self._idle_timer:
            self._idle_timer.cancel()
        self._idle_timer = asyncio.get_running_loop().call_later(
            self._deadlines.worker_idle, self._end_all_if_idle
        )
        if keep:
            self._idle.append(worker)
        else:
            worker.close()
        self._queue.release([server])
        self._hand_out_workers()
