"""Worker processes are replaced when they die, and never outlive their use."""

import asyncio
import os
import signal
from contextlib import suppress
from dataclasses import replace

import psutil

from bench.loopback import GUILD
from bench.members import Member, launch
from bot.cli import WORKER_START
from bot.engine.workers import Workers
from tests.databases import PATIENT
from tests.process import is_running, until
from tests.stalling import ancestry


async def free_worker(host):
    """Return the id of the process that will take the bot's next job."""
    for _ in range(2):  # the first may be replaced for being slow to start
        pid = await host.services.workers.run(GUILD, 1, 60, os.getpid)
    return pid


async def test_a_worker_that_is_killed_is_replaced(host, mira):
    with suppress(ProcessLookupError):
        os.kill(await free_worker(host), signal.SIGKILL)
    assert "Mean **7**" in (await mira.slash("odds roll", dice="2d6")).text


async def test_odds_past_the_limit_are_stopped_while_others_are_answered(discord, host, mira):
    worker = await free_worker(host)
    hard = await discord.send(mira.command("odds roll", dice="200d100k100"))
    assert not (await Member(discord, 2).slash("roll", dice="d6")).ephemeral
    assert not hard.done.is_set()
    await until(hard.done.is_set)
    assert hard.ephemeral
    assert "2 seconds" in hard.text
    await until(lambda: not is_running(worker))
    assert "Mean **7**" in (await mira.slash("odds roll", dice="2d6")).text


async def test_idle_workers_and_their_fork_server_are_let_go_and_come_back():
    workers = Workers(WORKER_START, replace(PATIENT, worker_idle=0.2))
    try:
        pids = await asyncio.gather(*(workers.run(number, number, 60, ancestry) for number in (1, 2)))
        (first, fork_server), (second, _) = pids
        assert len({first, second, fork_server, os.getpid()}) == 4
        await until(lambda: not any(map(is_running, (first, second, fork_server))))
        _, new_fork_server = await workers.run(1, 1, 60, ancestry)
        assert new_fork_server != fork_server
    finally:
        workers.stop()


async def test_a_real_bots_helpers_start_when_needed_are_replaced_and_end_with_it(discord):
    await launch(discord)
    mira, bot = Member(discord, patience=120), psutil.Process(discord.processes[0].pid)
    assert bot.children() == []
    await mira.slash("odds roll", dice="d6")
    for helper in bot.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            helper.kill()
    assert "Mean **7**" in (await mira.slash("odds roll", dice="2d6")).text

    before = seconds_of_work(bot)
    hard = await discord.send(mira.command("odds roll", dice="200d100k100"))
    await until(lambda: seconds_of_work(bot) > before + 0.2 or hard.deferred)
    helpers = [helper.pid for helper in bot.children(recursive=True)]
    await discord.kill()
    await until(lambda: not any(map(is_running, helpers)), 20)


def seconds_of_work(bot):
    """Add up the processor time of the bot's helpers."""
    seconds = 0
    for helper in bot.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += helper.cpu_times().user
    return seconds
