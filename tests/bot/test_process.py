"""The bot over real sockets, and what can go wrong with it. Tests that `launch` it use a real process."""

import asyncio
import os
import pty
import resource
import signal
import stat

import pytest

from bench import crashes, delve, evening
from bench.load import flood
from bench.loopback import CHANNEL, GUILD, text_of, user
from bench.members import TENFOOT, Member, launch
from bench.troubles import Fault
from bot.discord_io.in_flight import MAX_FOR_A_SERVER
from bot.discord_io.rate_limiter import RateLimiter
from bot.store.database import LOG_MODE, LOG_MODE_AT, Database
from rules.errors import Refusal
from tests.host import TOKEN
from tests.process import connect, log_of, run_to_end, until


async def test_each_answer_is_one_call_and_commands_sync_once(discord, host, mira):
    for user_install in (False, True):
        who = Member(discord, 5 + user_install, user_install=user_install)
        replies = [
            await who.slash("roll", dice="2d6"),
            await who.slash("disarm", thief_level=3),
            await who.slash("reaction", creature="Goblins"),
            await who.slash("influence", aim="befriend", charisma=12),
        ]
        assert [reply.calls for reply in replies] == [1] * 4
        assert not any(reply.ephemeral for reply in replies)
    assert all(each["integration_types"] == [0, 1] for each in discord.commands)
    assert all(each["contexts"] == [0, 1, 2] for each in discord.commands)
    await host.kill()
    await host.start()
    assert discord.syncs == 1


@pytest.mark.parametrize("backend", ["sqlite", "postgres"])
async def test_the_benchmark_plays_every_command(discord, host, backend, request, monkeypatch):
    monkeypatch.setattr(evening, "WINDOW", -1)  # with no limit on the rate, it need not pace itself
    database = request.getfixturevalue("postgres") if backend == "postgres" else "tenfoot.db"
    client = await host.start(database, rate_limiter=RateLimiter(10**6))
    clock, (ref, deputy, thief, fighter) = evening.Clock(), (Member(discord, n) for n in range(1, 5))
    await clock.slash(ref, "game start")
    await clock.slash(ref, "game referee", user=deputy.id)
    await evening.play(clock, ref, thief, fighter)
    await delve.play(clock, ref, thief, fighter)
    await evening.keep_house(clock, deputy, thief, CHANNEL + 100)
    await evening.try_the_rest(clock, fighter)
    commands = {
        f"/{each.qualified_name}" for each in client.tree.walk_commands() if hasattr(each, "callback")
    }
    assert commands <= set(clock.replies)
    assert "Traceback" not in discord.log.read_text()


async def test_twenty_clicks_at_once_give_one_try_and_twenty_players_lose_no_step(discord, mira):
    await mira.slash("game start")
    await mira.slash("rules set", setting="step", value="number")
    card = await evening.Clock().posted(mira, "reaction", table="adnd", mood=50, save=30)
    players = [Member(discord, 10 + n) for n in range(21)]
    await asyncio.gather(*(who.slash("character set", charisma=18) for who in players))
    replies = await asyncio.gather(*(who.click(card, "Befriend") for who in [players[0]] * 20 + players[1:]))
    assert sum(not reply.ephemeral for reply in replies[:20]) == 1
    tries = [entry for entry in await log_of(mira) if entry["kind"] == "influence"]
    assert len(tries) == 21
    assert [entry["before"] for entry in tries] == [50] + [entry["total"] for entry in tries[:-1]]


async def test_a_repeated_event_rolls_once_even_across_a_restart(discord, host, mira):
    event = mira.command("roll", dice="d20")
    assert (await mira.ask(event, copies=3)).calls == 1
    await mira.slash("roll", dice="d4")
    with connect(discord) as database:
        await until(lambda: database.execute("SELECT min(posted) FROM entries").fetchall() == [(1,)])
    await host.kill()
    await host.start()
    repeat = await discord.send(event)
    assert [entry["inputs"]["dice"] for entry in await log_of(mira)] == ["d20", "d4"]
    assert repeat.calls == 0


async def test_kill_9_under_load_loses_nothing(discord):
    assert await crashes.survive(discord, kills=3) > 100


async def test_a_slow_database_defers(discord, host, mira):
    with connect(discord) as blocker, host.hurried(defer=0):
        blocker.execute("BEGIN IMMEDIATE")
        public = await discord.send(mira.command("roll", dice="d20 a"))
        secret = await discord.send(mira.command("roll", dice="d20 a", secret=True))
        await until(lambda: public.deferred and secret.deferred)
    await host.finished()
    assert not public.ephemeral
    assert "1d20" in public.text
    assert secret.ephemeral
    assert "1d20" in secret.text
    assert discord.last_sent
    assert sum("1d20" in text_of(message) for message in discord.public) == 1
    assert '"#3"' in (await mira.slash("roll", dice="d6")).text


