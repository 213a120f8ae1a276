"""One interaction, as a cog sees it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.cards.card import Form
from bot.desk import jobs, wire
from bot.desk.delivery import Delivery, Reply
from bot.desk.door import Door
from bot.desk.workers import Workers
from bot.play.chance import SystemDice
from bot.play.notices import Notice
from bot.play.option import read_options
from bot.play.visit import Caller, Visit
from bot.store.database import Unavailable
from bot.store.sql import Tx
from bot.store.threads import Store
from rules.dice import Source
from rules.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")
_MAX_LATE = 3
_LARGEST_FILE = 10 << 20
_FORUMS = (discord.ChannelType.forum, discord.ChannelType.media)


@dataclass(frozen=True, slots=True)
class Services:
    """What every turn shares."""

    store: Store
    workers: Workers = field(default_factory=Workers)
    source: Source = field(default_factory=SystemDice)
    door: Door = field(default_factory=Door)


class Repeated(Refusal):
    """Discord sent again an interaction that is in the log already."""


def caller_of(interaction: discord.Interaction) -> Caller:
    user, channel = interaction.user, interaction.channel
    channel_id = channel.id if channel else 0
    caller = Caller(
        interaction.id, user.id, user.display_name, channel_id, interaction.guild_id or channel_id
    )
    if interaction.guild_id is None:
        caller.manages = interaction.context.dm_channel
        return caller
    caller.manages = interaction.permissions.manage_channels
    if isinstance(channel, discord.Thread) and not channel.is_private():
        parent = channel.parent
        if parent is None or parent.type not in _FORUMS:
            caller.parent, caller.parent_is_channel = channel.parent_id, parent is not None
    return caller


class Turn:
    def __init__(self, services: Services, interaction: discord.Interaction, private: bool) -> None:
        self.services = services
        self.interaction = interaction
        self.caller = caller_of(interaction)
        self.delivery = Delivery(interaction, private)
        self.late: list[tuple[int, Notice]] = []
        self.posts: int | None = None  # the interaction whose entry this one's public card delivers
        self._first = True

    def play(
        self, action: Callable[Concatenate[Visit, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """Run an action that writes, as one transaction."""
        return self.services.store.write(self.caller.server, self._visiting(action, args, kwargs))

    def look(
        self, action: Callable[Concatenate[Visit, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """Run an action that only reads."""
        return self.services.store.read(self._visiting(action, args, kwargs))

    async def pore(self, long: bool, work: Callable[..., T], *args: Any) -> T:
        """Read through many entries: in the worker if that is long, so that nobody else is held up."""
        store = self.services.store
        if not long:
            return await store.read(lambda tx: work(tx, *args))
        self.delivery.defer()
        return await self.services.workers.log.run(300, jobs.reading, store.database.url, work, *args)

    @property
    def file_limit(self) -> int:
        return min(self.interaction.filesize_limit, _LARGEST_FILE) - 16_384

    @property
    def answers(self) -> dict[str, Any] | None:
        """What was typed into a form, or None if a button was pressed."""
        data: Any = self.interaction.data
        return wire.answers_of(data["components"]) if "components" in data else None

    @property
    def chosen(self) -> int:
        """The value picked from a menu."""
        data: Any = self.interaction.data
        return int(data["values"][0])

    def filled(self, kind: type[T], **given: Any) -> T:
        return read_options(kind, {**given, **(self.answers or {})})

    def kept(self, stats: T) -> T | None:
        """The numbers from a form, if its box to keep them was ticked."""
        return stats if (self.answers or {}).get("keep") else None

    def ask(self, missing: Refusal, form: Form) -> Reply:
        """Ask in a form for what is missing. Discord lets no form answer another."""
        if self.answers is not None:
            raise missing
        return Reply(form=form)

    async def greet(self) -> None:
        """For a command that needs no database: collect any late results, if it is there."""
        with suppress(Unavailable):
            await self.look(lambda visit: None)

    def _visiting(self, action: Callable[..., T], args: Any, kwargs: Any) -> Callable[[Tx], T]:
        first, self._first = self._first, False

        def work(tx: Tx) -> T:
            services, own = self.services, self.caller.interaction
            visit = Visit(tx, self.caller, services.source)
            if first and visit.repeated:
                self.late = visit.undelivered(lambda interaction: interaction == own)
                raise Repeated
            if first:
                self.late = visit.undelivered(services.door.due)[:_MAX_LATE]
            last = visit.last
            result = action(visit, *args, **kwargs)
            if visit.last != last:
                self.posts = own
            return result

        return work
