"""The real bot in simcord, with a referee, three players and loaded dice."""

import json
import os
import re
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from itertools import count
from pathlib import Path

import discord
from simcord.builders import ChannelHandle
from simcord.results import ResponseMessage

from bot.discord_io.client import Tenfoot
from bot.discord_io.rate_limiter import RateLimiter
from bot.discord_io.services import Services
from bot.features import registry
from bot.store.store import Store
from tests.databases import migrated
from tests.dice import Script, flat
from tests.quick_env import QuickEnv

FIXTURES = Path(__file__).parent / "fixtures"
REFUSED = "Nothing was rolled or changed"


def text(message):
    """Return everything that can be read on a message or in the response to an interaction."""
    message = getattr(message, "response", message)
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description]
        parts += [f"{field.name}: {field.value}" for field in embed.fields] + [embed.footer.text]
    return "\n".join(filter(None, parts))


def refusal(result):
    """Check that a response is a private refusal, and return its text."""
    assert result.response.ephemeral, text(result)
    assert REFUSED in text(result)
    assert not result.followups
    return text(result)


def labels(message):
    rows = getattr(message, "response", message).components
    return [item.get("label") or item["placeholder"] for row in rows for item in row["components"]]


def numbers(result):
    """Return the numbers of the entries that a page of the log lists."""
    return [int(number) for number in re.findall(r"`#(\d+)`", text(result))]


def asked(result):
    """Check that a response is a private question, and return the answers that it offers."""
    assert result.response.ephemeral, text(result)
    assert "❓ Which" in text(result)
    return labels(result)


async def answer(table, who, question, label, *faces):
    """Answer a question. Return the public card that follows, or else what replaced the question."""
    assert label in asked(question)
    result = await table.press(who, question, label, *faces)
    return result.followups[0] if result.followups else result.response


def filled_in(form):
    """Return the values that a form's boxes begin with."""
    boxes = [row["component"] for row in form.modal["components"]]
    chosen = {
        box["custom_id"]: [each["value"] for each in box.get("options", ()) if each.get("default")]
        for box in boxes
    }
    return {
        box["custom_id"]: value
        for box in boxes
        if (value := box.get("value") or box.get("default") or chosen[box["custom_id"]])
    }


def upload(name):
    return name, (FIXTURES / name).read_bytes()


async def disarm(table, who, card, *faces):
    """Press Disarm, and then Roll on the risk card."""
    return await table.press(who, await table.press(who, card, "Disarm"), "Roll", *faces)


