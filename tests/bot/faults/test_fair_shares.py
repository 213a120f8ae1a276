"""One server's work, however much, is no wait for another's. The benchmark has the times."""

import asyncio
import os
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from bench import neighbours
from bench.loopback import CHANNEL, GUILD
from bench.members import Member
from bench.neighbours import loud
from bot.discord_io.in_flight import MAX_FOR_A_SERVER
from tests.process import connect, log_of, sql, until
from tests.stalling import ENDLESS_DICE


def answered(replies):
    return sum(reply.done.is_set() for reply in replies)


async def test_a_quiet_server_does_not_wait_in_a_loud_ones_line(discord, host, mira):
    with connect(discord) as blocker, host.hurried(defer=0):
        blocker.execute("BEGIN IMMEDIATE")
        for _ in range(90):
            last = await discord.send(loud(discord).command("roll", dice="1000#d2>1+1+1+1"))
        quiet = await discord.send(mira.command("roll", dice="d6"))
        await until(lambda: quiet.deferred)
    await until(lambda: answered([quiet, last]) == 2)
    order = [channel for (channel,) in sql(discord, "SELECT channel FROM entries ORDER BY rowid")]
    assert len(order) == 91
    assert order.index(CHANNEL) < 30


async def test_a_roll_is_small_in_the_log_or_refused(discord, mira):
    assert "5,000" in (await mira.slash("roll", dice="1000#d2>1" + "+1" * 245)).text
    assert (
        "32 KiB"
        in (await mira.slash("roll", dice="50#" + "+".join(["d1000000mi999999+d999999mi999998"] * 10))).text
    )
    odd = "d{" + "1," * 100 + "2}"
    for typed in (f"1000{odd}", f"500#{odd}+d{{3,4}}", "1000#d1000000", "1000d1000000", "1000#d20>=11"):
        assert not (await mira.slash("roll", dice=typed)).ephemeral
    assert sql(discord, "SELECT max(length(dice) + length(event)) < 32768 FROM entries") == [(1,)]
    _, mixed, repeated, _, tested = await log_of(mira)
    assert [die["sides"] for die in mixed["dice"]] == [101, 2] * 500
    assert repeated["totals"] == [die["value"] for die in repeated["dice"]]
    assert tested["outcomes"] == ["passed" if total >= 11 else "failed" for total in tested["totals"]]


async def test_one_servers_slow_jobs_leave_a_worker_for_others(discord, host, mira):
    hard = [await discord.send(loud(discord).command("odds roll", dice=ENDLESS_DICE)) for _ in range(20)]
    await until(lambda: answered(hard) >= 9)
    assert sum("waiting in this server" in reply.text for reply in hard) == 9
    await mira.slash("roll", dice="d6")
    assert "Nothing was" not in (await mira.slash("odds roll", dice="2d6")).text
    assert "Nothing was" not in (await mira.slash("log stats")).text
    assert answered(hard) == 9
    host.services.workers.time_out()
    await until(lambda: any("seconds of work" in reply.text for reply in hard))


async def test_one_person_has_one_worker_on_however_many_servers(discord, host, mira):
    everywhere = [Member(discord, 7, CHANNEL + n, GUILD + n) for n in range(1, 9)]
    hard = [await discord.send(who.command("odds roll", dice=ENDLESS_DICE)) for who in everywhere]
    await until(host.services.workers.has_stalled)
    assert "Mean **7**" in (await mira.slash("odds roll", dice="2d6")).text
    assert answered(hard) == 0


async def test_somebody_who_is_busy_elsewhere_holds_up_nobody_here(discord, host, mira):
    hard = await discord.send(loud(discord, user=7).command("odds roll", dice=ENDLESS_DICE))
    await until(host.services.workers.has_stalled)
    await discord.send(Member(discord, 7).command("odds roll", dice=ENDLESS_DICE))
    assert "Mean **7**" in (await mira.slash("odds roll", dice="2d6")).text
    assert not hard.done.is_set()


async def test_a_rate_limited_channel_fills_only_its_own_servers_places(discord, host, mira):
    discord.troubles.channel_limit = 1, 25.0
    replies = [await loud(discord).slash("roll", dice="d6", secret=True) for _ in range(MAX_FOR_A_SERVER + 5)]
    assert "too busy" in replies[-1].text
    await mira.slash("roll", dice="d6", secret=True)
    await until(lambda: CHANNEL in discord.last_sent)


async def test_a_card_that_waits_too_long_for_its_channel_can_be_posted_by_hand(discord, host, mira):
    discord.troubles.channel_limit = 1, 25.0
    host.deadlines.channel_queue = 0.05
    replies = [await mira.slash("roll", dice="d6", secret=True) for _ in range(3)]
    await until(lambda: "Post" in str(replies[-1].followups))


@pytest.mark.parametrize(
    "name", ["Odds with `check_dice d10000`", "Importing 100 `d10000+n` tables", "The longest table results"]
)
async def test_costly_things_within_the_limits_are_answered(discord, mira, name):
    act = await neighbours.ABUSES[name](discord)
    for reply in await asyncio.gather(act(), act()):
        assert not neighbours.refused({name: [reply]})


async def test_the_benchmark_of_neighbours_runs(discord, mira):
    abuse = neighbours.ABUSES["Erasing one person after another"]
    with patch.object(discord, "processes", [SimpleNamespace(pid=os.getpid())]):
        replies, memory = await neighbours.beside(discord, abuse, 0.3)
    assert neighbours.refused(replies) == []
    assert replies["roll"]
    assert memory > 0
