"""The Discord client: its cogs, its buttons, and keeping Discord's copy of the commands current."""

import asyncio
import logging
from contextlib import suppress
from hashlib import sha256
from typing import Any

import discord
import orjson
from discord import app_commands
from discord.ext import commands

from bot.discord_io.buttons import ButtonRouter
from bot.discord_io.dispatch import dispatch
from bot.discord_io.rendering import NO_PINGS
from bot.discord_io.reply import Reply
from bot.discord_io.request import Request
from bot.discord_io.services import Services
from bot.discord_io.slash import make_cogs
from bot.store import games, synced
from bot.store.database import Unavailable
from bot.store.store import NO_SERVER
from rules.errors import Refusal

log = logging.getLogger(__name__)

# Replies need no permission. These are for the public card of a command that was answered privately.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True
)
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Tree(app_commands.CommandTree["Tenfoot"]):
    async def on_error(
        self, interaction: discord.Interaction["Tenfoot"], error: app_commands.AppCommandError
    ) -> None:
        """An option that discord.py rejects before the cog runs gets a private refusal like any other."""

        async def fail(request: Request) -> Reply:
            raise Refusal("That command is out of date or lacks an option. Reload Discord and type it again.")

        if isinstance(error, app_commands.CommandInvokeError):
            log.error("Interaction %s failed", interaction.id, exc_info=error)
        else:
            await dispatch(self.client.services, interaction, fail, private=True)


class Tenfoot(commands.AutoShardedBot):
    def __init__(
        self, services: Services, shard_count: int | None = None, shard_ids: list[int] | None = None
    ) -> None:
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=NO_PINGS,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            max_messages=None,
            **shards,
        )
        self.services = services
        self.buttons = ButtonRouter()
        self._sweeping: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        for cog in make_cogs(self.services.registry):
            await self.add_cog(cog)
            self.buttons.add_cog(cog)
        if self.shard_ids is None or 0 in self.shard_ids:  # of several processes, only one does these
            await self._sync()
            self._sweeping = asyncio.create_task(self._sweep())

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """discord.py dispatches slash commands and ordinary views itself, so only our ids are routed."""
        data: Any = interaction.data
        if interaction.type in _PRESSES and (handler := self.buttons.handler_for(data["custom_id"])):
            await dispatch(self.services, interaction, handler, private=interaction.message is None)

    async def _sync(self) -> None:
        """Only when the commands have changed, or Discord has lost them."""
        application, store = self.application_id or 0, self.services.store
        ours = self.tree.get_commands()
        digest = sha256(orjson.dumps([command.to_dict(self.tree) for command in ours])).hexdigest()
        if await store.read(lambda tx: synced.digest(tx, application)) == digest:
            theirs = await self.http.get_global_commands(application)
            if {command["name"] for command in theirs} == {command.name for command in ours}:
                return
        await self.tree.sync()
        await store.write(NO_SERVER, lambda tx: synced.remember(tx, application, digest))
        log.info("Synced %d commands", len(ours))

    async def _sweep(self) -> None:
        """Finish any deletion that a stop cut short."""
        store = self.services.store
        with suppress(Unavailable):
            if await store.read(games.any_discarded):
                await store.purge(self.services.registry.catalog.sweep_some)
