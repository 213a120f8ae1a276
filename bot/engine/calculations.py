"""Work that an action hands back undone, so that none of it runs on a thread that others are waiting for."""

from collections.abc import Callable
from dataclasses import dataclass

LIGHT = 200  # runs of a rule, up to which they are done in the bot's own process


@dataclass(frozen=True, slots=True)
class Calculation[T]:
    job: Callable[[], T]  # it may be sent to a worker process
    runs: int  # about how many times it runs a rule

    @property
    def is_light(self) -> bool:
        return self.runs <= LIGHT
