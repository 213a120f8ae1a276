"""Who sent an interaction, and from where."""

import discord
from discord import ChannelType

from bot.discord_io.interactions import Interaction
from bot.engine.context import Caller

_PUBLIC_THREADS = (ChannelType.public_thread.value, ChannelType.news_thread.value)
_THREADS = (*_PUBLIC_THREADS, ChannelType.private_thread.value)
_FORUMS = (ChannelType.forum, ChannelType.media)
_MANAGE_CHANNELS = discord.Permissions.manage_channels.flag


def caller_of(interaction: Interaction) -> Caller:
    event, person = interaction.event, interaction.person
    member, channel = event.get("member", {}), event["channel"]
    name, id_ = member.get("nick") or person.get("global_name") or person["username"], int(channel["id"])
    caller = Caller(interaction.id, int(person["id"]), name, id_, int(event.get("guild_id") or id_))
    if not event.get("guild_id"):
        caller.manages_channels = interaction.context.dm_channel
        return caller
    caller.manages_channels = bool(int(member.get("permissions", 0)) & _MANAGE_CHANNELS)
    if channel["type"] in _THREADS:
        caller.thread_of = int(channel["parent_id"])
    if channel["type"] in _PUBLIC_THREADS:
        guild = interaction.client.get_guild(caller.server)
        parent = guild.get_channel(int(channel["parent_id"])) if guild else None
        if parent and parent.type in _FORUMS:
            caller.forum = caller.thread_of
        else:
            caller.parent, caller.parent_is_channel = caller.thread_of, parent is not None
    return caller
