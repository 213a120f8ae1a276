"""An interaction's first message.

`send_message` has Discord send the message back, and builds a model of it. docs/speed.md has the cost.
"""

from typing import Any, NamedTuple

import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.discord_io.callers import is_users_app

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_PRIVATE = discord.MessageFlags(ephemeral=True)
_PUBLIC: Any = discord.utils.MISSING


class Sent(NamedTuple):
    private: bool  # Discord may make it so against our wish
    id: int | None

    @classmethod
    def of(cls, message: discord.Message) -> Sent:
        return cls(message.flags.ephemeral, message.id)


def may_be_forced(interaction: discord.Interaction, *, private: bool) -> bool:
    """Whether only Discord can say if the message is private."""
    return not private and is_users_app(interaction)


async def send_first(
    interaction: discord.Interaction, message: dict[str, Any], *, private: bool, needs_id: bool
) -> Sent:
    client = interaction.client
    params = interaction_message_response_params(
        type=discord.InteractionResponseType.channel_message.value,
        flags=_PRIVATE if private else _PUBLIC,
        previous_allowed_mentions=client.allowed_mentions,
        **message,
    )
    must_ask = needs_id or may_be_forced(interaction, private=private)
    sent = await async_context.get().request(
        Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token),
        interaction._session,
        payload=params.payload,
        multipart=params.multipart,
        files=params.files,
        params={"with_response": "1"} if must_ask else None,
    )
    if not must_ask:
        return Sent(private, None)
    told = sent["interaction"]
    return Sent(
        bool(told.get("response_message_ephemeral")), int(told.get("response_message_id") or 0) or None
    )
