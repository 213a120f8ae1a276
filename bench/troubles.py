"""The ways in which the stand-in can be as difficult as Discord."""

import asyncio
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import orjson
from aiohttp import web

Json = dict[str, Any]


class Fault(NamedTuple):
    """What happens to one call that sends a message."""

    shown: bool = False  # Discord acts on it all the same
    delay: float = 0  # seconds before it answers
    status: int | None = None  # of an error
    drops: bool = False  # the connection closes with no answer


@dataclass
class Troubles:
    faults: list[Fault] = field(default_factory=list)  # for the next responses to interactions
    later_faults: list[Fault] = field(default_factory=list)  # for their next edits and follow-ups
    channel_faults: list[Fault] = field(default_factory=list)  # for the bot's next own messages
    lags: list[float] = field(default_factory=list)  # seconds that the next responses take to arrive
    gates: list[asyncio.Event] = field(default_factory=list)  # the next responses arrive once these are set
    blocked_word: str = ""  # AutoMod refuses a public message that has it
    forces_private: bool = False  # Use External Apps is off
    channel_limit: tuple[int, float] | None = None  # so many messages in so many seconds
    sync_limited_for: float = 0  # seconds that each sync is told to wait
    rejects_token: bool = False
    identifies: Json = field(
        default_factory=lambda: {"total": 1000, "remaining": 1000, "reset_after": 86_400_000}
    )
    _sent_at: dict[str, deque[float]] = field(default_factory=lambda: defaultdict(deque))

    def automod(self, message: Json) -> web.Response | None:
        if self.blocked_word and self.blocked_word.encode() in orjson.dumps(message):
            return respond({"message": "Message was blocked by automatic moderation", "code": 200000}, 400)
        return None

    def sync_limit(self) -> web.Response | None:
        return _too_many(self.sync_limited_for) if self.sync_limited_for else None

    def count_a_message(self, channel: str) -> web.Response | dict[str, str]:
        """Return a refusal if it is over the channel's limit, or else headers that say what is left."""
        if self.channel_limit is None:
            return {}
        (most, seconds), times, now = self.channel_limit, self._sent_at[channel], time.monotonic()
        if times and times[0] + seconds <= now:
            times.clear()
        if len(times) >= most:
            return _too_many(times[0] + seconds - now)
        times.append(now)
        left = {
            "Limit": most,
            "Remaining": most - len(times),
            "Reset-After": times[0] + seconds - now,
            "Bucket": "a",
        }
        return {f"X-RateLimit-{name}": str(value) for name, value in left.items()}


def respond(data: object, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    # discord.py compares the content type exactly, so no charset may follow it.
    return web.Response(
        body=orjson.dumps(data), status=status, headers=headers, content_type="application/json"
    )


def _too_many(seconds: float) -> web.Response:
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": False}
    return respond(body, 429, {"Via": "1.1 google"})
