"""Ways to watch a bot that is connected to the loopback stand-in."""

import asyncio
import json
import sqlite3
from contextlib import closing
from typing import NamedTuple

import psutil

from bench.loopback import text_of
from bench.members import TENFOOT


class Ended(NamedTuple):
    """A command's exit status, and all that it printed."""

    status: int
    said: str


def connect(discord):
    return closing(sqlite3.connect(discord.folder / "tenfoot.db", isolation_level=None))


def sql(discord, query):
    with connect(discord) as database:
        return database.execute(query).fetchall()


async def log_of(member):
    (data,) = (await member.slash("log export")).files.values()
    return [json.loads(line) for line in data.splitlines()]


def times_shown(discord, words):
    return sum(
        text_of({"embeds": embed}).count(words) > 0
        for message in discord.public
        for embed in message["embeds"]
    )


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def run_to_end(discord, argv=TENFOOT, **settings):
    """Run a real process until it ends."""
    start = len(discord.log.read_text()) if discord.log.exists() else 0
    process = await discord.start(argv, **settings)
    status = await asyncio.wait_for(process.wait(), 60)
    said = discord.log.read_text()[start:]
    assert "Traceback" not in said
    return Ended(status, said)
