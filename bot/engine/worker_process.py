"""One worker process.

Except on Windows, it is forked from a process that has everything loaded, so it starts at once.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from importlib import import_module

_START_SECONDS = 60
_MAX_BYTES = 1 << 30
_IMPORTED_BY = os.getpid()  # a forked worker inherits this from its parent


class WorkerProcess:
    def __init__(self, start_module: str) -> None:
        context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
        context.set_forkserver_preload([start_module])
        self._pool = ProcessPoolExecutor(1, context, _set_up_worker, (start_module,))
        self._pid: int | None = None
        self.forked_from: int | None = None  # the id of the process that it was forked from, once started

    async def run[T](self, seconds: float, job: Callable[[], T]) -> T:
        """Run a job in the process, starting the process first if need be.

        Raise `TimeoutError` and kill the process after `seconds`. Raise `BrokenExecutor` if it has died.
        """
        if self._pid is None:
            starting = asyncio.to_thread(lambda: self._pool.submit(_own_ids).result(_START_SECONDS))
            self._pid, self.forked_from = await asyncio.wait_for(starting, _START_SECONDS)
        running = self._pool.submit(job)
        try:
            return await asyncio.wait_for(asyncio.wrap_future(running), seconds)
        finally:
            if not running.done():
                self.kill()

    def kill(self) -> None:
        end_process(self._pid)
        self.close()

    def close(self) -> None:
        """Let the process end as soon as it has no job."""
        self._pid = None
        shut_down = partial(self._pool.shutdown, wait=False, cancel_futures=True)
        threading.Thread(target=shut_down).start()  # it waits for a process that is still starting


def end_process(pid: int | None) -> None:
    if pid:
        with suppress(OSError):
            os.kill(pid, signal.SIGTERM)


def _own_ids() -> tuple[int, int | None]:
    """Return the ids of this process and of the one that it was forked from, if it was."""
    return os.getpid(), None if os.getpid() == _IMPORTED_BY else _IMPORTED_BY


def _set_up_worker(start_module: str) -> None:
    """Set up a new worker: tie its life to the bot's, import `start_module` and limit its memory."""
    threading.Thread(target=_end_with_the_bot, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then stops its workers
    import_module(start_module)
    if sys.platform != "win32":
        import resource

        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (_MAX_BYTES, _MAX_BYTES))


def _end_with_the_bot() -> None:
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(1)
