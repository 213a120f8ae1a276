"""A real process on PostgreSQL, through a relay that can misbehave."""

import asyncio

import pytest

from bench.loopback import CHANNEL, GUILD
from bench.members import Member, launch
from bench.relay import Relay
from bot.features import registry
from bot.store import copies
from bot.store.database import Database
from tests.process import log_of, stop, times_shown, until


@pytest.fixture
async def relay(discord, postgres):
    async with Relay(postgres) as relay:
        await launch(discord, relay.url)
        assert '"#1"' in (await Member(discord).slash("roll", dice="d6")).text
        yield relay


async def test_one_servers_held_lock_stops_no_other(discord, postgres, relay):
    with Database(postgres).engine.connect() as holder:
        holder.exec_driver_sql(f"SELECT pg_advisory_xact_lock({GUILD})")
        held = [await discord.send(Member(discord, n).command("roll", dice="d6")) for n in range(1, 21)]
        for number in (1, 2, 3):
            assert (
                f'"#{number}"'
                in (await Member(discord, 30, CHANNEL + 1, GUILD + 1).slash("roll", dice="d6")).text
            )
        assert not any(reply.done.is_set() for reply in held)
        await until(lambda: all("locked" in reply.text for reply in held))
    assert '"#2"' in (await Member(discord).slash("roll", dice="d6")).text


async def test_a_silent_database_hangs_no_command_and_no_stop(discord, relay):
    mira = Member(discord)
    await mira.slash("log show")
    relay.silent = True
    replies = await asyncio.gather(mira.slash("roll", dice="d6"), mira.slash("log show"), mira.slash("help"))
    assert ["out of reach" in reply.text for reply in replies] == [True, True, False]
    relay.silent = False
    assert '"#2"' in (await mira.slash("roll", dice="d6")).text
    relay.silent = True
    waiting = await discord.send(mira.command("roll", dice="d6"))
    await until(lambda: waiting.deferred)
    await stop(discord)
    assert "out of reach" in waiting.text


async def test_a_commit_whose_answer_is_lost_is_reported_as_it_stands(discord, relay):
    mira, relay.lose_answer_to = Member(discord), b"hopeful"
    reply = await mira.slash("roll", dice="d6 hopeful")
    assert (reply.ephemeral, '"#2"' in reply.text, relay.lose_answer_to) == (False, True, None)
    assert len(await log_of(mira)) == 2


async def test_if_nobody_can_tell_whether_it_stands_that_is_said(discord, relay):
    mira, relay.lose_answer_to, relay.then_silent = Member(discord), b"hopeful", True
    assert "can't tell" in (await mira.slash("roll", dice="d6 hopeful")).text
    relay.silent = False
    await mira.slash("log show")
    await until(lambda: times_shown(discord, "hopeful") == 1)


async def test_after_a_move_no_roll_scans_the_log(discord, mira, postgres):
    for _ in range(10):
        await asyncio.gather(*(Member(discord, n).slash("roll", dice="d6") for n in range(1, 51)))
    await stop(discord)
    copies.move(
        Database(f"sqlite:///{discord.folder / 'tenfoot.db'}"), Database(postgres), registry().catalog
    )

    def counts():
        with Database(postgres).engine.connect() as connection:
            asked = (
                "SELECT seq_scan, last_analyze, n_tup_upd FROM pg_stat_user_tables WHERE relname = 'entries'"
            )
            return connection.exec_driver_sql(asked).one()

    await until(lambda: counts()[1] and counts()[0])
    scans = counts()[0]
    await launch(discord, postgres)
    for _ in range(10):
        await mira.slash("roll", dice="d6")
    await stop(discord)
    await until(lambda: counts()[2] >= 10)
    assert counts()[0] == scans


async def test_a_silent_database_keeps_many_servers_no_longer_than_a_few(discord, relay):
    relay.silent = True
    asks = [Member(discord, n + 2, CHANNEL + n, GUILD + n).command("log show") for n in range(40)]
    replies = [await discord.send(ask) for ask in asks]
    await until(lambda: all(reply.deferred for reply in replies))
    await stop(discord)
    assert all("no result" in reply.text for reply in replies)
