"""Throughput, start-up and memory, beside the two yardsticks."""

import asyncio
import itertools
import random
import time
from collections.abc import Callable
from contextlib import suppress
from statistics import median
from typing import Any

import psutil

from bench import rivals
from bench.loopback import CHANNEL, GUILD, Loopback, Reply
from bench.members import Member, launch
from config.deadlines import USUAL_DEADLINES

CALLERS = 50
_DICE = (
    "2d6+1",
    "1d20+5",
    "3d6",
    "4d6kh3",
    "1d8+1d6+2",
    "2d20kl1",
    "1d100",
    "8d6",
    "(1d8+4)*2",
    "1d20 open the door",
)
OPTIONS: dict[str, Callable[[], dict[str, Any]]] = {
    "roll": lambda: {"dice": random.choice(_DICE)},
    "disarm": lambda: random.choice(({"thief_level": random.randint(1, 9)}, {"dex": 12, "trap_level": 2})),
    "reaction": lambda: {"creature": "Goblins", "table": random.choice(("d6", "bx", "adnd"))},
}
_people = itertools.count(1_000)


async def flood(
    discord: Loopback,
    command: str,
    until: Callable[[int], bool],
    seen: list[Reply] | None = None,
    servers: int = 1,
) -> int:
    """Callers that each wait for their answer, in ten channels or more. Users take turns, for the rate."""
    count = 0

    async def caller(channel: int, server: int) -> None:
        nonlocal count
        while not until(count):
            reply = await Member(discord, next(_people) % 50_000 + 1_000, channel, server).slash(
                command, **OPTIONS[command]()
            )
            if reply.ephemeral or reply.calls != 1:
                raise RuntimeError(f"/{command} was refused or took {reply.calls} calls: {reply.text}")
            count += 1
            if seen is not None:
                seen.append(reply)

    await asyncio.gather(
        *(
            caller(CHANNEL + place % max(servers, 10), GUILD + (place % servers << 22))
            for place in range(CALLERS)
        )
    )
    return count


async def rate(discord: Loopback, command: str, seconds: float, servers: int = 1) -> float:
    began = time.perf_counter()
    count = await flood(discord, command, lambda _: time.perf_counter() - began > seconds, servers=servers)
    return count / (time.perf_counter() - began)


def megabytes(discord: Loopback) -> tuple[float, float]:
    """The resident memory of the bot's own process, and of its largest worker."""
    process, workers = psutil.Process(discord.processes[-1].pid), [0]
    for child in process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            workers.append(child.memory_info().rss)
    return process.memory_info().rss / 1e6, max(workers) / 1e6


async def throughput(rounds: int = 9, seconds: float = 1.5) -> None:
    async with Loopback() as floor, Loopback() as usual, Loopback() as ours:
        await floor.launch(rivals.yardstick("floor"))
        await usual.launch(rivals.yardstick("usual"))
        await launch(ours)
        await asyncio.sleep(3)
        cases = [("floor", floor, "roll"), ("usual stack", usual, "roll")]
        cases += [(f"Tenfoot /{command}", ours, command) for command in OPTIONS]
        rates: dict[str, list[float]] = {name: [] for name, _, _ in cases}
        for _ in range(rounds):
            for name, discord, command in cases:
                rates[name].append(await rate(discord, command, seconds))
        print(f"Throughput with {CALLERS} callers, median of {rounds} interleaved rounds")
        for name in rates:
            of_floor, of_usual = (
                median(a / b for a, b in zip(rates[name], rates[other], strict=True))
                for other in ("floor", "usual stack")
            )
            print(
                f"  {name:20}{median(rates[name]):7,.0f}/s {of_floor:5.2f} of the floor, "
                f"{of_usual:4.1f}x the usual stack"
            )


async def start_up(rounds: int = 5) -> None:
    async with Loopback() as floor, Loopback() as ours:
        times = []
        for _ in range(rounds + 1):
            base = await floor.launch(rivals.yardstick("floor"))
            await floor.kill()
            times.append((base, await launch(ours)))
            await ours.kill()
            await asyncio.sleep(1.5)
    base, again = (median(column) for column in zip(*times[1:], strict=True))
    print(f"Start-up: {again:.2f} s, {again / base:.2f}x the floor's {base:.2f} s")
    print(f"  the first, which migrates and syncs: {times[0][1] / base:.2f}x")


def total_megabytes(discord: Loopback) -> float:
    """Add up the memory of the bot and all its processes, counting each shared page once (PSS)."""
    bot = psutil.Process(discord.processes[-1].pid)
    total = 0
    for process in (bot, *bot.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 1e6


async def memory(interactions: int = 100_000) -> None:
    async with Loopback() as discord, Loopback() as floor:
        await floor.launch(rivals.yardstick("floor"))
        await asyncio.sleep(3)
        base = total_megabytes(floor)
        await floor.kill()

        def report(when: str) -> None:
            now = total_megabytes(discord)
            print(f"  {when:32}{now:5.0f} MB, {now / base:.2f}x")

        print(f"Memory of all the bot's processes, beside the idle floor's {base:.0f} MB")
        await launch(discord)  # the first start loads the migrations too
        await discord.kill()
        await launch(discord)
        await asyncio.sleep(3)
        report("idle")
        began = time.perf_counter()
        await Member(discord).slash("odds roll", dice="2d6")
        report(f"after a first chart, in {time.perf_counter() - began:.1f} s")
        await asyncio.sleep(USUAL_DEADLINES.worker_idle + 3)
        report("idle again")
        for done, command in enumerate([*OPTIONS, *OPTIONS][:5], 1):
            await flood(discord, command, lambda count: count >= interactions // 5)
            report(f"after {done * interactions // 5:,} interactions")
