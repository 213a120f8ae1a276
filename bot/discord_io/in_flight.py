"""The interactions being handled now. Each server has its own share of them, and a stop refuses new ones."""

import asyncio
from collections import Counter
from contextlib import suppress

MAX_FOR_A_SERVER = 100
BUSY = 1_000  # in all, beyond which only a server with none in hand is served
MAX_IN_FLIGHT = 2_000


class InFlight:
    def __init__(self) -> None:
        self._count = 0
        self._by_server: Counter[int] = Counter()
        self._stopping = False
        self._idle: asyncio.Event | None = None

    def refusal(self, server: int) -> str | None:
        """Say why a new interaction can't be taken, or return None if it can."""
        if self._stopping:
            return "Tenfoot is restarting. Try again in a moment."
        own = self._by_server.get(server, 0)
        if own >= MAX_FOR_A_SERVER or self._count >= (BUSY if own else MAX_IN_FLIGHT):
            return "Tenfoot is too busy with this server just now. Try again in a moment."
        return None

    def begin(self, server: int) -> None:
        self._count += 1
        self._by_server[server] += 1

    def end(self, server: int) -> None:
        self._count -= 1
        if left := self._by_server.pop(server) - 1:
            self._by_server[server] = left
        if self._idle and not self._count:
            self._idle.set()

    async def drain(self, seconds: float) -> None:
        """Refuse new interactions, and wait for the rest to finish."""
        self._stopping, self._idle = True, asyncio.Event()
        if self._count:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._idle.wait(), seconds)
