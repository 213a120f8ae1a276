"""How often one person may use the bot."""

from collections import deque
from time import monotonic

RATE, WINDOW = 30, 10.0


class RateLimiter:
    def __init__(self, rate: int = RATE) -> None:
        self.rate = rate
        self._uses: deque[tuple[float, int]] = deque()  # when and by whom, in the last WINDOW seconds
        self._counts: dict[int, int] = {}  # of those uses, by user

    def allows(self, user: int) -> bool:
        """Count one use, or return False if it is over the limit."""
        now = monotonic()
        self._forget_until(now - WINDOW)
        if (count := self._counts.get(user, 0)) >= self.rate:
            return False
        self._uses.append((now, user))
        self._counts[user] = count + 1
        return True

    def _forget_until(self, time: float) -> None:
        while self._uses and self._uses[0][0] <= time:
            _, user = self._uses.popleft()
            if (count := self._counts.pop(user)) > 1:
                self._counts[user] = count - 1
