"""The interactions being handled now. New ones are refused when there are too many, or during a stop."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

MAX_IN_FLIGHT = 400


class InFlight:
    def __init__(self) -> None:
        self._count = 0
        self._stopping = False
        self._idle = asyncio.Event()
        self._idle.set()

    @property
    def refusal(self) -> str | None:
        """Why a new interaction can't be taken, if it can't."""
        if self._stopping:
            return "Tenfoot is restarting. Try again in a moment."
        if self._count >= MAX_IN_FLIGHT:
            return "Tenfoot is too busy just now. Try again in a moment."
        return None

    @contextmanager
    def counted(self) -> Iterator[None]:
        self._count += 1
        self._idle.clear()
        try:
            yield
        finally:
            self._count -= 1
            if not self._count:
                self._idle.set()

    async def drain(self, seconds: float) -> None:
        """Refuse new interactions, and wait for the rest to finish."""
        self._stopping = True
        with suppress(TimeoutError):
            await asyncio.wait_for(self._idle.wait(), seconds)
