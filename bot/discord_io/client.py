"""The Discord client: its cogs and its buttons."""

import asyncio
import logging
from typing import Any

import discord
from discord import InteractionType, app_commands
from discord.ext import commands

from bot.discord_io.buttons import ButtonRouter
from bot.discord_io.dispatch import Handler, dispatch
from bot.discord_io.housekeeping import Housekeeping
from bot.discord_io.interactions import Interaction
from bot.discord_io.rendering import NO_PINGS
from bot.discord_io.reply import Reply
from bot.discord_io.request import Request
from bot.discord_io.services import Services
from bot.discord_io.slash import make_cogs, prepared
from bot.discord_io.syncing import sync_commands
from bot.engine.rulebooks import store_defaults
from bot.store.store import NO_SERVER
from rules.errors import Refusal

log = logging.getLogger(__name__)

# Replies need no permission. These are for the public card of a command that was answered privately.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
ANSWERING = "tenfoot-dispatch"  # the name of a task that answers an interaction
_PRESSES = (InteractionType.component, InteractionType.modal_submit)


class Tree(app_commands.CommandTree["Tenfoot"]):
    async def on_error(self, interaction: Any, error: app_commands.AppCommandError) -> None:
        """Refuse privately a command that discord.py rejects before its cog runs. Log any other error."""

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
            max_ratelimit_timeout=30,
            **shards,
        )
        self.services = services
        self.buttons = ButtonRouter()
        self._answering: set[asyncio.Task[None]] = set()  # the loop holds its tasks only weakly
        self._syncing: asyncio.Task[None] | None = None
        self._connection.parsers["INTERACTION_CREATE"] = self._route
        self._connection.parsers["READY"] = self._begin_session

    async def setup_hook(self) -> None:
        for cog in make_cogs(self.services.registry):
            if self.services.offers(type(cog)):
                await self.add_cog(cog)
            else:
                top_level = [cog.app_command] if cog.app_command else cog.get_app_commands()
                self.services.switched_off.update(each.name for each in top_level)
            self.buttons.add_cog(cog)
        await self.services.store.write(NO_SERVER, store_defaults)
        await self.add_cog(Housekeeping(self, self.services.store, self.services.registry.catalog))
        if self.shard_ids is None or 0 in self.shard_ids:  # of several processes, only one does it
            self._syncing = asyncio.create_task(sync_commands(self, self.services.store))
            if (await asyncio.wait([self._syncing], timeout=self.services.deadlines.command_sync))[0]:
                self._syncing.result()

    def _answer(self, interaction: Interaction, handler: Handler, private: bool) -> None:
        task = asyncio.create_task(
            dispatch(self.services, interaction, handler, private=private), name=ANSWERING, eager_start=True
        )
        self._answering.add(task)
        task.add_done_callback(self._answered)

    def _answered(self, task: asyncio.Task[None]) -> None:
        self._answering.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("An interaction failed", exc_info=error)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Tell listeners of an event, apart from the one that comes with every gateway message."""
        if event != "socket_event_type":
            super().dispatch(event, *args, **kwargs)

    def _begin_session(self, event: Any) -> None:
        """Forget the servers that removed the bot while this shard was cut off. discord.py keeps them."""
        listed = {int(guild["id"]) for guild in event["guilds"]}
        for guild in self.guilds:
            if guild.shard_id == event["shard"][0] and guild.id not in listed:
                self._connection.parse_guild_delete({"id": guild.id})
        self._connection.parse_ready(event)

    def _route(self, event: Any) -> None:
        """Send our own commands, buttons and forms to their handlers, and leave the rest to discord.py."""
        interaction: Any = Interaction(data=event, state=self._connection)
        kind, data = interaction.type, event["data"]
        if kind is InteractionType.application_command and (command := prepared(self.tree, data)):
            self._answer(interaction, *command)
        elif kind in _PRESSES and (handler := self.buttons.handler_for(data["custom_id"])):
            self._answer(interaction, handler, interaction.message is None)
        elif kind in _PRESSES:
            self._connection.parse_interaction_create(event)
        else:
            self.tree._from_interaction(interaction)
