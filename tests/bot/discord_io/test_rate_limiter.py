from bot.discord_io import rate_limiter
from bot.discord_io.rate_limiter import RateLimiter


def test_a_use_counts_against_its_user_alone_for_ten_seconds(monkeypatch):
    limiter = RateLimiter(2)

    def allows(user, at):
        monkeypatch.setattr(rate_limiter, "monotonic", lambda: at)
        return limiter.allows(user)

    assert allows(user=1, at=0)
    assert allows(user=1, at=5)
    assert not allows(user=1, at=9)
    assert allows(user=2, at=9)

    assert allows(user=1, at=10)
    assert not allows(user=1, at=14)
    assert allows(user=1, at=15)

    assert allows(user=1, at=60)
    assert allows(user=1, at=60)
    assert not allows(user=1, at=60)
