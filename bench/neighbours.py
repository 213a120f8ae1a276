"""Measure a quiet server's waits, and the bot's memory, while a loud server abuses the bot.

Each abuse stays within the bot's limits.
"""

import asyncio
import itertools
import random
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from bench.keys import markdown_key
from bench.load import megabytes
from bench.loopback import CHANNEL, GUILD, Loopback, Reply
from bench.members import Member, launch
from readers.keys.limits import MAX_ROOMS

LOUD = GUILD + (1 << 22)
_ids = itertools.count(1 << 41)
Ask = tuple[str, dict[str, Any]]  # a command and its options
_ROLLS: list[Ask] = [("roll", {"dice": "2d6+1"}), ("check", {"score": 12}), ("disarm", {"thief_level": 3})]
_READS: list[Ask] = [("help", {}), ("log show", {}), ("odds influence", {"aim": "befriend", "charisma": 12})]
_QUIET = _ROLLS * 2 + _READS
_IN_A_WORKER: list[Ask] = [
    ("odds roll", {"dice": "3d6"}),
    ("log export", {"last": 50}),
    ("rules export", {}),
]
Act = Callable[[], Awaitable[object]]
Abuse = Callable[[Loopback], Awaitable[Act]]  # sets up an abuse, and returns the action to repeat


def loud(discord: Loopback, channel: int = CHANNEL + 1, user: int | None = None) -> Member:
    """Make a member of the loud server: by default a new user, so that the rate limit never applies."""
    return Member(discord, user or next(_ids), channel, LOUD, patience=120)


def _repeating(command: str, **options: Any) -> Abuse:
    async def abuse(discord: Loopback) -> Act:
        return lambda: loud(discord).slash(command, **options)

    return abuse


async def _game_with(discord: Loopback, rules: str, channel: int = CHANNEL + 1) -> Member:
    referee = loud(discord, channel)
    await referee.slash("game start")
    await referee.click(
        (await referee.slash("rules import", file=("a.yaml", rules.encode()))).message, "Import"
    )
    return referee


async def _reading_a_heavy_log(discord: Loopback) -> Act:
    heavy = ("1000d{" + "1," * 240 + "1}", "1000#d1000000", "1000d1000000")
    for _ in range(40):
        await asyncio.gather(*(loud(discord).slash("roll", dice=random.choice(heavy)) for _ in range(50)))
    commands = itertools.cycle(["log stats", "log export", *["log show"] * 6])
    return lambda: loud(discord).slash(next(commands))


async def _odds_of_a_d10000(discord: Loopback) -> Act:
    rows = "{1-5000: a, 5001+: b}"
    await _game_with(
        discord,
        f"version: 1\nsettings: {{check: custom, check_dice: d10000}}\nreactions: "
        f"{{r: {{dice: d10000, bands: {rows}}}}}",
    )
    asks: list[Ask] = [
        ("odds influence", {"aim": "befriend", "charisma": 9}),
        ("odds reaction", {"table": "r"}),
    ]

    def ask() -> Awaitable[Reply]:
        command, options = random.choice(asks)
        return loud(discord).slash(command, **options)

    return ask


async def _importing(discord: Loopback) -> Act:
    tables = "".join(f"  t{n}: {{dice: d10000+{n}, rows: {{1+: a}}}}\n" for n in range(100))
    referees = [loud(discord, next(_ids)) for _ in range(24)]
    for referee in referees:
        await referee.slash("game start")
    turns = itertools.cycle(referees)
    return lambda: next(turns).slash(
        "rules import", file=("a.yaml", f"version: 1\ntables:\n{tables}".encode())
    )


async def _importing_keys(discord: Loopback) -> Act:
    referees, file = [loud(discord, next(_ids)) for _ in range(24)], markdown_key(MAX_ROOMS)
    for referee in referees:
        await referee.slash("game start")
    previews = [(each, (await each.slash("key import", file=file)).message) for each in referees[:6]]
    turns = itertools.cycle(referees)

    async def act() -> None:
        if previews:
            await Member.click(*previews.pop(), "Import")
        else:
            await next(turns).slash("key import", file=file)

    return act


async def _passing_time(discord: Loopback) -> Act:
    referees = [loud(discord, next(_ids)) for _ in range(48)]
    for referee in referees:
        await referee.slash("game start")
        await referee.slash("delve start", table="hiring", every=1)
    turns = itertools.cycle(referees)
    return lambda: next(turns).slash("delve turn", turns=24)


async def _rolling_in_secret(discord: Loopback) -> Act:
    discord.troubles.channel_limit = 5, 5.0

    async def roll() -> None:
        await loud(discord).slash("roll", dice="d20", secret=True)
        await asyncio.sleep(0.1)

    return roll


def large_rules(seed: int) -> str:
    rows = (
        ", ".join(f"{seed} {table} {row} rats of unusual size and 1d6 gp" for row in range(1_000))
        for table in range(4)
    )
    return "version: 1\ntables:\n" + "".join(f"  t{n}: {{rows: [{each}]}}\n" for n, each in enumerate(rows))


