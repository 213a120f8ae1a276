"""How often one person may use the bot."""

from time import monotonic

from cachetools import TTLCache

RATE, WINDOW = 30, 10.0
_MAX_USERS = 100_000


class RateLimiter:
    def __init__(self, rate: int = RATE) -> None:
        self.rate = rate
        self._recent: TTLCache[int, list[float]] = TTLCache(_MAX_USERS, WINDOW)

    def allows(self, user: int) -> bool:
        """Counts this use, unless it is over the limit."""
        now = monotonic()
        times = [time for time in self._recent.get(user, ()) if now - time < WINDOW]
        if len(times) >= self.rate:
            return False
        self._recent[user] = [*times, now]
        return True
