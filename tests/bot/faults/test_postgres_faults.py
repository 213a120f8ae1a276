"""The bot on PostgreSQL, through a relay that can misbehave."""

import asyncio
from contextlib import contextmanager

import pytest

from bench.loopback import CHANNEL, GUILD
from bench.members import Member
from bench.relay import Relay
from bot.features import registry
from bot.store import copies
from bot.store.database import Database
from config.deadlines import USUAL_DEADLINES
from tests.process import log_of, times_shown, until


@pytest.fixture
async def relay(discord, host, migrated_postgres):
    host.deadlines.database_lock = 2  # the least that PostgreSQL's driver will wait for a connection
    host.deadlines.database_job = USUAL_DEADLINES.database_job  # housekeeping may be caught in a silence too
    async with Relay(migrated_postgres) as relay:
        await host.start(relay.url)
        assert '"#1"' in (await Member(discord).slash("roll", dice="d6")).text
        with Database(migrated_postgres).engine.connect() as watcher:
            await until(lambda: watcher.exec_driver_sql("SELECT posted FROM entries").scalar())
        yield relay


@contextmanager
def holding_the_servers_lock(url):
    with Database(url).engine.connect() as holder:
        holder.exec_driver_sql(f"SELECT pg_advisory_xact_lock({GUILD})")
        yield


async def twenty_rolls(discord):
    return [await discord.send(Member(discord, n).command("roll", dice="d6")) for n in range(1, 21)]


async def test_one_servers_held_lock_stops_no_other(discord, host, migrated_postgres):
    await host.start(migrated_postgres)
    elsewhere = Member(discord, 30, CHANNEL + 1, GUILD + 1)
    with holding_the_servers_lock(migrated_postgres):
        held = await twenty_rolls(discord)
        for number in (1, 2, 3):
            assert f'"#{number}"' in (await elsewhere.slash("roll", dice="d6")).text
        assert not any(reply.done.is_set() for reply in held)


async def test_a_lock_that_is_held_too_long_is_named_and_nothing_is_rolled(discord, host, migrated_postgres):
    host.deadlines.database_lock = 0.3
    await host.start(migrated_postgres)
    assert '"#1"' in (await Member(discord).slash("roll", dice="d6")).text
    with holding_the_servers_lock(migrated_postgres):
        held = await twenty_rolls(discord)
        await until(lambda: all("locked" in reply.text for reply in held))
    assert '"#2"' in (await Member(discord).slash("roll", dice="d6")).text


async def test_a_silent_database_hangs_no_command_and_no_stop(discord, host, relay):
    mira = Member(discord)
    await mira.slash("log show")
    relay.silent = True
    with host.hurried(database_job=0.2, optional_read=0.1):
        roll, log, help_ = await asyncio.gather(
            mira.slash("roll", dice="d6"), mira.slash("log show"), mira.slash("help")
        )
    assert "out of reach" in roll.text
    assert "out of reach" in log.text
    assert "out of reach" not in help_.text
    relay.silent = False
    assert '"#2"' in (await mira.slash("roll", dice="d6")).text
    relay.silent = True
    with host.hurried(database_job=0.5, defer=0):
        waiting = await discord.send(mira.command("roll", dice="d6"))
        await until(lambda: waiting.deferred)
        await host.stop()
    assert "out of reach" in waiting.text


async def test_a_commit_whose_answer_is_lost_is_reported_as_it_stands(discord, relay):
    mira, relay.lose_answer_to = Member(discord), b"hopeful"
    reply = await mira.slash("roll", dice="d6 hopeful")
    assert relay.lose_answer_to is None, "no answer was lost"
    assert not reply.ephemeral
    assert '"#2"' in reply.text
    assert len(await log_of(mira)) == 2


async def test_if_nobody_can_tell_whether_it_stands_that_is_said(discord, relay):
    mira, relay.lose_answer_to, relay.then_silent = Member(discord), b"hopeful", True
    assert "can't tell" in (await mira.slash("roll", dice="d6 hopeful")).text
    relay.silent = False
    await mira.slash("log show")
    await until(lambda: times_shown(discord, "hopeful") == 1)


async def test_after_a_move_no_roll_scans_the_log(discord, host, mira, postgres):
    for _ in range(10):
        await asyncio.gather(*(Member(discord, n).slash("roll", dice="d6") for n in range(1, 51)))
    await host.stop()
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
    await host.start(postgres)
    for _ in range(10):
        await mira.slash("roll", dice="d6")
    await host.stop()
    await until(lambda: counts()[2] >= 10)
    assert counts()[0] == scans


async def test_a_silent_database_keeps_many_servers_no_longer_than_a_few(discord, host, relay):
    """Forty connections that time out in turn, three at once, would take far longer than the stop waits."""
    relay.silent = True
    asks = [Member(discord, n + 2, CHANNEL + n, GUILD + n).command("log show") for n in range(40)]
    with host.hurried(defer=0, database_queue=0.4, database_job=0.5, drain=15):
        replies = [await discord.send(ask) for ask in asks]
        await until(lambda: all(reply.deferred for reply in replies))
        await host.stop()
    assert all("no result" in reply.text for reply in replies)
