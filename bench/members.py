"""A person at the stand-in: what their Discord client would send."""

import asyncio
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.loopback import APP, CHANNEL, GUILD, WHEN, Json, Loopback, Reply, text_of, user

TENFOOT = (str(Path(sys.executable).with_name("tenfoot")), "run")
PERMISSIONS = 2_147_601_472  # view, send, embed, attach, history, use commands


async def launch(discord: Loopback, database: str | Path = "tenfoot.db", **settings: str) -> float:
    """Start `tenfoot run`. A database that is not a URL is a file, by default in the stand-in's folder."""
    url = str(database) if "://" in str(database) else f"sqlite:///{discord.folder / database}"
    return await discord.launch(TENFOOT, DISCORD_TOKEN="loopback.token", TENFOOT_DATABASE_URL=url, **settings)


def component(message: Json, label: str) -> Json:
    """Find the first button or menu whose label holds this text."""
    for row in message.get("components", []):
        for item in row["components"]:
            if label.casefold() in (item.get("label") or item["placeholder"]).casefold():
                return item  # type: ignore[no-any-return]
    raise LookupError(f"no {label!r} on {text_of(message)[:400]}")


@dataclass
class Member:
    discord: Loopback
    id: int = 1
    channel: int = CHANNEL
    guild: int = GUILD
    user_install: bool = False  # the bot is not on the server, but on this person's account
    patience: float = 30
    thread: tuple[int, int] | None = None  # if the channel is one: its parent, and its type

    async def slash(self, command: str, /, **options: Any) -> Reply:
        return await self.ask(self.command(command, **options))

    async def complete(self, command: str, option: str, typed: str) -> Reply:
        event = self.command(command, **{option: typed})
        leaf = event["data"]["options"][0]
        leaf.get("options", [leaf])[0]["focused"] = True
        return await self.ask(event | {"type": 4})

    async def click(self, message: Json, label: str, pick: str | None = None) -> Reply:
        return await self.ask(self.press(message, label, pick))

    async def submit(self, shown: Reply, **answers: Any) -> Reply:
        parts = [
            {"type": 18, "component": {"type": 4, "custom_id": k, "value": v}} for k, v in answers.items()
        ]
        data = {"custom_id": shown.message["custom_id"], "components": parts}
        card = {"message": shown.event["message"]} if "message" in shown.event else {}  # a command has none
        return await self.ask(self._event(5, data) | card)

    async def ask(self, event: Json, copies: int = 1) -> Reply:
        reply = await self.discord.send(event, copies)
        async with asyncio.timeout(self.patience):
            await reply.done.wait()
        return reply

    def press(self, message: Json, label: str, pick: str | None = None) -> Json:
        item = component(message, label)
        data = {"component_type": item["type"], "custom_id": item["custom_id"], "values": [pick]}
        return self._event(3, data) | {"message": message}

    def command(self, command: str, /, **options: Any) -> Json:
        root, *path = command.split()
        spec = top = next(each for each in self.discord.commands if each["name"] == root)
        for name in path:
            spec = next(each for each in spec["options"] if each["name"] == name)
        types = {each["name"]: each["type"] for each in spec.get("options", [])}
        resolved: Json = {}
        given: list[Json] = [
            {"name": name, "type": types[name], "value": self._resolve(types[name], value, resolved)}
            for name, value in options.items()
        ]
        for name in path:
            given = [{"name": name, "type": 1, "options": given}]
        data = {"id": top["id"], "name": root, "type": 1, "options": given}
        return self._event(2, data | {"resolved": resolved} if resolved else data)

    def _resolve(self, kind: int, value: Any, resolved: Json) -> Any:
        if kind == 6:
            resolved["users"] = {str(value): user(value)}
        elif kind == 7:
            channel = {"id": str(value), "type": 0, "name": "annex", "permissions": str(PERMISSIONS)}
            resolved["channels"] = {str(value): channel}
        elif kind == 11:
            (name, data), value = value, self.discord.snowflake()
            self.discord.uploads[value] = data
            url = f"http://127.0.0.1:{self.discord.port}/uploads/{value}"
            file = {"id": value, "filename": name, "size": len(data), "url": url, "proxy_url": url}
            resolved["attachments"] = {value: file}
        else:
            return value
        return str(value)

    def _event(self, kind: int, data: Json) -> Json:
        token, permissions = self.discord.snowflake(), str(PERMISSIONS)
        member = {
            "user": user(self.id),
            "roles": [],
            "joined_at": WHEN,
            "flags": 0,
            "permissions": permissions,
        }
        channel = {"id": str(self.channel), "type": 0, "name": "table", "position": 0}
        if self.thread:
            kept = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": WHEN}
            channel |= {"parent_id": str(self.thread[0]), "type": self.thread[1], "owner_id": "1"}
            channel |= {"message_count": 0, "member_count": 1, "thread_metadata": kept}
        owners = {"1": str(self.id)} if self.user_install else {"0": str(self.guild)}
        return {
            "type": kind, "data": data, "id": token, "token": token, "application_id": str(APP),
            "version": 1, "context": 0, "guild_id": str(self.guild), "channel_id": str(self.channel),
            "channel": channel,
            "member": member, "app_permissions": permissions, "attachment_size_limit": 10 << 20,
            "authorizing_integration_owners": owners,
        }  # fmt: skip
