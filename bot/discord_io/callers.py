"""Who sent an interaction, and from where."""

import discord

from bot.engine.context import Caller

_FORUMS = (discord.ChannelType.forum, discord.ChannelType.media)


def caller_of(interaction: discord.Interaction) -> Caller:
    user, channel = interaction.user, interaction.channel
    channel_id = channel.id if channel else 0
    caller = Caller(
        interaction.id, user.id, user.display_name, channel_id, interaction.guild_id or channel_id
    )
    if interaction.guild_id is None:
        caller.manages_channels = interaction.context.dm_channel
        return caller
    caller.manages_channels = interaction.permissions.manage_channels
    if isinstance(channel, discord.Thread) and not channel.is_private():
        parent = channel.parent
        if parent is None or parent.type not in _FORUMS:
            caller.parent, caller.parent_is_channel = channel.parent_id, parent is not None
    return caller
