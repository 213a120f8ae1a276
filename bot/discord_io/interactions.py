"""An interaction whose discord.py model is built only if something needs it. docs/speed.md has the gain."""

from typing import TYPE_CHECKING, Any

import discord
from discord.enums import try_enum

_KNOWN_CHANNEL_TYPES = {each.value for each in discord.ChannelType}


class Interaction(discord.Interaction[discord.Client]):
    """Most commands need only a few fields of `event`, and none of the server, member or channel objects."""

    __slots__ = ("_is_built", "event")

    def _from_data(self, data: Any) -> None:
        self.event, self._is_built = _with_known_channel(data), False
        self.id, self.token, self.data = int(data["id"]), data["token"], data.get("data")
        self.type = try_enum(discord.InteractionType, data["type"])
        if "message" not in data:
            self.message = None

    if not TYPE_CHECKING:  # so that a mistyped attribute is still an error to mypy

        def __getattr__(self, name: str) -> Any:
            """Build the rest of the model the first time that any of it is read."""
            if self._is_built:
                raise AttributeError(name)
            self._is_built = True
            super()._from_data(self.event)
            return getattr(self, name)

    @property
    def is_users_app(self) -> bool:
        """Whether the bot is installed only to an account, where Discord may force a reply private."""
        owners = self.event.get("authorizing_integration_owners", {})
        is_on_the_server = "guild_id" in self.event and owners.get("0") == self.event["guild_id"]
        return not is_on_the_server and owners.get("1") == self.person["id"]

    @property
    def person(self) -> Any:
        """Discord's JSON for the user who sent it."""
        return self.event.get("member", self.event)["user"]


def _with_known_channel(event: Any) -> Any:
    """Give a channel of an unknown type a plain one, since discord.py would drop it and its id."""
    channel = event.get("channel") or {}
    if channel.get("type") not in _KNOWN_CHANNEL_TYPES:
        plain = discord.ChannelType.text if "guild_id" in event else discord.ChannelType.private
        id_ = channel.get("id") or event["channel_id"]
        event["channel"] = {"id": id_, "type": plain.value, "name": "", "position": 0}
    return event