async def _many_large_games(discord: Loopback) -> Act:
    referees = [await _game_with(discord, large_rules(n), next(_ids)) for n in range(40)]
    asks: list[Ask] = [
        ("check", {"score": 9}),
        ("table roll", {"name": "t2"}),
        ("table show", {"name": "t1"}),
    ]
    steps = itertools.cycle("12")

    def ask() -> Awaitable[Reply]:
        command, options = random.choice([*asks, ("rules set", {"setting": "steps", "value": next(steps)})])
        return random.choice(referees).slash(command, **options)

    return ask


async def _long_results(discord: Loopback) -> Act:
    row = " ".join(f"{n}-{n + 5} a" for n in range(1, 30)) + " <roll t>" * 20
    referee = await _game_with(discord, f"version: 1\ntables:\n  t: {{rows: ['{row}']}}")
    await referee.slash("table share", name="t")
    return lambda: loud(discord).slash("table roll", name="t")


async def _many_scenes(discord: Loopback) -> Act:
    def name() -> str:
        return " ".join("".join(random.choices("aeiourst", k=7)) for _ in range(10))

    await loud(discord).slash("roll", dice="d6")
    for _ in range(400):
        await asyncio.gather(*(loud(discord).slash("reaction", creature=name()) for _ in range(50)))

    def ask() -> Awaitable[Reply]:
        thread = Member(discord, next(_ids), next(_ids), LOUD, thread=(CHANNEL + 1, 11))
        return thread.slash("influence", aim="befriend", charisma=9, encounter=name())

    return ask


async def _erasing(discord: Loopback) -> Act:
    async def erase() -> None:
        who = loud(discord)
        await who.slash("roll", dice="1000d6")
        await who.click((await who.slash("privacy delete")).message, "Erase")

    return erase


ABUSES: dict[str, Abuse] = {
    "None": lambda discord: asyncio.sleep(0, lambda: asyncio.sleep(1)),
    "`1000#d2>1+1+1…`": _repeating("roll", dice="1000#d2>1" + "+1" * 245),
    "`1000#d2>1+1+1+1`, the most work allowed": _repeating("roll", dice="1000#d2>1+1+1+1"),
    "Dice with 20 faults to mend": _repeating("roll", dice=", ".join(["4d6r1 a +1"] * 10)),
    "Reading 2,000 entries of 1,000 dice": _reading_a_heavy_log,
    "Odds with `check_dice d10000`": _odds_of_a_d10000,
    "`/odds roll 1000d1000`": _repeating("odds roll", dice="1000d1000"),
    "Odds that pass the time limit": _repeating("odds roll", dice="200d100k100"),
    "Importing 100 `d10000+n` tables": _importing,
    "Importing 1,000-room keys": _importing_keys,
    "24 turns at a time, each with a check": _passing_time,
    "Secret rolls in a rate-limited channel": _rolling_in_secret,
    "40 games with large tables": _many_large_games,
    "Near names among 20,000 open scenes": _many_scenes,
    "The longest table results": _long_results,
    "Erasing one person after another": _erasing,
}


async def beside(discord: Loopback, abuse: Abuse, seconds: float) -> tuple[dict[str, list[Reply]], float]:
    """Play on the quiet server while 24 callers repeat the abuse.

    Return the quiet server's replies by command, and the bot's peak memory.
    """
    referee = Member(discord, next(_ids))
    await referee.slash("roll", dice="d6")
    await referee.slash("odds roll", dice="d6")  # wait for the workers to start
    act, replies, peak = await abuse(discord), defaultdict(list), 0.0
    until = time.perf_counter() + seconds

    async def keep_on() -> None:
        while True:
            await act()
            await asyncio.sleep(0.05)

    async def play(asks: list[Ask], pause: float) -> None:
        for command, options in itertools.cycle(asks):
            if time.perf_counter() > until:
                return
            replies[command].append(await Member(discord, next(_ids)).slash(command, **options))
            await asyncio.sleep(pause)

    abusers = [asyncio.create_task(keep_on()) for _ in range(24)]
    players = asyncio.gather(play(_QUIET, 0.015), play(_IN_A_WORKER, 0.3))
    while not players.done():
        peak = max(peak, megabytes(discord)[0])
        await asyncio.wait([players], timeout=0.5)
    for task in abusers:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
    players.result()
    return replies, peak


def refused(replies: dict[str, list[Reply]]) -> list[str]:
    texts = (reply.text for some in replies.values() for reply in some)
    return [text for text in texts if "Nothing was rolled" in text or "go through" in text]


async def report(seconds: float = 10) -> None:
    print(
        "A quiet server beside each abuse: ms at the 99th percentile, the same for what needs a worker, "
        "and MB"
    )
    in_a_worker = [command for command, _ in _IN_A_WORKER]
    for name, abuse in ABUSES.items():
        async with Loopback() as discord:
            await launch(discord)
            replies, peak = await beside(discord, abuse, seconds)
        every, heavy = (
            sorted(reply.seconds for command in commands for reply in replies[command])
            for commands in (replies, in_a_worker)
        )
        times = "".join(f"{1000 * each[int(len(each) * 0.99)]:6.0f}" for each in (every, heavy))
        print(
            f"  {name:44}{times}{peak:6.0f}",
            *(f"REFUSED: {text}" for text in refused(replies)[:1]),
            flush=True,
        )
