"""Getting a reply to Discord: in time, publicly or privately, and in one call for each message."""

import asyncio
import logging
from dataclasses import replace
from typing import Any

import aiohttp
import discord

from bot.discord_io import modals, rendering
from bot.discord_io.reply import Reply
from bot.engine.cards import notices
from bot.engine.cards.card import Button, Card
from bot.engine.cards.text import stacked

log = logging.getLogger(__name__)

SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
DEFER_AFTER = 1.5  # seconds of the 3 that Discord allows
_POSTING = discord.Permissions(view_channel=True, embed_links=True)


class Delivery:
    """Sends one interaction's messages."""

    def __init__(self, interaction: discord.Interaction, private: bool) -> None:
        self.posted = False  # the reply's public card has reached the channel
        self.late_posted = 0  # and so have this many of the late cards, from the first
        self.repeat_as_text = False  # the game's setting, once it is known
        self._interaction = interaction
        self._private = private
        self._is_command = interaction.message is None  # or the form that a command opened
        self._placeholder = False  # a "thinking" message is waiting to be replaced
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self.defer)

    def defer(self) -> None:
        """Tell Discord that the answer will be slow."""
        if self._deferring is None:
            self._deferring = asyncio.create_task(self._defer())

    async def send(self, reply: Reply, late: list[Card]) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        if any(card and card.secret for card in (reply.public, *late)):
            raise AssertionError("a secret card was about to be posted")
        if reply.public and reply.public.elsewhere:
            await self.send(replace(reply, public=None), late)
            await self._send_elsewhere(reply.public, reply.public.elsewhere)
            return
        if reply.form and not self._deferring:
            await self._interaction.response.send_modal(modals.modal_of(reply.form))
            return
        if reply.form:
            reply = Reply(private=notices.trouble("That was too slow to open its form. Press it again."))
        if reply.update:
            await self._update(reply.update)
        if self._is_command and (reply.private or (self._private and late)):
            await self._send_apart(reply, late)
            return
        if reply.private:
            await self._answer([reply.private], private=True)
        if reply.public:
            sharing = _fitting_with(reply.public, late)
            await self._answer([*sharing, reply.public], private=False)
            self.posted, self.late_posted = True, len(sharing)
        for card in late[self.late_posted :]:
            await self._answer([card], private=False)
            self.late_posted += 1

    async def _send_apart(self, reply: Reply, late: list[Card]) -> None:
        """Answer privately, and send the public cards as the bot's own messages.

        Anybody can read the options of a command that is answered publicly.
        """
        private = reply.private or notices.done("That was recorded already")
        post = [Button("Post", reply.post_id, "primary")]
        may_send = self._may_send()
        if reply.public and not may_send:
            private.rows.append(post)
            private.text = stacked(private.text, "*I may not send messages here, so press Post.*")
        await self._answer([private], private=True)
        if not may_send:
            return
        channel = self._interaction.client.get_partial_messageable(self._interaction.channel_id or 0)
        try:
            for card in late:
                await channel.send(**self._message([card]))
                self.late_posted += 1
            if reply.public:
                await channel.send(**self._message([reply.public]))
                self.posted = True
        except SEND_FAILURES:
            if not reply.public:
                raise
            offer = notices.done("📬 Recorded, but not posted", "I could not send its public card.")
            offer.rows = [post]
            await self._answer([offer], private=True)

    async def _send_elsewhere(self, card: Card, channel: int) -> None:
        try:
            await self._interaction.client.get_partial_messageable(channel).send(**self._message([card]))
            self.posted = True
        except SEND_FAILURES:
            text = f"I could not send it to <#{channel}>. It will be posted when you next use Tenfoot there."
            await self._answer([notices.done("📬 Recorded, but not posted", text)], private=True)

    def _message(self, cards: list[Card], *, editing: bool = False) -> dict[str, Any]:
        return rendering.message_of(cards, as_text=self.repeat_as_text, editing=editing)

    def _may_send(self) -> bool:
        interaction = self._interaction
        if interaction.is_user_integration() and not interaction.is_guild_integration():
            return interaction.context.dm_channel
        if interaction.guild_id is None:
            return not interaction.context.private_channel
        allowed = interaction.app_permissions
        in_thread = isinstance(interaction.channel, discord.Thread)
        return allowed >= _POSTING and (
            allowed.send_messages_in_threads if in_thread else allowed.send_messages
        )

    async def _defer(self) -> None:
        try:
            await self._interaction.response.defer(ephemeral=self._private, thinking=self._is_command)
            self._placeholder = self._is_command
        except SEND_FAILURES as error:
            log.warning("Could not defer interaction %s: %s", self._interaction.id, describe(error))

    async def _update(self, card: Card) -> None:
        message = self._message([card], editing=True)
        if self._interaction.response.is_done():
            await self._interaction.edit_original_response(**message)
        else:
            await self._interaction.response.edit_message(**message)

    async def _answer(self, cards: list[Card], *, private: bool) -> None:
        interaction = self._interaction
        if not interaction.response.is_done():
            await interaction.response.send_message(**self._message(cards), ephemeral=private)
            return
        placeholder, self._placeholder = self._placeholder, False
        if placeholder and private == self._private:
            await interaction.edit_original_response(**self._message(cards, editing=True))
            if cards[-1].ping:  # an edit notifies nobody
                await interaction.followup.send(**rendering.ping_of(cards[-1]))
            return
        if placeholder:
            # Discord would put the next message in the placeholder, and ignore whether it is private.
            await interaction.delete_original_response()
        await interaction.followup.send(**self._message(cards), ephemeral=private)


def describe(error: BaseException) -> str:
    """For the log. It leaves out the URL, which holds the interaction's token."""
    return (
        f"HTTP {error.status}, code {error.code}"
        if isinstance(error, discord.HTTPException)
        else type(error).__name__
    )


def _fitting_with(card: Card, late: list[Card]) -> list[Card]:
    """The first few late cards, as long as they can share this card's message and lose nothing by it."""
    fitting: list[Card] = []
    for each in late:
        length = sum(len(rendering.embed_of(shown)) for shown in (*fitting, each, card))
        loses_buttons = each.rows != card.rows and any(button.essential for button in each.buttons)
        if length > rendering.MAX_EMBED_LENGTH or each.file or each.ping or loses_buttons:
            break
        fitting.append(each)
    return fitting
