"""Each kind of option as discord.py declares it, and Discord's values as the engine's."""

from typing import Any

import discord
from discord import app_commands

from bot.discord_io.sending import SEND_FAILURES, attempt
from bot.engine import options as o
from bot.engine.autocomplete import MAX_SUGGESTION_LENGTH
from rules.errors import Refusal


def annotation_for(option: o.Option) -> Any:
    ranged: Any = app_commands.Range
    if isinstance(option, o.Number):
        return ranged[int, option.low, option.high]
    if isinstance(option, o.Text):  # a suggestion's whole label has to fit
        return ranged[str, 1, max(option.max_length, MAX_SUGGESTION_LENGTH if option.autocomplete else 0)]
    return _PLAIN[type(option)]


async def download(attachment: discord.Attachment, option: o.FileOption, seconds: float) -> o.Upload:
    option.check_size(attachment.size)
    try:
        return o.Upload(attachment.filename, await attempt(attachment.read, seconds))
    except SEND_FAILURES:
        raise Refusal("I could not fetch that file from Discord. Attach it again.") from None


class _Person(app_commands.Transformer):
    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.user

    async def transform(self, interaction: discord.Interaction, value: discord.User) -> o.Person:
        return o.Person(value.id, value.display_name, value.bot)


class _Channel(app_commands.Transformer):
    """Reads a channel from the interaction's own data, since a user's app has no cache of channels."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.voice, kinds.private_thread, kinds.forum, kinds.media]

    async def transform(self, interaction: discord.Interaction, value: Any) -> o.Channel:
        data: Any = interaction.data
        allowed = discord.Permissions(int(data["resolved"]["channels"][str(value.id)]["permissions"]))
        usable = allowed.view_channel and allowed.use_application_commands
        parent = value.parent_id if isinstance(value, app_commands.AppCommandThread) else None
        return o.Channel(value.id, usable, value.type not in self.channel_types, parent)


_PLAIN: dict[type[o.Option], type] = {
    o.Choice: str,
    o.Flag: bool,
    o.Seal: bool,
    o.PersonOption: _Person,
    o.ChannelOption: _Channel,
    o.FileOption: discord.Attachment,
}
