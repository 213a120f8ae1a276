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

from bot.cogs import COGS
from bot.desk.declaring import buttons_of, handler_for
from bot.desk.delivery import Reply
from bot.desk.serving import serve
from bot.desk.turn import Services, Turn
from bot.desk.wire import NOBODY
from bot.store import synced
from bot.store.database import Unavailable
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
        """What discord.py turns down before a cog is reached takes the same path as any other error."""

        async def fail(turn: Turn) -> Reply:
            raise Refusal("That command is out of date or lacks an option. Reload Discord and type it again.")

        if isinstance(error, app_commands.CommandInvokeError):
            log.error("Interaction %s failed", interaction.id, exc_info=error)
        else:
            await serve(self.client.services, interaction, fail, private=True)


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
            allowed_mentions=NOBODY,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            max_messages=None,
            **shards,
        )
        self.services = services
        self.buttons: dict[str, Any] = {}
        self._chores: set[asyncio.Task[None]] = set()

    async def load_cogs(self) -> None:
        for kind in COGS:
            cog = kind()
            await self.add_cog(cog)
            self.buttons |= buttons_of(cog)

    async def setup_hook(self) -> None:
        await self.load_cogs()
        if self.shard_ids is None or 0 in self.shard_ids:  # of several processes, only one does these
            await self._sync()
            self._chores.add(asyncio.create_task(self._sweep()))

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Commands reach the tree by another road, so they need no task for `on_interaction`."""
        if event != "interaction" or args[0].type in _PRESSES:
            super().dispatch(event, *args, **kwargs)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        await serve(self.services, interaction, handler_for(self.buttons, data["custom_id"]), private=False)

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
        await store.write(0, lambda tx: synced.remember(tx, application, digest))
        log.info("Synced %d commands", len(ours))

    async def _sweep(self) -> None:
        """Finish any deletion that a stop cut short."""
        with suppress(Unavailable):
            await self.services.store.sweep()
