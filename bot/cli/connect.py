"""Connects the bot to Discord, and stops it cleanly."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

import aiohttp
import discord

from bot.cli import WORKER_START
from bot.cli.install import advice
from bot.discord_io.client import Tenfoot
from bot.discord_io.services import Services
from bot.engine.workers import Workers
from bot.features import registry
from bot.store.database import Database, Unavailable
from bot.store.store import Store
from config.defaults import shipped
from config.settings import Settings, token_file
from rules.errors import Refusal

log = logging.getLogger("tenfoot")

_SPARE_IDENTIFIES = 20  # for reconnecting
_SWITCH_SECONDS = 0.001  # so that a busy thread soon lets the others have the GIL
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # fewer is slower, and more holds more memory


def serve(settings: Settings, database: Database, token: str) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    shipped()
    sys.setswitchinterval(_SWITCH_SECONDS)
    if sys.platform == "win32":
        loop = asyncio.SelectorEventLoop  # aiodns needs it
    else:
        from uvloop import new_event_loop as loop
    with asyncio.Runner(loop_factory=loop) as runner, suppress(KeyboardInterrupt):
        runner.run(_serve(settings, database, token))


async def _serve(settings: Settings, database: Database, token: str) -> None:
    services = Services(
        registry(),
        Store(database),
        Workers(WORKER_START, database.deadlines),
        basics_only=settings.commands == "basics",
        upload_limit=settings.upload_limit_mib << 20,
    )
    bot = Tenfoot(services, settings.shard_count, settings.shard_ids)
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    await run_until(stop, bot, token, before_connecting=_spare_the_collector)


async def run_until(
    stop: asyncio.Event, bot: Tenfoot, token: str, before_connecting: Callable[[], None] = lambda: None
) -> None:
    """Keep the bot connected until `stop` is set, then finish what is in hand and close its services."""
    services = bot.services
    async with bot:
        connected = asyncio.create_task(_connect(bot, token, before_connecting))
        connected.add_done_callback(lambda _: stop.set())
        try:
            await stop.wait()
        finally:
            await services.in_flight.drain(services.deadlines.drain)
            connected.cancel()
            await bot.close()
            services.workers.stop()
            await services.store.close()
        with suppress(asyncio.CancelledError):
            await connected
    log.info("Stopped")


def _spare_the_collector() -> None:
    gc.freeze()  # objects made at start-up live for ever, so the collector can skip them
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


async def _connect(bot: Tenfoot, token: str, before_connecting: Callable[[], None]) -> None:
    try:
        await bot.services.store.wipe_if_quiet(0)
        async with asyncio.timeout(bot.services.deadlines.login):
            await bot.login(token)
        assert bot.application
        print(advice(bot.application), flush=True)
        await _wait_for_identifies(bot)
        before_connecting()
        await bot.connect()
    except Unavailable as error:
        raise Refusal(f"The database is {error.cause}. Put that right, then run this again.") from None
    except discord.LoginFailure:
        raise Refusal(
            "Discord rejected the token. Reset it under Bot at https://discord.com/developers/applications,\n"
            f"then put the new one in DISCORD_TOKEN, or delete {token_file()} to be asked again."
        ) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        raise Refusal(
            f"Could not reach Discord ({type(error).__name__}). Check the network and any firewall, "
            "then run this again."
        ) from None
    except (discord.HTTPException, discord.RateLimited, discord.ConnectionClosed) as error:
        if isinstance(error, discord.RateLimited) or getattr(error, "status", 0) == 429:
            raise Refusal(
                "Discord is rate limiting this bot or its address (429). Wait, then run this again."
            ) from None
        raise Refusal(
            f"Discord turned the bot away: {error}\nSee docs/hosting.md, or try again later."
        ) from None


async def _wait_for_identifies(bot: Tenfoot) -> None:
    """Once half of the day's identifies are used, wait long enough for the rest to last the day.

    Discord resets the token of a bot that passes its daily limit, as one in a restart loop would.
    """
    suggested, _, limit = await bot.http.get_bot_gateway()
    if limit["remaining"] * 2 < limit["total"]:
        shards = len(bot.shard_ids or range(bot.shard_count or suggested))
        starts_left = max((limit["remaining"] - _SPARE_IDENTIFIES) // shards, 1)
        seconds = limit["reset_after"] / 1000 / starts_left
        log.warning(
            "Only %d of today's %d connections to Discord are left, so this start waits %.0f seconds. "
            "Is the bot restarting in a loop?",
            limit["remaining"],
            limit["total"],
            seconds,
        )
        await asyncio.sleep(seconds)
