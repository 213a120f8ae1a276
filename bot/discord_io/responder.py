"""The messages that answer one interaction: the first in time, and each public or private as asked."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

import discord

from bot.discord_io import modals, rendering
from bot.discord_io.first_message import Sent, may_be_forced, send_first
from bot.discord_io.interactions import Interaction
from bot.discord_io.sending import ALREADY_ANSWERED, SEND_FAILURES, attempt, describe
from bot.engine.cards.card import Card
from bot.engine.forms import Form
from config.deadlines import Deadlines

log = logging.getLogger(__name__)


class Responder:
    def __init__(self, interaction: Interaction, private: bool, deadlines: Deadlines) -> None:
        """Start the timer that defers a slow answer: privately if `private`, which can't be changed later."""
        self.repeat_as_text = False  # the game's setting, once it is known
        self.is_repeat = False  # another process may have answered it
        self.is_command = interaction.message is None  # or the form that a command opened
        self.private = private
        self._interaction = interaction
        self._deadlines = deadlines
        self._answered = False
        self._placeholder = False  # a "thinking" message is waiting to be replaced
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(deadlines.defer, self.defer)

    def defer(self) -> None:
        """Tell Discord that the answer will be slow."""
        if self._deferring is None:
            self._deferring = asyncio.create_task(self._defer())

    async def begin(self) -> None:
        """Stop the timer once the answer is ready, and wait for any deferral that is on its way."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def open_form(self, form: Form) -> bool:
        """Open a form. Returns False if it is too late for that."""
        if not self._answered:
            await self._first(lambda: self._interaction.response.send_modal(modals.modal_of(form)))
        return not self._deferring

    async def update(self, card: Card) -> None:
        """Replace the card whose button was pressed."""
        interaction = self._interaction

        def edit() -> dict[str, Any]:
            had_a_file = interaction.message and interaction.message.attachments
            return ({"attachments": []} if had_a_file else {}) | self.message([card], editing=True)

        if self._answered:
            await self._attempt(lambda: interaction.edit_original_response(**edit()))
        else:
            await self._first(lambda: interaction.response.edit_message(**edit()))

    async def answer(self, cards: Sequence[Card], *, private: bool) -> Sent:
        interaction = self._interaction
        if not self._answered:
            return await self._answer_first(cards, private)
        if self._placeholder and private == self.private:
            try:
                edited = await self._attempt(
                    lambda: interaction.edit_original_response(**self.message(cards, editing=True))
                )
            except TimeoutError:
                edited = await self._as_shown()
            self._placeholder = False
            if cards[-1].ping and not edited.flags.ephemeral:  # an edit notifies nobody
                with suppress(*SEND_FAILURES):
                    await self._attempt(lambda: interaction.followup.send(**rendering.ping_of(cards[-1])))
            return Sent.of(edited)
        if self._placeholder:
            # Discord would put the next message in the placeholder, and ignore whether it is private.
            await self._attempt(interaction.delete_original_response)
            self._placeholder = False
        sent = await self._attempt(
            lambda: interaction.followup.send(**self.message(cards), ephemeral=private, wait=True)
        )
        return Sent.of(sent)

    def message(self, cards: Sequence[Card], *, editing: bool = False) -> dict[str, Any]:
        return rendering.message_of(cards, as_text=self.repeat_as_text, editing=editing)

    def _attempt[T](self, call: Callable[[], Awaitable[T]]) -> Awaitable[T]:
        return attempt(call, self._deadlines.discord_call)

    async def _answer_first(self, cards: Sequence[Card], private: bool) -> Sent:
        try:
            sent = await self._first(
                lambda: send_first(self._interaction, cards, private=private, as_text=self.repeat_as_text)
            )
        except TimeoutError:
            return Sent.of(await self._as_shown())
        if sent is None and may_be_forced(self._interaction, private=private):
            return Sent.of(await self._as_shown())
        return sent or Sent(private, None)

    async def _as_shown(self) -> discord.InteractionMessage:
        """Ask Discord for a message whose answer never came. Raises `TimeoutError` if it has none."""
        with suppress(*SEND_FAILURES):
            if (
                original := await attempt(self._interaction.original_response, self._deadlines.discord_lookup)
            ).embeds:
                self._answered = True
                return original
        raise TimeoutError

    async def _first[T](self, call: Callable[[], Awaitable[T]]) -> T | None:
        """Make the first response. Returns None if an earlier try of this call got through."""
        try:
            sent = await self._attempt(call)
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED or self.is_repeat:
                raise
            sent = None
        self._answered = True
        return sent

    async def _defer(self) -> None:
        """Defer the answer. If that fails, it may still have got through, so it counts as answered."""
        try:
            await self._first(
                lambda: self._interaction.response.defer(ephemeral=self.private, thinking=self.is_command)
            )
        except SEND_FAILURES as error:
            log.warning("Could not defer interaction %s: %s", self._interaction.id, describe(error))
        self._answered, self._placeholder = True, self.is_command
