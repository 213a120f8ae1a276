"""Who sent an interaction, and from where."""

from typing import Any

import discord

from bot.engine.context import Caller

_KNOWN_TYPES = {each.value for each in discord.ChannelType}
_FORUMS = (discord.ChannelType.forum, discord.ChannelType.media)


def with_known_channel(event: Any) -> Any:
    """Give a channel of an unknown type a plain one, since discord.py would drop it and its id."""
    channel = event.get("channel") or {}
    if channel.get("type") not in _KNOWN_TYPES:
        plain = discord.ChannelType.text if "guild_id" in event else discord.ChannelType.private
        event["channel"] = {
            "id": channel.get("id") or event["channel_id"],
            "type": plain.value,
            "name": "",
            "position": 0,
        }
    return event


def caller_of(interaction: discord.Interaction) -> Caller:
    user, channel = interaction.user, interaction.channel
    assert channel, "with_known_channel sees to that"
    caller = Caller(interaction.id, user.id, user.display_name, channel.id, server_of(interaction))
    if interaction.guild_id is None:
        caller.manages_channels = interaction.context.dm_channel
        return caller
    caller.manages_channels = interaction.permissions.manage_channels
    if isinstance(channel, discord.Thread):
        caller.thread_of, parent = channel.parent_id, channel.parent
        if not channel.is_private() and (parent is None or parent.type not in _FORUMS):
            caller.parent, caller.parent_is_channel = channel.parent_id, parent is not None
        elif not channel.is_private():
            caller.forum = channel.parent_id
    return caller


def server_of(interaction: discord.Interaction) -> int:
    """Return the server's id. A DM counts as a server of its own, with its channel's id."""
    return interaction.guild_id or interaction.channel_id or 0


def is_users_app(interaction: discord.Interaction) -> bool:
    """Whether the bot is installed only to the person's account, where Discord may force a reply private."""
    return interaction.is_user_integration() and not interaction.is_guild_integration()
