"""Time importing the largest key while others play, and compare entering its rooms with a small key's."""

import asyncio
import itertools
import random
import time
from statistics import median

from bench.loopback import CHANNEL, GUILD, Loopback, guild
from bench.members import Member, launch
from readers.keys.limits import MAX_ROOMS

_WORDS = ("damp", "stone", "walls", "drip", "onto", "bones", "and", "rusted", "chains", "in", "the", "wind")
_MOVES = 50
_FORUM, _POST = CHANNEL + 8, 11  # the forum's channel id, and Discord's type for a public thread
_ids = itertools.count(1 << 42)


def _prose(generator: random.Random, lines: int) -> str:
    return "\n".join(" ".join(generator.choices(_WORDS, k=11)) for _ in range(lines)).capitalize() + "."


def markdown_key(rooms: int) -> tuple[str, bytes]:
    """Build a Markdown key, and return its file name and contents.

    Every room has a quote, notes, a creature, a trapped thing, something hidden and two doors.
    """
    generator = random.Random(rooms)
    text = (
        f"# Deep {rooms}\n## Wandering monsters\n| d2 | Who |\n|-|-|\n| 1-2 | 1d4 bats: HD 1, ML 6 |\n"
        + "".join(
            f"\n## {n}. Hall {n}\n> {_prose(generator, 1)}\n\n{_prose(generator, 10)}\n\n"
            f"2d4 goblins: AC 6 [13], HD 1-1 (3hp), Att 1 × knife (1d4), "
            "SV D14 W15 P16 B17 S18 (NH), ML 7, mood 6\n\n"
            f"- **Thing:** Chest; level 2; save poison\n- **Hidden:** A coin.\n"
            f"- **Door:** Onward to {n % rooms + 1}\n"
            f"- **Secret door:** Panel to {generator.randint(1, rooms)}\n"
            for n in range(1, rooms + 1)
        )
    )
    return "deep.md", text.encode()


def module_key(rooms: int) -> tuple[str, bytes]:
    generator = random.Random(rooms)
    text = "".join(
        f"{n}. GREAT HALL: {_prose(generator, 12)}\n4 Orcs: AC 14, HD 1, #At 1 spear, Dam 1d6,\n"
        + ("" if n % 3 else f"{n // 3}\nThe Deep\n")
        + "Mv 30', Sv F1, ML 8\nHP 7 ☐☐☐☐☐ ☐☐\n5 ☐☐☐☐☐\n"
        for n in range(1, rooms + 1)
    )
    return "module.txt", text.encode()


async def _import(referee: Member, file: tuple[str, bytes]) -> None:
    async def both_steps() -> float:
        preview = await referee.slash("key import", file=file)
        if f"{MAX_ROOMS} rooms, {MAX_ROOMS} creatures" not in preview.text:
            raise RuntimeError(preview.text)
        await referee.click(preview.message, "Import")
        return preview.seconds

    began, importing, rolls = time.perf_counter(), asyncio.create_task(both_steps()), []
    while not importing.done():
        other = Member(referee.discord, next(_ids), CHANNEL + 9, GUILD + (1 << 22))
        rolls.append(1000 * (await other.slash("roll", dice="2d6")).seconds)
        await asyncio.sleep(0.01)
    print(
        f"  {file[0]}, {len(file[1]) >> 10} KiB: {importing.result():.2f} s to the preview, "
        f"{time.perf_counter() - began:.2f} s with Import; /roll meanwhile: median {median(rolls):.1f} ms, "
        f"worst {max(rolls):.0f} ms"
    )


async def _move(discord: Loopback, channel: int, room: int) -> dict[str, float]:
    """Time `/room`, an exit and autocomplete. Use new users, so that the rate limit never applies."""
    owner, referee, player = (Member(discord, user, channel) for user in (channel, next(_ids), next(_ids)))
    await owner.slash("game referee", user=referee.id)
    brought = await referee.slash("room", room=str(room))
    pressed = await player.click((await player.slash("room")).message, "Onward")
    if "Area" not in pressed.text:
        raise RuntimeError(pressed.text)
    suggested = await referee.complete("room", "room", "hall 9")
    await referee.slash("game referee", user=referee.id, action="remove")
    return {"/room": brought.seconds, "an exit": pressed.seconds, "autocomplete": suggested.seconds}


async def _catch_up_in_a_forum(discord: Loopback) -> float:
    """Time fetching the room's card from `/catchup` while the party is in another post of the forum."""
    referee = Member(discord, next(_ids), next(_ids), thread=(_FORUM, _POST))
    await referee.slash("game start")
    await referee.slash("game link", channel=_FORUM)
    await referee.slash("key sample")
    await referee.slash("room", room="1")
    players = [Member(discord, next(_ids), next(_ids), thread=(_FORUM, _POST)) for _ in range(5)]
    return median([(await each.click((await each.slash("catchup")).message, "")).seconds for each in players])


async def report() -> None:
    async with Loopback() as discord:
        discord.guilds = [guild(GUILD, _FORUM)]
        discord.guilds[0]["channels"][0]["type"] = 15  # a forum
        await launch(discord)
        print(f"Importing {MAX_ROOMS:,} rooms")
        referee = Member(discord, next(_ids))
        await referee.slash("game start")
        await referee.slash("key sample")  # wait for the workers to start
        for file in (markdown_key(MAX_ROOMS), module_key(MAX_ROOMS)):
            await _import(referee, file)

        times: dict[int, list[dict[str, float]]] = {10: [], MAX_ROOMS: []}
        for _, rooms in itertools.product(range(_MOVES // 5), times):
            owner = Member(discord, channel := next(_ids), channel)
            await owner.slash("game start")
            await owner.click((await owner.slash("key import", file=markdown_key(rooms))).message, "Import")
            await owner.slash("delve start", roam=True, every=0)
            for step in range(5):  # each step enters a room that the party has not been in
                times[rooms].append(await _move(discord, channel, step * rooms // 5 + 1))
        print(f"Entering a new room, median ms of {_MOVES}: 10 rooms, {MAX_ROOMS:,} rooms, and the ratio")
        for name in times[10][0]:
            small, large = (1000 * median(each[name] for each in moves) for moves in times.values())
            print(f"  {name:16}{small:8.2f}{large:8.2f}{large / small:8.2f}x")
        print(
            f"The room's card, from /catchup in a forum: {1000 * await _catch_up_in_a_forum(discord):.2f} ms"
        )
