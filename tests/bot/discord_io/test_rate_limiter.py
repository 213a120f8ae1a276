from bot.discord_io import rate_limiter
from bot.discord_io.rate_limiter import RateLimiter


def test_a_use_counts_against_its_user_alone_for_ten_seconds(monkeypatch):
    limiter = RateLimiter(2)

    def allows(user, at):
        monkeypatch.setattr(rate_limiter, "monotonic", lambda: at)
        return limiter.allows(user)

    assert [allows(1, at) for at in (0, 5, 9)] == [True, True, False]
    assert allows(2, 9)
    assert [allows(1, at) for at in (10, 14, 15)] == [True, False, True]
    assert [allows(1, at) for at in (60, 60, 60)] == [True, True, False]
