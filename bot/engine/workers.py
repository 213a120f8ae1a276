"""Worker processes, for work that would hold the GIL. A server or a person has one at a time, in turn.

They start when first needed, and end after a while with no work.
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
_MAX_WAITING = 10  # of one server
_LONG_SECONDS = 0.5  # a process that has worked this long on one job is replaced, to free its memory
_TOO_MANY = "Too many of those are waiting in this server just now. Try again in a moment."


class _Ticket(NamedTuple):
    user: int
    granted: asyncio.Future[WorkerProcess]


class Workers:
    def __init__(self, start_module: str, deadlines: Deadlines = USUAL_DEADLINES) -> None:
        """Each process imports `start_module` before its first job."""
        self._start_module = start_module
        self._idle: list[WorkerProcess] = []
        self._busy: dict[WorkerProcess, int] = {}  # with the person whose job it has
        self._queue: FairQueue[_Ticket] = FairQueue()
        self._is_stopped = False
        self._deadlines = deadlines
        self._resting: asyncio.TimerHandle | None = None
        self._parent: int | None = None  # the id of the process that workers are forked from

    async def run[T](self, server: int, user: int, seconds: float, job: Callable[[], T]) -> T:
        """A job whose process is killed from outside is given to another."""
        for _ in range(MAX_WORKERS + 1):
            try:
                return await self._run(server, user, seconds, job)
            except Exception as error:
                if self._is_stopped:
                    raise Refusal("Tenfoot is restarting. Try again in a moment.") from None
                if not isinstance(error, BrokenExecutor | ConnectionError | EOFError):
                    raise
        raise Refusal("The process that works that out keeps stopping. Tell the host.")

    def stop(self) -> None:
        self._is_stopped = True
        for worker in self._busy:
            worker.kill()
        self._close_idle()

    def _close_idle(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _let_go(self) -> None:
        """End every process, to free its memory, unless one has a job. The next job starts them again."""
        if not self._busy:
            self._close_idle()
            end_process(self._parent)
            self._parent = None

    async def _run[T](self, server: int, user: int, seconds: float, job: Callable[[], T]) -> T:
        worker = await self._granted(server, user)
        began, is_sound = monotonic(), False
        try:
            result = await worker.run(seconds, job)
            is_sound = True
            return result
        except Refusal:
            is_sound = True
            raise
        except TimeoutError, MemoryError, RecursionError:
            raise Refusal(
                f"That takes more than {seconds} seconds of work, the limit. Ask for less."
            ) from None
        finally:
            self._release(server, worker, keep=is_sound and monotonic() - began < _LONG_SECONDS)

    async def _granted(self, server: int, user: int) -> WorkerProcess:
        if self._queue.waiting(server) >= _MAX_WAITING:
            raise Refusal(_TOO_MANY)
        ticket = _Ticket(user, asyncio.get_running_loop().create_future())
        self._queue.add(server, ticket)
        self._grant()
        try:
            await asyncio.wait([ticket.granted], timeout=self._deadlines.worker_queue)
        except asyncio.CancelledError:
            if not ticket.granted.cancel():
                self._release(server, ticket.granted.result(), keep=True)
            raise
        if ticket.granted.cancel():
            raise Refusal(_TOO_MANY)
        return ticket.granted.result()

    def _grant(self) -> None:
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
        self._parent = worker.forked_from or self._parent
        if self._resting:
            self._resting.cancel()
        self._resting = asyncio.get_running_loop().call_later(self._deadlines.worker_idle, self._let_go)
        if keep:
            self._idle.append(worker)
        else:
            worker.close()
        self._queue.release([server])
        self._grant()
