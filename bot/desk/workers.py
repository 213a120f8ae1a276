"""Two worker processes: one for odds, charts and uploads, and one for long reads of the log.

A job that runs past its time has its process killed, and a new one takes its place.
"""

import asyncio
import multiprocessing
from collections.abc import Callable
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from bot.desk import jobs
from rules.dice.spreads import Summary
from rules.errors import Refusal

T = TypeVar("T")
ODDS_SECONDS = 2
_MAX_WAITING = 20
_REMEMBERED = 64


class Worker:
    def __init__(self, prepare: Callable[[], None]) -> None:
        self._pool = ProcessPool(1, initializer=prepare, context=multiprocessing.get_context("spawn"))
        self._waiting = 0

    def start(self) -> None:
        """It otherwise starts with its first job."""
        self._pool.schedule(int)

    async def run(self, seconds: float, job: Callable[..., T], *args: Any) -> T:
        if self._waiting >= _MAX_WAITING:
            raise Refusal("Too many of those are waiting just now. Try again in a moment.")
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._pool.schedule(job, list(args), timeout=seconds))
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
    def __init__(self) -> None:
        self.sums = Worker(jobs.warm)
        self.log = Worker(jobs.give_way)
        self._odds: dict[str, tuple[Summary, bytes]] = {}

    async def odds(self, dice: str) -> tuple[Summary, bytes]:
        """An expression's odds and their chart."""
        found = self._odds.pop(dice, None)
        if found is None:
            summary = await self.sums.run(ODDS_SECONDS, jobs.summarise, dice)
            found = summary, await self.sums.run(20, jobs.draw_spread, summary)
        self._odds[dice] = found
        if len(self._odds) > _REMEMBERED:
            del self._odds[next(iter(self._odds))]
        return found

    def stop(self) -> None:
        self.sums.stop()
        self.log.stop()
