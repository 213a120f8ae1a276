"""One interaction, as a cog sees it."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import partial
from typing import Any, Concatenate

import discord
from discord.utils import time_snowflake

from bot.discord_io import mentions, modals, rendering
from bot.discord_io.delivery import Delivery
from bot.discord_io.interactions import Interaction
from bot.discord_io.reply import Reply
from bot.discord_io.services import Services
from bot.engine.actions import run_action
from bot.engine.calculations import Calculation
from bot.engine.cards.card import Card
from bot.engine.cards.panels import PANEL, panel_card
from bot.engine.context import Caller, GameContext
from bot.engine.features import load_registry
from bot.engine.loader import EntryLoader
from bot.engine.options import Options
from bot.engine.outbox import Outgoing, Post
from bot.engine.panels import Panel
from bot.store.database import Database, Unavailable
from bot.store.sql import Tx
from bot.store.store import reader_of
from rules.errors import Refusal

_MAX_FILE_BYTES = 10 << 20
_LONG_READ_SECONDS = 300
_CALCULATION_SECONDS = 5


class Repeated(Exception):
    """Raised when Discord sends again an interaction that is in the log already."""


class Request:
    def __init__(self, services: Services, interaction: Interaction, caller: Caller, private: bool) -> None:
        self.services = services
        self.interaction = interaction
        self.caller = caller
        self.delivery = Delivery(interaction, caller, services, private)
        self.outbox: list[Outgoing] = []  # from every action that has run
        self.late: list[Post] = []  # the caller's earlier results that never arrived
        self.chosen: dict[str, object] = {}  # the answer to a question, by option
        # The entries that the pressed card is about: each one's game, if that is known, and its number.
        self.named_entries: list[tuple[int | None, int]] = []
        self._first_action = True

    def write[**P, T](
        self, action: Callable[Concatenate[GameContext, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """Run an action wholly or not at all. The result comes once it is on disk."""

        def play(context: GameContext) -> T:
            context.note_play()
            return action(context, *args, **kwargs)

        return self.services.store.write(self.caller.server, self._job(play))

    def read[**P, T](
        self, action: Callable[Concatenate[GameContext, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """Run an action that does not write."""
        return self.services.store.read(
            self.caller.server, self._job(lambda context: action(context, *args, **kwargs))
        )

    async def rule[**P](
        self, ruling: Callable[Concatenate[GameContext, P], Panel], /, *args: P.args, **kwargs: P.kwargs
    ) -> Reply:
        """Make a ruling, and replace the pressed panel with a fresh one."""
        panel = panel_card(await self.write(ruling, *args, **kwargs))
        if channel := self.posts_elsewhere:
            panel.quote = f"{panel.quote} This ruling goes to the players, in <#{channel}>.".strip()
        return Reply(update=panel)

    async def in_worker[**P, T](
        self, seconds: float, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a function in another process, for up to `seconds`."""
        caller = self.caller
        return await self.services.workers.run(
            caller.server, caller.user, seconds, partial(job, *args, **kwargs)
        )

    async def calculate[**P, T](
        self,
        action: Callable[Concatenate[GameContext, P], Calculation[T]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Run an action that does not write, and then the calculation that it hands back."""
        calculation = await self.read(action, *args, **kwargs)
        if calculation.is_light:
            return calculation.job()
        return await self.in_worker(_CALCULATION_SECONDS, calculation.job)

    async def read_in_worker[T](self, work: Callable[[EntryLoader], T]) -> T:
        """Read through any number of entries without holding anybody up."""
        services = self.services
        return await self.in_worker(
            _LONG_READ_SECONDS, _read_alone, services.store.database.url, services.registry.packages, work
        )

    async def look_at_game(self) -> None:
        """Read the game's settings and any late results, if no action has. The reply can do without them."""
        if self._first_action:
            with suppress(Unavailable, Refusal, Repeated, TimeoutError):
                await asyncio.wait_for(self.read(lambda context: None), self.services.deadlines.optional_read)

    @property
    def posts_elsewhere(self) -> int | None:
        """The channel that the first entry goes to, if that is not the caller's."""
        return next((each.entry.elsewhere for each in self.outbox if isinstance(each, Post)), None)

    @property
    def file_limit(self) -> int:
        """The size of the largest file that a reply may have, in bytes, leaving room for the card."""
        return min(self.interaction.filesize_limit, _MAX_FILE_BYTES) - 16_384

    @property
    def from_form(self) -> bool:
        return self.interaction.type is discord.InteractionType.modal_submit

    @property
    def picked(self) -> str:
        """The value chosen from a menu."""
        data: Any = self.interaction.data
        return str(data["values"][0])

    @property
    def custom_id(self) -> str:
        data: Any = self.interaction.data
        return str(data["custom_id"])

    @property
    def pressed_card(self) -> Card:
        assert self.interaction.message
        return rendering.card_of(self.interaction.message)

    @property
    def pressed_a_public_card(self) -> bool:
        return (message := self.interaction.message) is not None and not message.flags.ephemeral

    @property
    def pressed_a_panel(self) -> bool:
        """Whether the pressed card is a Referee panel. A public card's author proves nothing."""
        message = self.interaction.message
        return message is not None and message.flags.ephemeral and self.pressed_card.author == PANEL

    @property
    def given(self) -> dict[str, object]:
        """The answer to a question and what was typed into a form, if this is either."""
        return self.chosen | (self.with_names(modals.answers_of(self.interaction)) if self.from_form else {})

    def answers[SomeOptions: Options](self, options: type[SomeOptions], **from_id: object) -> SomeOptions:
        """Check what was `given`, together with the values in the button's id."""
        return options.read(from_id | self.given)

    def with_names(self, values: Mapping[str, object]) -> dict[str, object]:
        return {
            name: mentions.with_names(value, self.interaction) if isinstance(value, str) else value
            for name, value in values.items()
            if value is not None
        }

    def _job[T](self, action: Callable[[GameContext], T]) -> Callable[[Tx], T]:
        first, self._first_action = self._first_action, False
        services, own, sent_so_far = self.services, self.caller.interaction, len(self.outbox)

        def job(tx: Tx) -> T:
            del self.outbox[sent_so_far:]  # the store may run a job a second time
            context = GameContext(tx, services.registry, self.caller, services.dice, services.upload_limit)
            if first and context.repeated:
                self.late = context.undelivered(lambda interaction: interaction == own)
                raise Repeated
            if first:
                self.late = context.undelivered(services.deliveries.is_due)
            self.delivery.responder.repeat_as_text = context.game.repeat_as_text
            if first and self.named_entries and (card := self.interaction.message):
                numbers = [number for game, number in self.named_entries if game in (None, context.game.id)]
                context.require_not_lost(numbers, _last_drawn(card))
            result = run_action(context, action)
            self.delivery.responder.repeat_as_text = context.game.repeat_as_text
            self.outbox += context.outbox
            return result

        return job


def _last_drawn(message: discord.Message) -> int:
    """Return the time of a message's last change, as an id. An edit of its buttons alone does not count."""
    return max(message.id, time_snowflake(message.edited_at, high=True)) if message.edited_at else message.id


def _read_alone[T](url: str, features: tuple[str, ...], work: Callable[[EntryLoader], T]) -> T:
    with closing(reader_of(Database(url))) as connection:
        result: T = connection.run_one(lambda tx: work(EntryLoader(tx, load_registry(features))))
        return result
