"""Mentions and server emoji in typed text, as the names that the person saw when they typed them."""

import re
from typing import Any

import discord

_MENTION = re.compile(r"<(@!?|@&|#|a?:\w+:)(\d{15,20})>")


def with_names(text: str, interaction: discord.Interaction) -> str:
    if "<" not in text:
        return text
    return _MENTION.sub(lambda found: _name(found[1], found[2], interaction), text)


def _name(sign: str, id_: str, interaction: discord.Interaction) -> str:
    """Find a mention's name in what Discord sent with the command, or else in the cache."""
    if sign.endswith(":"):
        return sign.removeprefix("a")
    data: Any = interaction.data
    guild, resolved = interaction.guild, data.get("resolved", {})

    def sent(section: str, field: str) -> str | None:
        name: str | None = resolved.get(section, {}).get(id_, {}).get(field)
        return name

    if sign == "#":
        channel = guild and guild.get_channel_or_thread(int(id_))
        return f"#{sent('channels', 'name') or (channel.name if channel else 'a-channel')}"
    if sign == "@&":
        role = guild and guild.get_role(int(id_))
        return f"@{sent('roles', 'name') or (role.name if role else 'a role')}"
    member = interaction.user if interaction.user.id == int(id_) else guild and guild.get_member(int(id_))
    name = sent("members", "nick") or sent("users", "global_name") or sent("users", "username")
    return f"@{name or (member.display_name if member else 'someone')}"
