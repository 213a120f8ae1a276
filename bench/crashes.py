"""Kill the bot under load, again and again, and check that no posted result is lost."""

import asyncio
import random
import re
import sqlite3
from contextlib import closing

from bench.load import OPTIONS, flood
from bench.loopback import Loopback, Reply
from bench.members import Member, launch


async def survive(discord: Loopback, kills: int) -> int:
    """Kill and restart the bot `kills` times under load, and return how many results were posted.

    Raise if a posted result is not in the log, the numbering has a gap, or an old button stops working.
    """
    posted: list[Reply] = []
    await launch(discord)
    referee = Member(discord)
    card = (await referee.slash("reaction", creature="Old goblins")).message
    for kill in range(kills):
        enough = len(posted) + random.randint(40, 400)
        command = list(OPTIONS)[kill % len(OPTIONS)]
        load = asyncio.create_task(flood(discord, command, lambda _: False, posted))
        while len(posted) < enough and not load.done():  # noqa: ASYNC110
            await asyncio.sleep(0.001)
        await discord.kill()
        await asyncio.sleep(0.05)
        if load.done():
            load.result()
        load.cancel()
        await launch(discord)
        if "Old goblins" not in (await referee.click(card, "Referee")).text:
            raise RuntimeError("an old button stopped working")

    with closing(sqlite3.connect(discord.folder / "tenfoot.db")) as database:
        logged = {
            row[0]: row[1:] for row in database.execute("SELECT interaction, number, total FROM entries")
        }
        gaps = database.execute(
            "SELECT game FROM entries GROUP BY game HAVING count(*) != max(number)"
        ).fetchall()
    for reply in posted:
        embed = reply.message["embeds"][-1]
        number, total = logged[int(reply.event["id"])]
        if (
            not re.match(rf"#{number}\b", embed["footer"]["text"])
            or f"**{total}**" not in embed["description"]
        ):
            raise RuntimeError(f"entry {number} is not what was posted: {embed}")
    if gaps:
        raise RuntimeError(f"the numbering has a gap in games {gaps}")
    return len(posted)


async def report(kills: int = 50) -> None:
    async with Loopback() as discord:
        posted = await survive(discord, kills)
    print(f"kill -9 under load, {kills} times: all {posted:,} posted results are in the log, with no gap")
