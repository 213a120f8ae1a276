"""An interaction's first message.

`send_message` has Discord send the message back, and builds a model of it. docs/speed.md has the cost.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import aiohttp
import discord
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import async_context, interaction_message_response_params
from yarl import URL

from bot.discord_io import rendering
from bot.discord_io.interactions import Interaction
from bot.engine.cards.card import Card

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_NO_TIMEOUT = aiohttp.ClientTimeout()  # `attempt` has the deadline
_MESSAGE = discord.InteractionResponseType.channel_message.value


class Sent(NamedTuple):
    private: bool  # Discord may make it so against our wish
    id: int | None

    @classmethod
    def of(cls, message: discord.Message) -> Sent:
        return cls(message.flags.ephemeral, message.id)


class _LeanSession(NamedTuple):
    """Spares aiohttp work that is done already: quoting the address, and timing the call."""

    session: aiohttp.ClientSession

    def request(self, method: str, url: str, *, data: Any, **options: Any) -> Any:
        body = data.encode() if isinstance(data, str) else data
        return self.session.request(method, URL(url, encoded=True), data=body, timeout=_NO_TIMEOUT, **options)


def may_be_forced(interaction: Interaction, *, private: bool) -> bool:
    """Whether only Discord can say if the message is private."""
    return not private and interaction.is_users_app


async def send_first(
    interaction: Interaction, cards: Sequence[Card], *, private: bool, as_text: bool
) -> Sent:
    """Answer an interaction. Discord is asked about the message only if we need its id or its privacy."""
    message, files = rendering.json_of(cards, as_text=as_text)
    if files:
        arguments = rendering.message_of(cards, as_text=as_text)
        flags = discord.MessageFlags(ephemeral=private)
        body = interaction_message_response_params(type=_MESSAGE, flags=flags, **arguments)
    else:
        if private:
            message["flags"] = discord.MessageFlags.ephemeral.flag
        body = MultipartParameters({"type": _MESSAGE, "data": message}, None, None)
    must_ask = (cards[-1].live is not None and not private) or may_be_forced(interaction, private=private)
    sent = await async_context.get().request(
        Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token),
        cast(Any, _LeanSession(interaction._session)),
        payload=body.payload,
        multipart=body.multipart,
        files=body.files,
        params={"with_response": "1"} if must_ask else None,
    )
    if not must_ask:
        return Sent(private, None)
    told = sent["interaction"]
    return Sent(
        bool(told.get("response_message_ephemeral")), int(told.get("response_message_id") or 0) or None
    )
