"""Build a large database: one game of a million entries, and ten thousand small games beside it."""

import asyncio
import signal
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from bench import evening
from bench.loopback import CHANNEL, Loopback
from bench.members import Member, launch
from bot.store import entries, games, scenes, schema
from bot.store.database import Database
from bot.store.entries import Entry
from bot.store.sql import Tx
from bot.store.sqlite import SqliteConnection

ENTRIES, GAMES = 1_000_000, 10_000
REFEREES = range(1, 13)
REGULARS = range(100, 108)  # the users who made the million entries


async def start_game(discord: Loopback) -> None:
    first = Member(discord, REFEREES[0])
    await first.slash("game start")
    for user in REFEREES[1:]:
        await first.slash("game referee", user=user)


async def build(path: Path) -> None:
    """Play one evening for real, then copy its entries and scenes over and over."""
    async with Loopback() as discord:
        await launch(discord, path)
        await start_game(discord)
        await evening.play(evening.Clock(), *(Member(discord, user) for user in (REFEREES[1], *REGULARS[:2])))
        for turn in range(60):
            await Member(discord, REGULARS[2 + turn % 6]).slash(
                "roll", dice=("d20+2", "2d6", "4d6k3")[turn % 3]
            )
        discord.processes[0].send_signal(signal.SIGTERM)
        await discord.processes[0].wait()
    await asyncio.to_thread(_multiply, Database(f"sqlite:///{path}"))


def _multiply(database: Database) -> None:
    def multiply(tx: Tx) -> None:
        big = games.game_at(tx, CHANNEL) or 0
        played = list(entries.every(tx, entries.EntryFilter(big, 1, ENTRIES)))
        made = [row for entry in played if (row := scenes.one(tx, big, entry.number))]
        for offset in range(len(played), ENTRIES, len(played)):
            _copy(tx, played, made, big, CHANNEL, offset)
        for game in range(1, GAMES + 1):
            games.create(tx, games.Game(game, game), games.Whereabouts(game, game))
            _copy(tx, played[:20], [], game, game, 0)

    with closing(SqliteConnection(database)) as connection:
        connection.run_one(multiply)


def _copy(
    tx: Tx, played: list[Entry], made: list[scenes.SceneRow], game: int, channel: int, offset: int
) -> None:
    def copies() -> Iterator[Entry]:
        for entry in played:
            number = entry.number + offset
            yield entry._replace(
                game=game,
                number=number,
                channel=channel,
                interaction=game % 2**20 * 2**30 + number,
                scene=entry.scene + offset if entry.scene and made else None,
                posted=True,
            )

    tx.insert_all(schema.entries, list(copies()))
    tx.insert_all(schema.scenes, [scene._replace(number=scene.number + offset) for scene in made])
