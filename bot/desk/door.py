"""Who gets in: not a repeated event, not somebody past the rate, and nobody when the bot is full."""

import asyncio
from collections import deque
from math import inf
from time import monotonic

RATE, WINDOW = 30, 10.0
MAX_IN_FLIGHT = 400
_REMEMBERED = 10_000
_OVERDUE = 2.0  # seconds, after which a post that is still on its way counts as lost


class Door:
    def __init__(self, rate: int = RATE) -> None:
        self.inside = 0
        self.closed = False
        self._rate = rate
        # Each user's latest arrivals. Two generations, so that idle users are forgotten without a sweep.
        self._arrivals: dict[int, list[float]] = {}
        self._older: dict[int, list[float]] = {}
        self._turned = monotonic()
        # When each recent interaction's result may be shown again: never, unless its post goes wrong.
        self._due: dict[int, float] = {}
        self._order: deque[int] = deque()

    def why_not(self, user: int) -> str | None:
        if self.closed:
            return "Tenfoot is restarting. Try again in a moment."
        if self.inside >= MAX_IN_FLIGHT:
            return "Tenfoot is too busy just now. Try again in a moment."
        now = monotonic()
        if now - self._turned > WINDOW:
            self._older, self._arrivals, self._turned = self._arrivals, {}, now
        times = self._arrivals.get(user) or self._arrivals.setdefault(user, self._older.pop(user, []))
        if len(times) >= self._rate:
            if now - times[0] < WINDOW:
                return (
                    f"That is over the limit of {self._rate} commands in {WINDOW:.0f} seconds. Wait a moment."
                )
            del times[0]
        times.append(now)
        return None

    def due(self, interaction: int) -> bool:
        """Whether nobody in this process has posted its result or is about to."""
        return self._due.get(interaction, 0) <= monotonic()

    def claim(self, interaction: int) -> bool:
        """Take on an interaction's result. False if it is in hand already."""
        if not self.due(interaction):
            return False
        self._note(interaction, inf)
        return True

    def posting(self, interaction: int) -> None:
        self._note(interaction, monotonic() + _OVERDUE)

    def settle(self, interaction: int, *, delivered: bool) -> None:
        self._note(interaction, inf if delivered else 0)

    async def empty(self, patience: float) -> None:
        """Let nobody else in, and wait for those inside."""
        self.closed = True
        deadline = monotonic() + patience
        while self.inside and monotonic() < deadline:  # noqa: ASYNC110  # an event would cost every turn
            await asyncio.sleep(0.02)

    def _note(self, interaction: int, due: float) -> None:
        if interaction not in self._due:
            self._order.append(interaction)
            if len(self._order) > _REMEMBERED:
                del self._due[self._order.popleft()]
        self._due[interaction] = due
