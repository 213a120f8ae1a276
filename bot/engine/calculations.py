"""Calculations that an action hands back to be run later, so that they hold up no database thread."""

from collections.abc import Callable
from dataclasses import dataclass

LIGHT = 200  # a calculation with no more `runs` than this is done in the bot's own process


@dataclass(frozen=True, slots=True)
class Calculation[T]:
    job: Callable[[], T]  # may be pickled and sent to a worker process
    runs: int  # about how many times the job runs a rule

    @property
    def is_light(self) -> bool:
        return self.runs <= LIGHT
