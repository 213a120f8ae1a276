"""An interaction's first message.

`send_message` has Discord send the message back, and builds a model of it. docs/speed.md has the cost.
"""

from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.discord_io.callers import is_users_app

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_PRIVATE = discord.MessageFlags(ephemeral=True)
_PUBLIC: Any = discord.utils.MISSING


def may_be_forced(interaction: discord.Interaction, *, private: bool) -> bool:
    """Whether only Discord can say if the message is private."""
    return not private and is_users_app(interaction)


async def send_first(interaction: discord.Interaction, message: dict[str, Any], *, private: bool) -> bool:
    """Returns whether it is private, which Discord may make it against our wish."""
    client = interaction.client
    params = interaction_message_response_params(
        type=discord.InteractionResponseType.channel_message.value,
        flags=_PRIVATE if private else _PUBLIC,
        previous_allowed_mentions=client.allowed_mentions,
        **message,
    )
    must_ask = may_be_forced(interaction, private=private)
    sent = await async_context.get().request(
        Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token),
        interaction._session,
        payload=params.payload,
        multipart=params.multipart,
        files=params.files,
        params={"with_response": "1"} if must_ask else None,
    )
    return bool(sent["interaction"].get("response_message_ephemeral")) if must_ask else private
