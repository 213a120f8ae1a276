"""An interaction's first message, sent without building discord.py's model of it.

Nothing reads that model, and docs/speed.md has its cost.
"""

from typing import Any

import discord
from discord.webhook.async_ import async_context, interaction_message_response_params

_PRIVATE = discord.MessageFlags(ephemeral=True)
_PUBLIC: Any = discord.utils.MISSING


async def send_first(interaction: discord.Interaction, message: dict[str, Any], *, private: bool) -> bool:
    """Returns whether it is private, which Discord may make it against our wish."""
    client = interaction.client
    params = interaction_message_response_params(
        type=discord.InteractionResponseType.channel_message.value,
        flags=_PRIVATE if private else _PUBLIC,
        previous_allowed_mentions=client.allowed_mentions,
        **message,
    )
    sent = await async_context.get().create_interaction_response(
        interaction.id, interaction.token, session=interaction._session, params=params
    )
    return bool(sent["interaction"].get("response_message_ephemeral", private))
