"""For tests of a real `tenfoot run`."""

import asyncio
import json
import signal
import sqlite3
from contextlib import closing

import psutil

from bench.loopback import text_of
from bench.members import TENFOOT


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


async def until(condition, seconds=20):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def stop(discord):
    process = discord.processes.pop()
    process.send_signal(signal.SIGTERM)
    assert await asyncio.wait_for(process.wait(), 40) == 0


def helpers_of(discord):
    """Every process that the bot has started."""
    return psutil.Process(discord.processes[0].pid).children(recursive=True)


async def run_to_end(discord, argv=TENFOOT, **settings):
    start = len(discord.log.read_text()) if discord.log.exists() else 0
    process = await discord.start(argv, **settings)
    status = await asyncio.wait_for(process.wait(), 60)
    said = discord.log.read_text()[start:]
    assert "Traceback" not in said
    return status, said
