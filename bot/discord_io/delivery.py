"""Getting a reply's cards to the people who should see them, and knowing which the channel has seen.

A result is shown once, in one call to Discord, and a card that is refused never costs another.
"""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from secrets import token_hex

import discord

from bot.discord_io import rendering
from bot.discord_io.first_message import Sent
from bot.discord_io.interactions import Interaction
from bot.discord_io.reply import Reply, SharedCard
from bot.discord_io.responder import Responder
from bot.discord_io.sending import (
    SEND_FAILURES,
    attempt,
    describe,
    is_automod,
    is_refusal_of_the_card,
)
from bot.discord_io.services import Services
from bot.engine.cards import notices
from bot.engine.cards.card import Button, Card
from bot.engine.cards.text import stacked
from bot.engine.context import Caller
from bot.store.live_cards import Posted

log = logging.getLogger(__name__)

_POSTING = discord.Permissions(view_channel=True, embed_links=True)


class Delivery:
    def __init__(self, interaction: Interaction, caller: Caller, services: Services, private: bool) -> None:
        self.responder = Responder(interaction, private, services.deadlines)
        self._interaction = interaction
        self._caller = caller
        self._services = services
        self._settled: list[Card] = []
        self.live_cards: list[tuple[Card, Posted]] = []

    def has_settled(self, card: Card | None) -> bool:
        """Whether the channel has seen a public card, or never can."""
        return any(card is each for each in self._settled)

    async def send(self, reply: Reply, late: list[Card]) -> None:
        await self._send_reply(reply, late)
        if reply.extra_cards:
            await self._send_extra_cards(reply)

    async def _send_extra_cards(self, reply: Reply) -> None:
        """Send the cards that follow the reply, and stop the public ones at the first that does not arrive.

        They go as the bot's own messages if possible, since follow-ups have no nonce and may be only five.
        """
        is_seen = reply.public is None or self.has_settled(reply.public)
        for card in reply.extra_cards:
            if card.secret:
                await self._privately(card)
            elif is_seen and (card.elsewhere or self._may_send()):
                if not (is_seen := await self._sent_to(card.elsewhere or self._caller.channel, card)):
                    text = "I could not send every card. The rest are posted when you next use Tenfoot there."
                    await self._privately(notices.done("📬 Recorded, but not posted", text))
            elif is_seen:
                is_seen = await self._publicly(card)

    async def _send_reply(self, reply: Reply, late: list[Card]) -> None:
        responder = self.responder
        if any(card and card.secret for card in (reply.public, reply.shared and reply.shared.card, *late)):
            raise AssertionError("a secret card was about to be posted")
        if reply.shared:
            await self._replace_shared(reply.shared)
        await responder.begin()
        if reply.public and reply.public.elsewhere:
            try:
                await self._send_reply(replace(reply, public=None), late)
            finally:
                await self._send_elsewhere(reply.public, reply.public.elsewhere)
            return
        if reply.form:
            if await responder.open_form(reply.form):
                return
            reply = Reply(private=notices.trouble("That was too slow to open its form. Press it again."))
        if reply.update:
            await _or_its_stand_in(reply.update, responder.update)
        if responder.is_command and (reply.private or (responder.private and late)):
            await self._send_apart(reply, late)
            return
        if reply.private:
            await self._privately(reply.private)
        if reply.public and not await self._with_late_cards(reply.public, late):
            await self._privately(notices.forced_private())
            return
        for card in late:
            if not (self.has_settled(card) or await self._publicly(card)):
                return

    async def _replace_shared(self, shared: SharedCard) -> None:
        """Edit the pressed public card in its turn. The responder may still defer during that wait."""
        assert self._interaction.message
        async with self._services.shared_cards.turn_to_edit(self._interaction.message.id, shared) as newest:
            await self.responder.begin()
            await _or_its_stand_in(newest, self.responder.update)
        self._settled.append(shared.card)

    async def _with_late_cards(self, card: Card, late: list[Card]) -> bool:
        """Post a card, with any late ones that fit its message. Returns False if Discord made it private.

        Discord may do that where the bot is a user's app, so there the card goes alone.
        """
        if (
            late
            and not (card.live or self._interaction.is_users_app)
            and (sharing := _fitting_with(card, late))
        ):
            try:
                await self.responder.answer([*sharing, card], private=False)
            except discord.HTTPException as error:
                if not is_refusal_of_the_card(error):
                    raise
            else:
                self._settled += [*sharing, card]
                return True
        return await self._publicly(card)

    async def _publicly(self, card: Card) -> bool:
        """Post a card as an answer. Returns False if Discord made it private."""

        async def answer(shown: Card) -> bool:
            sent = await self.responder.answer([shown], private=False)
            self._note_if_live(shown, self._caller.channel, sent)
            return not sent.private

        return await self._settle(card, answer)

    async def _privately(self, card: Card) -> None:
        await _or_its_stand_in(card, lambda shown: self.responder.answer([shown], private=True))

    def _note_if_live(self, card: Card, channel: int, sent: Sent) -> None:
        """Remember a live card's message, unless the bot could not edit it later, as a user's app can't."""
        if card.live and sent.id and not (sent.private or self._interaction.is_users_app):
            self.live_cards.append((card, Posted(channel, sent.id)))

    async def _settle(self, card: Card, post: Callable[[Card], Awaitable[bool | None]]) -> bool:
        try:
            is_seen = await _or_its_stand_in(card, post) is not False
        except discord.HTTPException as error:
            if is_refusal_of_the_card(error):  # even its stand-in, so trying again is no use
                self._settled.append(card)
            raise
        if is_seen:
            self._settled.append(card)
        return is_seen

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
        await self._privately(private)
        if not may_send:
            return
        channel = self._caller.channel
        for card in late:
            if not await self._sent_to(channel, card):
                break
        if reply.public and not await self._sent_to(channel, reply.public):
            offer = notices.done("📬 Recorded, but not posted", "I could not send its public card.")
            offer.rows = [post]
            await self._privately(offer)

    async def _send_elsewhere(self, card: Card, channel: int) -> None:
        if not await self._sent_to(channel, card):
            text = f"I could not send it to <#{channel}>. A result is posted when you next use Tenfoot there."
            await self._privately(notices.done("📬 Recorded, but not posted", text))

    async def _sent_to(self, channel: int, card: Card) -> bool:
        try:
            async with self._services.turn_in_channel(self._caller.server, channel):
                return await self._settle(card, partial(self.post, channel))
        except SEND_FAILURES as error:
            log.warning("Could not send a card to channel %s: %s", channel, describe(error))
            return False

    async def post(self, channel: int, card: Card) -> None:
        """Send a card as the bot's own message. Every try has the same nonce, so Discord shows it once."""
        send, nonce = self._interaction.client.get_partial_messageable(channel).send, token_hex(10)
        sent = await attempt(
            lambda: send(**self.responder.message([card]), nonce=nonce), self._services.deadlines.channel_call
        )
        self._note_if_live(card, channel, Sent.of(sent))

    def _may_send(self) -> bool:
        interaction = self._interaction
        if interaction.is_users_app:
            return interaction.context.dm_channel
        if interaction.guild_id is None:
            return not interaction.context.private_channel
        allowed = interaction.app_permissions
        in_thread = isinstance(interaction.channel, discord.Thread)
        return allowed >= _POSTING and (
            allowed.send_messages_in_threads if in_thread else allowed.send_messages
        )


async def _or_its_stand_in[T](card: Card, send: Callable[[Card], Awaitable[T]]) -> T:
    try:
        return await send(card)
    except discord.HTTPException as error:
        if not is_refusal_of_the_card(error):
            raise
        log.warning("Discord refused a card: %s", describe(error))
        return await send(notices.stand_in(card, by_automod=is_automod(error)))


def _fitting_with(card: Card, late: list[Card]) -> list[Card]:
    """Pick the first few late cards that can share this card's message and lose nothing by it."""
    fitting: list[Card] = []
    for each in late:
        length = sum(len(rendering.embed_of(shown)) for shown in (*fitting, each, card))
        loses_buttons = each.rows != card.rows and any(button.essential for button in each.buttons)
        if length > rendering.MAX_EMBED_LENGTH or each.file or each.ping or loses_buttons:
            break
        fitting.append(each)
    return fitting