async def test_a_locked_database_says_so(discord, host):
    host.deadlines.database_lock = 0.3
    await host.start()
    mira = Member(discord)
    await mira.slash("roll", dice="d6")
    with connect(discord) as blocker, host.hurried(defer=0):
        blocker.execute("BEGIN IMMEDIATE")
        locked = await mira.slash("roll", dice="d6")
    assert locked.deferred
    assert locked.ephemeral
    assert "locked" in locked.text
    assert '"#2"' in (await mira.slash("roll", dice="d6")).text


async def test_a_missing_database_is_not_written_into_the_void(discord, mira):
    await mira.slash("roll", dice="d6")
    path = discord.folder / "tenfoot.db"
    path.rename(path.with_name("away"))
    missing = await mira.slash("roll", dice="d6")
    assert missing.ephemeral
    assert "missing" in missing.text
    assert not path.exists()
    assert "Tenfoot" in (await mira.slash("help")).text
    path.with_name("away").rename(path)
    assert "#2" in (await mira.slash("roll", dice="d6")).text


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_is_an_honest_error_and_passes(discord):
    await launch(discord)
    mira = Member(discord)
    await mira.slash("roll", dice="d6")
    pid = discord.processes[0].pid
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
    full = await mira.slash("roll", dice="d6")
    assert full.ephemeral
    assert "full" in full.text
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert "#2" in (await mira.slash("roll", dice="d6")).text


async def test_the_rate_and_overload_are_refused_without_queueing(discord, mira):
    replies = await asyncio.gather(*(mira.slash("roll", dice="d6") for _ in range(35)))
    assert sum("30 commands in 10 seconds" in reply.text and reply.ephemeral for reply in replies) == 5
    with connect(discord) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        crowd = [
            await discord.send(Member(discord, 100 + n).command("roll", dice="d6"))
            for n in range(MAX_FOR_A_SERVER + 20)
        ]
        await until(lambda: sum("too busy" in reply.text for reply in crowd) == 20)
    await until(lambda: all(reply.done.is_set() for reply in crowd))
    assert not (await Member(discord, 2).slash("roll", dice="d6")).ephemeral


async def test_the_gateway_drops_and_resumes(discord, mira):
    await mira.slash("roll", dice="d6")
    await discord.drop()
    assert "#2" in (await mira.slash("roll", dice="d6")).text
    assert discord.resumes == 1
    assert discord.syncs == 1


async def test_sigterm_finishes_what_is_in_flight_and_leaves_a_private_file_at_rest(discord):
    await launch(discord)
    mira, process, path = Member(discord), discord.processes[0], discord.folder / "tenfoot.db"
    with connect(discord) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        waiting = await discord.send(mira.command("roll", dice="d6"))
        await mira.slash("help")  # events arrive in order, so the roll is in hand by now
        process.send_signal(signal.SIGTERM)
        while "restarting" not in (await mira.slash("help")).text:
            assert not waiting.done.is_set()
        assert "restarting" in (await mira.slash("roll", dice="d6")).text
    assert await asyncio.wait_for(process.wait(), 60) == 0
    assert not waiting.ephemeral
    assert "#1" in waiting.text
    assert "Traceback" not in discord.log.read_text()
    assert "loopback.token" not in discord.log.read_text()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert not path.read_bytes()[LOG_MODE_AT:].startswith(LOG_MODE)
    with connect(discord) as database:
        assert database.execute("SELECT posted FROM entries").fetchall() == [(1,)]


async def test_a_backup_under_load_starts_a_bot(discord, host):
    await launch(discord)
    mira, rolled = Member(discord), []
    card = (await mira.slash("reaction")).message

    async def back_up():
        await until(lambda: rolled)
        return await asyncio.to_thread(host.tenfoot, "backup", "copy.db")

    backup = asyncio.create_task(back_up())
    await flood(discord, "roll", lambda _: backup.done(), rolled)
    assert backup.result().status == 0
    assert "exists already" in host.tenfoot("backup", "copy.db").said
    assert "Stop the bot" in host.tenfoot("restore", "copy.db").said
    await discord.kill()
    await host.start("copy.db")
    assert "Referee panel" in (await mira.click(card, "Referee")).text
    numbers = [entry["number"] for entry in await log_of(mira)]
    assert numbers == list(range(1, max(len(numbers), 2) + 1))


async def test_a_newer_database_is_refused_untouched(discord, host):
    with connect(discord) as database:
        database.executescript(
            "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9999')"
        )
    before = host.path.read_bytes()
    ended = host.tenfoot("run")
    assert ended.status == 1
    assert "newer Tenfoot" in ended.said
    assert host.path.read_bytes() == before


def check_advice(said, cure):
    assert cure in said
    assert TOKEN not in said
    assert len(said.splitlines()) < 8, said


@pytest.mark.parametrize(
    ("settings", "cure"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN"),
        ({"TENFOOT_DATABASE_URL": f"mysql://me:{TOKEN}@127.0.0.1/db"}, "sqlite:///"),
    ],
    ids=["no token", "url"],
)
async def test_a_start_with_wrong_settings_says_what_to_do(host, settings, cure):
    ended = host.tenfoot("run", **settings)
    assert ended.status == 1
    check_advice(ended.said, cure)