class Table:
    def __init__(self, path, workers):
        self.path = path
        self.workers = workers
        self.dice = Script()
        self.database = migrated(f"sqlite:///{path}")

    def new_bot(self):
        return Tenfoot(self._new_services(Store(self.database)), shard_count=1)

    def _new_services(self, store):
        self.services = Services(registry(), store, self.workers, self.dice, RateLimiter(10**6))
        return self.services

    def seat(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("dungeon")
        self.ref, self.mira, self.brand, self.tam = map(self.join, ("Ref", "mira", "brand", "tam"))

    def join(self, name, *, manages=False):
        roles = (
            [self.guild.create_role("mod", permissions=discord.Permissions(manage_channels=True))]
            if manages
            else []
        )
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    def thread(self, parent=None, *, private=False):
        backend = self.env.backend
        made = backend.create_thread(
            (parent or self.channel).id, "aside", self.ref.id, type=12 if private else 11
        )
        backend.add_thread_member(made.id, self.mira.id)
        return ChannelHandle(self.env, self.guild, made)

    def roll(self, *faces):
        assert not self.dice.faces, "the last scripted dice were not all rolled"
        self.dice.faces = flat(faces)

    async def restart(self):
        await self.services.store.close()
        await self.env.restart_bot(self.new_bot())

    async def do(self, who, command, /, *faces, at=None, **options):
        self.roll(*faces)
        options = {name.rstrip("_"): value for name, value in options.items()}
        return await who.slash(at or self.channel, command, **options)

    async def press(self, who, message, label, *faces):
        self.roll(*faces)
        return await who.click(getattr(message, "response", message), label=label)

    async def fill(self, who, shown, /, *faces, **answers):
        self.roll(*faces)
        return await who.submit_modal(shown, answers)

    async def forge(self, who, custom_id, at=None, pick=None):
        """Press a button that this person was never shown."""
        item = {"type": 2, "style": 2, "label": "Forged"}
        if pick is not None:
            item = {"type": 3, "options": [{"label": "Forged", "value": str(pick)}]}
        backend = self.env.backend
        stored = backend.create_message(
            (at or self.channel).id,
            backend.bot_user.id,
            embeds=[{"title": "Odds", "footer": {"text": "2d6"}}],
            components=[{"type": 1, "components": [item | {"custom_id": custom_id}]}],
        )
        message = ResponseMessage(self.env, stored)
        return await (who.click(message) if pick is None else who.select(message, [str(pick)]))

    async def pick(self, who, message, label):
        """Choose from whichever menu has this label."""
        message = getattr(message, "response", message)
        menus = [item for row in message.components for item in row["components"] if "options" in item]
        ((menu, value),) = [
            (m, each["value"]) for m in menus for each in m["options"] if each["label"] == label
        ]
        return await who.select(message, [value], custom_id=menu["custom_id"])

    async def start(self):
        """Start a game with a thief, a fighter and a dwarf."""
        await self.do(self.ref, "game start")
        await self.do(
            self.mira, "character set", name="Mira", class_="thief", level=3, charisma=14, dexterity=16
        )
        await self.do(
            self.brand, "character set", name="Brand", class_="fighter", level=4, charisma=9, dexterity=12
        )
        await self.do(
            self.tam, "character set", name="Tam", class_="dwarf", level=1, charisma=11, dexterity=8
        )

    async def den(self):
        """Link a channel where the referee prepares."""
        den = self.guild.create_text_channel("den")
        await self.do(self.ref, "game link", channel=den)
        return den

    async def post(self, command, *faces, at=None, **options):
        """Run a command as the referee, and return the public card, however it was sent."""
        await self.do(self.ref, command, *faces, at=at, **options)
        return self.latest(at)

    def messages(self, at=None, *, private=False):
        stored = self.env.backend.messages[(at or self.channel).id].values()
        return [shown for each in stored if (shown := ResponseMessage(self.env, each)).ephemeral == private]

    def latest(self, at=None):
        return self.messages(at)[-1]

    def card(self, label, at=None, *, private=False):
        """Find the latest card that has this button or menu."""
        return [each for each in self.messages(at, private=private) if label in labels(each)][-1]

    async def tap(self, who, label, *faces, at=None):
        """Press a button on the latest public card that has it."""
        return await self.press(who, self.card(label, at), label, *faces)

    async def seen(self, playing):
        """Await `playing`, and return the text of every public card that it adds to the channel."""
        before = {each.id for each in self.messages()}
        await playing
        return "\n".join(text(each) for each in self.messages() if each.id not in before)

    async def delete_character(self, who, name):
        asked = await self.do(who, "character delete", name=name)
        return await self.press(who, asked, labels(asked)[0])

    async def erase(self, who):
        await self.press(who, await self.do(who, "privacy delete"), "Erase my data")

    async def import_key(self, key, /, **options):
        """Import a key, given a fixture's name or its text. Return the card that says it is ready."""
        file = ("key.md", key.encode()) if "\n" in key else upload(key)
        return await self.press(
            self.ref, await self.do(self.ref, "key import", file=file, **options), "Import"
        )

    async def delve(self, key, *, roam=False, every=0):
        """Put a party in the first room of a key, with no wandering checks unless they are asked for."""
        await self.start()
        await self.import_key(key)
        await self.do(self.ref, "delve start", roam=roam, every=every)
        return await self.do(self.ref, "room", room="1")

    async def file(self, result):
        attachment = result.response.attachments[0]
        return attachment.filename, await attachment.read()

    async def log(self, who=None, at=None, **options):
        result = await (who or self.ref).slash(at or self.channel, "log export", **options)
        return [json.loads(line) for line in (await self.file(result))[1].splitlines()]

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.path)) as connection:
            return connection.execute(query, values).fetchall()

    def rows(self, *names):
        """List every row of these tables, or of all, each with its table's name in front."""
        with closing(sqlite3.connect(self.path)) as connection:
            every = (
                name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            )
            return [
                (name, *row)
                for name in names or every
                for row in connection.execute(f'SELECT * FROM "{name}"')
            ]

    def restore(self, path):
        """Overwrite the database, while the bot runs."""
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(self.path)) as target:
            source.backup(target)

    @contextmanager
    def snapshot(self):
        """Give a function that puts the database and the channels' messages back as they are now.

        The dice begin again, and the bot forgets what it held in memory.
        """
        messages = {channel: dict(each) for channel, each in self.env.backend.messages.items()}

        def rewind():
            with closing(sqlite3.connect(self.path)) as live:
                copy.backup(live)
            for channel, shown in self.env.backend.messages.items():
                shown.clear()
                shown.update(messages.get(channel, {}))
            self.dice = Script()
            self.env.bot.services = self._new_services(self.services.store)

        with closing(sqlite3.connect(":memory:")) as copy:
            with closing(sqlite3.connect(self.path)) as live:
                live.backup(copy)
            yield rewind

    def dump(self):
        with closing(sqlite3.connect(self.path)) as connection:
            return list(connection.iterdump())

    @property
    def game(self):
        return self.sql("SELECT game FROM places WHERE channel = ?", self.channel.id)[0][0]

    def pinged(self):
        """List the people whom the bot's messages were allowed to ping."""
        bodies = [r.json.get("data", r.json) for r in self.env.http_requests if isinstance(r.json, dict)]
        allowed = [
            body.get("allowed_mentions") for body in bodies if body.get("embeds") or body.get("content")
        ]
        assert all(each["parse"] == [] for each in allowed)
        return [int(user) for each in allowed for user in each.get("users", [])]


@asynccontextmanager
async def seated(folder, workers, first_id=None):
    """Run a table in this folder. With a `first_id`, the server and its people get fixed ids."""
    os.makedirs(folder, exist_ok=True)
    table = Table(folder / "tenfoot.db", workers)
    env = QuickEnv(table.new_bot(), settle_timeout=30)
    await env.start()
    if first_id:
        await env.advance_time(60)
        env.backend.snowflake = count(first_id).__next__
    table.seat(env)
    vars(env.backend).pop("snowflake", None)
    try:
        yield table
    finally:
        await env.shutdown()
        await table.services.store.close()
    env.raise_errors()
