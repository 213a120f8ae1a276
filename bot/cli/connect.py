"""From a token to a connected bot, and a clean stop."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

import aiohttp
import discord

from bot.discord_io.client import PERMISSIONS, Tenfoot
from bot.discord_io.services import Services
from bot.engine.workers import Workers
from bot.features import registry
from bot.store.database import Database, Unavailable
from bot.store.store import Store
from config.defaults import shipped
from config.settings import Settings, token_file
from rules.errors import Refusal

log = logging.getLogger("tenfoot")

_DRAIN_SECONDS = 20
_LOGIN_SECONDS = 30
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # fewer is slower, and more holds more memory


def serve(settings: Settings, database: Database, token: str) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    shipped()
    if sys.platform == "win32":
        loop = asyncio.SelectorEventLoop  # aiodns needs it
    else:
        from uvloop import new_event_loop as loop
    with asyncio.Runner(loop_factory=loop) as runner, suppress(KeyboardInterrupt):
        runner.run(_serve(settings, database, token))


async def _serve(settings: Settings, database: Database, token: str) -> None:
    services = Services(registry(), Store(database), Workers(registry().worker_preparations))
    bot = Tenfoot(services, settings.shard_count, settings.shard_ids)
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with bot:
        connected = asyncio.create_task(_connect(bot, token))
        connected.add_done_callback(lambda _: stop.set())
        try:
            await stop.wait()
        finally:
            await services.in_flight.drain(_DRAIN_SECONDS)
            connected.cancel()
            await bot.close()
            await services.store.close()
            services.workers.stop()
        with suppress(asyncio.CancelledError):
            await connected
    log.info("Stopped")


async def _connect(bot: Tenfoot, token: str) -> None:
    async def on_shard_connect(shard: int) -> None:
        bot.services.workers.calculations.start()

    bot.add_listener(on_shard_connect)
    try:
        async with asyncio.timeout(_LOGIN_SECONDS):
            await bot.login(token)
        link = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
        print(f"Invite Tenfoot to a server: {link}", flush=True)
        gc.freeze()  # objects made at start-up live for ever, so the collector can skip them
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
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
    except (discord.HTTPException, discord.ConnectionClosed) as error:
        raise Refusal(
            f"Discord turned the bot away: {error}\nSee docs/hosting.md, or try again later."
        ) from None