async def test_a_start_with_a_rejected_token_says_what_to_do(discord):
    discord.troubles.rejects_token = True
    ended = await run_to_end(discord, DISCORD_TOKEN=TOKEN)
    assert ended.status == 1
    check_advice(ended.said, "rejected the token")


async def test_a_start_with_no_network_says_what_to_do(discord, host):
    await discord.unplug()
    with pytest.raises(Refusal) as refused:
        await host.start()
    check_advice(discord.log.read_text() + str(refused.value), "Could not reach")


async def test_a_terminal_is_asked_for_the_token_once(discord):
    """The second start also shows that the settings for shards reach the bot."""
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = await asyncio.create_subprocess_exec(
        *TENFOOT, env=discord.environment(), cwd=discord.folder, start_new_session=True, **streams
    )
    discord.processes.append(process)
    screen = bytearray()
    asyncio.get_running_loop().add_reader(ours, lambda: screen.extend(os.read(ours, 4096)))
    await until(lambda: b"Paste it here" in screen)
    os.write(ours, b"typed.token \n")
    await until(lambda: b"Invite" in screen)
    asyncio.get_running_loop().remove_reader(ours)
    assert b"discord.com/developers" in screen
    assert b"typed.token" not in screen
    (saved,) = discord.folder.rglob("token.env")
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    await discord.kill()
    discord.shards = 3
    await discord.launch(TENFOOT, TENFOOT_SHARD_COUNT="3", TENFOOT_SHARD_IDS="1")
    assert [discord.connected(shard) for shard in (1, 2)] == [True, False]
    assert not (await Member(discord, guild=1 << 22).slash("roll", dice="d6")).ephemeral


async def test_two_bots_share_postgres(discord, host, postgres):
    discord.shards = 2
    migrations = await asyncio.gather(*(asyncio.to_thread(Database(postgres).migrate) for _ in range(2)))
    assert sorted(migrations) == [False, True]
    await asyncio.gather(*(host.start(postgres, shard_count=2, shard_ids=[shard]) for shard in (0, 1)))
    assert discord.syncs == 1
    places = [(CHANNEL + shard, GUILD + (shard << 22)) for shard in (0, 1)]
    await asyncio.gather(
        *(Member(discord, n, *place).slash("roll", dice="d6") for n in range(1, 41) for place in places)
    )
    for place in places:
        assert [entry["number"] for entry in await log_of(Member(discord, 99, *place))] == list(range(1, 41))
    here, there = (Member(discord, 1, *place) for place in places)
    await here.click((await here.slash("privacy delete")).message, "Erase")
    assert sum(entry["user"] is None for entry in await log_of(there)) == 1


async def test_of_six_players_who_disarm_at_once_one_hits_the_trap(discord, mira):
    """Each has Dexterity 3, which always springs the trap."""
    await mira.slash("game start")
    chest = await evening.Clock().posted(mira, "trap set", name="Chest")
    players = [Member(discord, 10 + n) for n in range(6)]
    await asyncio.gather(*(who.slash("character set", dexterity=3, **{"class": "elf"}) for who in players))
    risks = [(who, (await who.click(chest, "Disarm")).message) for who in players[:3]]
    replies = await asyncio.gather(
        *(who.click(risk, "Roll") for who, risk in risks), *(who.slash("disarm") for who in players[3:])
    )
    (sprung,) = [reply for reply in replies if not reply.ephemeral]
    assert "gone off" not in sprung.text
    assert sum("gone off" in reply.text for reply in replies) == 5
    assert [entry["kind"] for entry in await log_of(mira)].count("disarm") == 1


async def test_a_slow_reaction_with_private_numbers_stays_private(discord, host, mira):
    await mira.slash("game start")
    with connect(discord) as blocker, host.hurried(defer=0):
        blocker.execute("BEGIN IMMEDIATE")
        slow = await discord.send(mira.command("reaction", creature="Ogre", hd="9", morale=11))
        await until(lambda: slow.deferred)
    await until(lambda: slow.done.is_set() and discord.last_sent)
    assert slow.ephemeral
    assert "morale 11" in slow.text
    assert "Ogre" in str(discord.public)
    assert "morale" not in str(discord.public)


async def test_a_reveal_that_discord_drops_comes_later_with_its_result(discord, mira):
    seal = await evening.Clock().posted(mira, "roll", dice="d20 treachery", secret=True)
    discord.troubles.faults = [Fault(status=404)]
    await discord.send(mira.press(seal, "Reveal"))
    await until(lambda: "did not take" in discord.log.read_text())
    assert "treachery" not in str(discord.public)
    assert "treachery" in (await mira.slash("roll", dice="d6")).text


async def test_a_mention_takes_the_name_that_discord_sends_with_it(discord, mira):
    event = mira.command("roll", dice=f"d20 # for <@{10**17}>")
    event["data"]["resolved"] = {"users": {str(10**17): user(10**17) | {"global_name": "Brand"}}}
    assert "@Brand" in (await mira.ask(event)).text
