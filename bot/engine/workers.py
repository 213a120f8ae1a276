"""Two worker processes, for work that would hold the GIL: one for calculations, one for long reads.

A job that runs past its time has its process killed, and a new one takes its place.
"""

import asyncio
import multiprocessing
import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import ParamSpec, TypeVar

from pebble import ProcessExpired, ProcessPool

from rules.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")
_MAX_WAITING = 20


class Worker:
    def __init__(self, preparations: Sequence[Callable[[], None]]) -> None:
        """The preparations run in each new process, before any job's time limit starts."""
        prepare = partial(_run_all, preparations)
        self._pool = ProcessPool(1, initializer=prepare, context=multiprocessing.get_context("spawn"))
        self._waiting = 0

    def start(self) -> None:
        """It otherwise starts with its first job."""
        self._pool.schedule(int)

    async def run(self, seconds: float, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        if self._waiting >= _MAX_WAITING:
            raise Refusal("Too many of those are waiting just now. Try again in a moment.")
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._pool.schedule(job, list(args), kwargs, timeout=seconds))
        except (TimeoutError, ProcessExpired, MemoryError, RecursionError):
            raise Refusal(
                f"That takes more than {seconds} seconds of work, the limit. Ask for less."
            ) from None
        finally:
            self._waiting -= 1

    def stop(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


class Workers:
    def __init__(self, preparations: Sequence[Callable[[], None]]) -> None:
        self.calculations = Worker(preparations)
        self.long_reads = Worker([_lower_priority])

    def stop(self) -> None:
        self.calculations.stop()
        self.long_reads.stop()


def _run_all(preparations: Sequence[Callable[[], None]]) -> None:
    for prepare in preparations:
        prepare()


def _lower_priority() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
