"""One call to Discord: its deadline, trying again, and what its failure means."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import aiohttp
import discord

SEND_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)  # timeouts too
ALREADY_ANSWERED = 40060
_TRIES = 3
_CHANNELS_AT_ONCE = 3  # of one server
_AUTOMOD = (200000, 200001, 240000)
_INVALID_FORM_BODY = 50035
_TOO_LARGE = 413


async def attempt[T](call: Callable[[], Awaitable[T]], seconds: float) -> T:
    """Make a call within a deadline, trying again at once if the connection drops.

    discord.py sees to rate limits and server errors.
    """
    async with asyncio.timeout(seconds):
        for _ in range(_TRIES - 1):
            try:
                return await call()
            except aiohttp.ClientConnectionError:
                await asyncio.sleep(0.05)
        return await call()


def is_refusal_of_the_card(error: BaseException) -> bool:
    """Whether Discord objects to the card itself, so that it would be refused every time."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.code in (*_AUTOMOD, _INVALID_FORM_BODY) or error.status == _TOO_LARGE


def is_automod(error: BaseException) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in _AUTOMOD


def describe(error: BaseException) -> str:
    """Describe an error for the log, without the URL, which holds the interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


class ChannelQueues:
    """The bot's own messages wait here for their channel's rate limit, where giving up is safe.

    One server can use only a few channels at once, since all servers share one limit on the bot's calls.
    """

    def __init__(self) -> None:
        self._channels: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._servers: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def place_in(self, server: int, channel: int, seconds: float) -> AsyncIterator[None]:
        """Wait for a turn in a channel. Raises `TimeoutError` after `seconds`."""
        of_channel = self._channels.setdefault(channel, asyncio.Lock())
        of_server = self._servers.setdefault(server, asyncio.Semaphore(_CHANNELS_AT_ONCE))
        async with asyncio.timeout(seconds) as waiting, of_channel, of_server:
            waiting.reschedule(None)
            yield
