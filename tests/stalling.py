"""Jobs that tests give to workers. One takes as long as a test likes, and uses no processor meanwhile."""

import os
import time
from functools import partial

from bot.cli import WORKER_START
from bot.engine.workers import Workers

ENDLESS_DICE = "7d777"


class StallingWorkers(Workers):
    """The odds of `ENDLESS_DICE` hold a real worker until `time_out` is called."""

    def __init__(self, folder, deadlines):
        super().__init__(WORKER_START, deadlines)
        self._begun, self._time_is_up = folder / "stalled", folder / "time is up"

    async def run(self, server, user, seconds, job):
        if ENDLESS_DICE in repr(job):
            seconds, job = 600, partial(_stall, self._begun, self._time_is_up)
        return await super().run(server, user, seconds, job)

    def has_stalled(self):
        return self._begun.exists()

    def time_out(self):
        self._time_is_up.touch()


def _stall(begun, time_is_up):
    begun.touch()
    while not time_is_up.exists():
        time.sleep(0.01)
    raise TimeoutError


def ancestry():
    """Return the ids of this process and of its parent."""
    return os.getpid(), os.getppid()
