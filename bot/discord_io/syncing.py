"""Keeping Discord's copy of the commands current."""

import asyncio
import logging
from hashlib import sha256

import discord
import orjson
from discord.ext.commands import AutoShardedBot

from bot.store import synced
from bot.store.store import NO_SERVER, Store

log = logging.getLogger(__name__)

_TOO_MANY_REQUESTS = 429
_USUAL_WAIT_SECONDS = 600


async def sync_commands(bot: AutoShardedBot, store: Store) -> None:
    """Sync the commands, waiting out any rate limit. Those that Discord has go on working meanwhile."""
    while True:
        try:
            return await _sync_if_changed(bot, store)
        except discord.RateLimited as limited:
            seconds = limited.retry_after
        except discord.HTTPException as error:
            if error.status != _TOO_MANY_REQUESTS:
                raise
            seconds = _USUAL_WAIT_SECONDS
        log.warning(
            "Discord's rate limit (429) is holding up the sync of commands, so new ones will appear late. "
            "Tenfoot runs meanwhile, and tries again in %.0f seconds.",
            seconds,
        )
        await asyncio.sleep(seconds)


async def _sync_if_changed(bot: AutoShardedBot, store: Store) -> None:
    """Send Discord the commands if they have changed, or if it has lost them."""
    application, ours = bot.application_id or 0, bot.tree.get_commands()
    digest = sha256(orjson.dumps([command.to_dict(bot.tree) for command in ours])).hexdigest()
    if await store.read(NO_SERVER, lambda tx: synced.digest(tx, application)) == digest:
        theirs = await bot.http.get_global_commands(application)
        if {command["name"] for command in theirs} == {command.name for command in ours}:
            return
    await bot.tree.sync()
    await store.write(NO_SERVER, lambda tx: synced.remember(tx, application, digest))
    log.info("Synced %d commands", len(ours))
