"""Noting when the bot leaves a server or a channel is deleted, and later deleting their data."""

import logging
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands, tasks

from bot.store import departures, held_uploads
from bot.store.catalog import Catalog
from bot.store.database import Unavailable
from bot.store.sql import Tx
from bot.store.store import NO_SERVER, Store

log = logging.getLogger(__name__)

_ROUND_SECONDS = 600
_QUIET_SECONDS = 600
_SERVERS_AT_ONCE = 200


class Housekeeping(commands.Cog):
    """Tidies the data of the servers on this process's shards, once Discord has said which those are."""

    def __init__(self, bot: commands.AutoShardedBot, store: Store, catalog: Catalog) -> None:
        self._bot = bot
        self._store = store
        self._catalog = catalog
        self._deleted_channels: set[int] = set()  # until the database has them

    async def cog_unload(self) -> None:
        self._tidy.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._tidy.is_running():
            self._tidy.start()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note(guild.id, partial(departures.joined, ids=[guild.id]))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note(guild.id, partial(departures.left, ids=[guild.id], now=int(time.time())))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._note_deleted(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await self._note_deleted(deleted.guild_id, deleted.thread_id)

    @tasks.loop(seconds=_ROUND_SECONDS)
    async def _tidy(self) -> None:
        """Run one round of tidying. Whatever it misses in an outage, the next round does."""
        try:
            with suppress(Unavailable):
                await self._round()
        except Exception:
            log.exception("Tidying up failed, and will be tried again")

    async def _round(self) -> None:
        store, catalog = self._store, self._catalog
        for channel in list(self._deleted_channels):
            await self._note_deleted(NO_SERVER, channel)
        now = int(time.time())
        for server in await self._compare_servers(now):
            await store.purge(partial(catalog.delete_some_of_a_server, server=server, now=now), server)
            log.info("Deleted the data of server %s, which removed Tenfoot 30 days ago", server)
        while await store.write(NO_SERVER, partial(catalog.drop_an_expired_channel, now=now)):
            pass
        # Those that would pass their hour before the next round go now, so that none is kept any longer.
        expire = partial(held_uploads.remove_one_expired, by=now + _ROUND_SECONDS)
        if await store.write(NO_SERVER, expire):
            await store.purge(expire)
        if await store.read(NO_SERVER, catalog.has_discarded_games):
            await store.purge(catalog.sweep_some)
        await store.wipe_if_quiet(_QUIET_SECONDS)

    async def _compare_servers(self, now: int) -> list[int]:
        """Catch up on what happened while the bot was offline. Returns the servers whose time is up."""
        bot = self._bot
        known = await self._store.read(NO_SERVER, departures.known_servers)
        present = {guild.id for guild in bot.guilds}
        absent = [id_ for id_ in known.keys() - present if (id_ >> 22) % (bot.shard_count or 1) in bot.shards]
        await self._in_parts(departures.joined, [id_ for id_ in present if known.get(id_, 0) is not None])
        await self._in_parts(partial(departures.left, now=now), [id_ for id_ in absent if known[id_] is None])
        return [id_ for id_ in absent if (known[id_] or now) <= now - departures.KEPT_SECONDS]

    async def _in_parts(self, write: Callable[..., None], items: Iterable[object]) -> None:
        listed = list(items)
        for start in range(0, len(listed), _SERVERS_AT_ONCE):
            part = listed[start : start + _SERVERS_AT_ONCE]
            await self._store.write(NO_SERVER, lambda tx, part=part: write(tx, part))  # type: ignore[misc]

    async def _note_deleted(self, server: int, channel: int) -> None:
        self._deleted_channels.add(channel)
        if await self._note(
            server, partial(departures.channel_deleted, channel=channel, now=int(time.time()))
        ):
            self._deleted_channels.discard(channel)

    async def _note(self, server: int, write: Callable[[Tx], None]) -> bool:
        try:
            await self._store.write(server, write)
        except Unavailable:
            return False
        return True
