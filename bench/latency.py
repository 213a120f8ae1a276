"""Time each action: alone, under a mixed load, and while the bot works on a huge log."""

import asyncio
import itertools
import random
import time
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import delve, evening, large
from bench.load import OPTIONS, megabytes
from bench.loopback import CHANNEL, Loopback, Reply
from bench.members import Member, launch

MIXED_RATE = 200
_TABLES = 12
_fresh = itertools.count(1 << 40, 2)


def _ms(replies: Iterable[Reply], share: float = 0.5) -> float:
    times = sorted(reply.seconds for reply in replies)
    return 1000 * times[min(int(len(times) * share), len(times) - 1)]


async def report() -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "large.db")
        await large.build(path)
        async with Loopback() as empty, Loopback() as full:
            await launch(empty)
            await launch(full, path)
            await large.start_game(empty)
            await asyncio.sleep(4)
            await each(empty, full)
            await huge_log(empty, full)
            for name, discord in (("empty", empty), ("large", full)):
                await mixed(name, discord)


async def each(empty: Loopback, full: Loopback, rounds: int = 5) -> None:
    clocks = evening.Clock(), evening.Clock()
    for turn, (clock, discord) in itertools.product(range(rounds), zip(clocks, (empty, full), strict=True)):
        ref, deputy = (Member(discord, user) for user in large.REFEREES[2 + 2 * turn :][:2])
        thief, fighter = (Member(discord, next(_fresh)) for _ in range(2))
        await evening.play(clock, ref, thief, fighter)
        await delve.play(clock, ref, thief, fighter)
        await evening.keep_house(clock, deputy, thief, next(_fresh))
        await evening.try_the_rest(clock, deputy)
    times = {name: [_ms(clock.replies[name]) for clock in clocks] for name in clocks[0].replies}
    print(f"Each of {len(times)} actions, median ms of {rounds} or more: empty, large, and the ratio")
    for name, (small, big) in sorted(times.items(), key=lambda item: -item[1][1]):
        print(f"  {name:42}{small:8.1f}{big:8.1f}{big / small:8.1f}x")


async def huge_log(empty: Loopback, full: Loopback) -> None:
    print(f"With {large.ENTRIES:,} entries in the game")
    for command, options in (("roll", {"dice": "2d6"}), ("log show", {})):
        pairs = [
            [await Member(d, next(_fresh)).slash(command, **options) for d in (empty, full)]
            for _ in range(300)
        ]
        small, big = (_ms(column) for column in zip(*pairs, strict=True))
        print(f"  /{command} takes {big / small:.2f}x its time on a new log ({big:.1f} ms)")
    regular = Member(full, large.REGULARS[2], patience=300)
    for command in ("log stats", "log export", "privacy export", "privacy delete"):
        first = await full.send(regular.command(command))
        if command == "privacy delete":
            await first.done.wait()
            first = await full.send(regular.press(first.message, "Erase"))
        rolls, peaks = [], []
        while not first.done.is_set():
            rolls.append(await Member(full, next(_fresh)).slash("roll", dice="2d6"))
            peaks.append(megabytes(full))
            await asyncio.sleep(0.01)
        own, worker = (max(column) for column in zip(*peaks, strict=True))
        meanwhile = f"/roll meanwhile: median {_ms(rolls):.1f} ms, worst {_ms(rolls, 1):.0f} ms"
        print(f"  /{command} takes {first.seconds:.1f} s; {meanwhile}; {own:.0f} MB, worker {worker:.0f} MB")


async def mixed(name: str, discord: Loopback, seconds: float = 30) -> None:
    """Time a mixed load: half is whole evenings in small games, and half is rolls in the main game."""
    ticks = itertools.count()
    began = time.perf_counter()

    async def pace() -> None:
        await asyncio.sleep(began + next(ticks) / MIXED_RATE - time.perf_counter())

    clock = evening.Clock(pace)

    async def table() -> None:
        for _ in range(random.randrange(100)):  # so that the tables are not in step
            await roll()
        while True:
            channel = next(_fresh)
            ref, deputy, thief, fighter = (Member(discord, next(_fresh), channel) for _ in range(4))
            await clock.slash(ref, "game start")
            await clock.slash(ref, "game referee", user=deputy.id)
            await evening.play(clock, ref, thief, fighter)
            await delve.play(clock, ref, thief, fighter)
            await evening.keep_house(clock, deputy, thief, next(_fresh))

    async def roll() -> None:
        command = random.choice(("roll", "disarm"))
        await clock.slash(Member(discord, next(_fresh), CHANNEL), command, **OPTIONS[command]())

    async def roller() -> None:
        while True:
            await roll()

    tasks = [asyncio.create_task(work()) for work in (table, roller) for _ in range(_TABLES)]
    failed, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
    for task in tasks:
        task.cancel()
    for task in failed:
        task.result()
    replies = [reply for some in clock.replies.values() for reply in some]
    slowest = max(reply.acknowledged for reply in replies)
    print(
        f"Mixed load on the {name} database: {len(replies) / seconds:.0f}/s of {len(clock.replies)} kinds; "
        f"median {_ms(replies):.1f} ms, 99th percentile {_ms(replies, 0.99):.0f} ms, "
        f"slowest first response {slowest:.2f} s"
    )
