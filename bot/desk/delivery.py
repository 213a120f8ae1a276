"""Getting a reply to Discord: in time, to the right eyes, and in one call for each message."""

import asyncio
import logging
from dataclasses import dataclass

import aiohttp
import discord

from bot.cards import entries, notes
from bot.cards.card import Button, Card, Form, press
from bot.cards.text import stacked
from bot.desk import wire
from bot.play.notices import Notice, Told

log = logging.getLogger(__name__)

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
DEFER_AFTER = 1.5  # seconds of the 3 that Discord allows
_POSTING = discord.Permissions(view_channel=True, embed_links=True)


@dataclass(slots=True)
class Reply:
    public: Card | None = None
    private: Card | None = None
    update: Card | None = None  # replaces the private card whose button was pressed
    form: Form | None = None
    post: str = ""  # the id of a Post button, in case the bot may not send `public` by itself


def telling(told: Told, *, privately: bool = False) -> Reply:
    """The public card, and with `privately` the secret one for whoever made it."""
    notice = told.notice
    if not (privately and told.secret):
        return Reply(entries.announce(notice))
    return Reply(
        entries.announce(notice), entries.confide(told.secret), post=press("post", notice.game, notice.number)
    )


def late_card(notice: Notice) -> Card:
    card = entries.announce(notice)
    card.author = f"Delivered late · {card.author}"
    return card


class Delivery:
    """One interaction's line back to Discord."""

    def __init__(self, interaction: discord.Interaction, private: bool) -> None:
        self.posted = False  # the reply's public card has reached the channel
        self.late_posted = 0  # and so have this many of the late cards, from the first
        self._interaction = interaction
        self._private = private
        self._is_command = interaction.type is discord.InteractionType.application_command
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
        if reply.form and not self._deferring:
            await self._interaction.response.send_modal(wire.modal_of(reply.form))
            return
        if reply.form:
            reply = Reply(private=notes.trouble("That was too slow to open its form. Press it again."))
        if reply.update:
            await self._update(reply.update)
        if self._is_command and (reply.private or (self._private and late)):
            await self._send_apart(reply, late)
            return
        if reply.private:
            await self._answer([reply.private], private=True)
        if reply.public:
            riding = _riders(late, reply.public)
            await self._answer([*riding, reply.public], private=False)
            self.posted, self.late_posted = True, len(riding)
        for card in late[self.late_posted :]:
            await self._answer([card], private=False)
            self.late_posted += 1

    async def _send_apart(self, reply: Reply, late: list[Card]) -> None:
        """Anybody can read the options of a command that is answered publicly, so post as the bot."""
        private = reply.private or notes.done("That was recorded already")
        post = [Button("Post", reply.post, "primary")]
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
                await channel.send(**wire.message_of([card]))
                self.late_posted += 1
            if reply.public:
                await channel.send(**wire.message_of([reply.public]))
                self.posted = True
        except FAILURES:
            if not reply.public:
                raise
            offer = notes.done("📬 Recorded, but not posted", "I could not send its public card.")
            offer.rows = [post]
            await self._answer([offer], private=True)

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
            await self._interaction.response.defer(ephemeral=self._private)
            self._placeholder = self._is_command
        except FAILURES as error:
            log.warning("Could not defer interaction %s: %s", self._interaction.id, describe(error))

    async def _update(self, card: Card) -> None:
        message = wire.message_of([card], editing=True)
        if self._interaction.response.is_done():
            await self._interaction.edit_original_response(**message)
        else:
            await self._interaction.response.edit_message(**message)

    async def _answer(self, cards: list[Card], *, private: bool) -> None:
        interaction = self._interaction
        if not interaction.response.is_done():
            await interaction.response.send_message(**wire.message_of(cards), ephemeral=private)
            return
        placeholder, self._placeholder = self._placeholder, False
        if placeholder and private == self._private:
            message = wire.message_of(cards, editing=True)
            ping = message.pop("content", None)
            await interaction.edit_original_response(**message)
            if ping:  # an edit notifies nobody
                await interaction.followup.send(**wire.ping_of(cards[-1]))
            return
        if placeholder:
            # It is public for good, and the next message would take its place whatever its own flag.
            await interaction.delete_original_response()
        await interaction.followup.send(**wire.message_of(cards), ephemeral=private)


def describe(error: BaseException) -> str:
    """Without the address, which holds the interaction's token."""
    return (
        f"HTTP {error.status}, code {error.code}"
        if isinstance(error, discord.HTTPException)
        else type(error).__name__
    )


def _riders(late: list[Card], card: Card) -> list[Card]:
    """The first few late cards, if they can share this card's message and lose nothing by it."""
    riding: list[Card] = []
    room = wire.MAX_EMBED_LENGTH - wire.size_of(wire.embed_of(card)) if late else 0
    for each in late:
        room -= wire.size_of(wire.embed_of(each))
        buttons = [
            b.id for row in each.rows if isinstance(row, list) for b in row if not b.id.startswith("again")
        ]
        if room < 0 or each.file or each.ping or (buttons and each.rows != card.rows):
            break
        riding.append(each)
    return riding
