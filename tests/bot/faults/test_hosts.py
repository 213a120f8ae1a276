"""Starting up, and deleting what belongs to a server or a channel that has gone."""

import asyncio

import pytest

from bench.loopback import CHANNEL, GUILD, guild
from bench.members import TENFOOT, Member, launch
from tests.process import sql, stop, until

OTHER, DAY = GUILD + 1, 24 * 60 * 60


def said(discord):
    return discord.log.read_text()


async def days_later(discord, days):
    """Restart the bot, and wait until it has tidied up."""
    await stop(discord)
    sql(discord, f"UPDATE servers SET left_at = left_at - {days * DAY}")
    sql(discord, f"UPDATE places SET deleted_at = deleted_at - {days * DAY}")
    sql(discord, "INSERT INTO games (id, home, started, deleted) VALUES (1, 1, 0, 1)")
    await launch(discord)
    await until(lambda: not sql(discord, "SELECT 1 FROM games WHERE deleted"))


def homes(discord):
    return [home - CHANNEL for (home,) in sql(discord, "SELECT home FROM games ORDER BY home")]


@pytest.fixture
async def players(discord):
    """One on each of two servers that have the bot, and one on a server that has only their own app."""
    discord.guilds = [guild(GUILD, CHANNEL, CHANNEL + 5, CHANNEL + 6), guild(OTHER, CHANNEL + 1)]
    await launch(discord)
    people = [Member(discord, 1, CHANNEL + n, GUILD + n, user_install=n == 2) for n in range(3)]
    for who in people:
        await who.slash("character set", name="Mira")
        await who.slash("macro set", name="sword", dice="d6", personal=True)
    await until(lambda: len(sql(discord, "SELECT id FROM servers")) == 2)
    return people


async def remove(discord, server):
    discord.guilds = [each for each in discord.guilds if each["id"] != str(server)]
    await discord.announce("GUILD_DELETE", {"id": str(server)})
    await until(lambda: sql(discord, f"SELECT 1 FROM servers WHERE id = {server} AND left_at"))


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(discord, players):
    await discord.announce("GUILD_DELETE", {"id": str(OTHER), "unavailable": True})
    await remove(discord, GUILD)
    await days_later(discord, 29)
    assert homes(discord) == [0, 1, 2]
    await days_later(discord, 1)
    assert homes(discord) == [1, 2]
    for table, column in (("characters", "server"), ("macros", "server"), ("entries", "channel")):
        assert len(sql(discord, f"SELECT DISTINCT {column} FROM {table}")) == 2
    assert sql(discord, "SELECT * FROM servers") == [(OTHER, None)]


@pytest.mark.parametrize(
    ("command", "options"), [("roll", {}), ("macro set", {"name": "axe", "personal": True})]
)
async def test_adding_the_bot_back_or_playing_there_calls_it_off(discord, players, command, options):
    for server in (GUILD, OTHER):
        await remove(discord, server)
    discord.guilds = [guild(GUILD, CHANNEL)]
    await discord.announce("GUILD_CREATE", discord.guilds[0])
    await until(lambda: not sql(discord, f"SELECT 1 FROM servers WHERE id = {GUILD} AND left_at"))
    await players[1].slash(command, dice="d6", **options)
    await days_later(discord, 31)
    assert (homes(discord), sql(discord, "SELECT * FROM servers")) == ([0, 1, 2], [(GUILD, None)])


async def test_a_removal_while_the_bot_was_offline_counts_even_for_a_released_game(discord, players):
    sql(discord, "UPDATE games SET server = NULL")
    await days_later(discord, 0)
    discord.guilds.pop()
    await days_later(discord, 0)
    await days_later(discord, 30)
    assert homes(discord) == [0, 2]


async def test_a_removal_while_the_gateway_was_down_counts(discord, players):
    discord.guilds.pop()
    await discord.end_session()
    await until(lambda: sql(discord, "SELECT id FROM servers WHERE left_at") == [(OTHER,)])
    assert discord.identifies == 2


async def test_a_deleted_channel_takes_its_game_unless_that_has_another(discord, players):
    await players[0].slash("game start")
    await players[0].slash("game link", channel=CHANNEL + 5)
    for thread, parent in ((7, 6), (8, 5), (9, 5)):
        await Member(discord, 2, CHANNEL + thread, thread=(CHANNEL + parent, 12)).slash("roll", dice="d6")
    for each in (0, 6, 1):
        server = str(OTHER if each == 1 else GUILD)
        await discord.announce("CHANNEL_DELETE", {"id": str(CHANNEL + each), "type": 0, "guild_id": server})
    thread = {"id": str(CHANNEL + 8), "type": 12, "guild_id": str(GUILD), "parent_id": str(CHANNEL + 5)}
    await discord.announce("THREAD_DELETE", thread)
    await until(lambda: len(sql(discord, "SELECT 1 FROM places WHERE deleted_at")) == 4)
    await days_later(discord, 29)
    assert homes(discord) == [0, 1, 2, 7, 8, 9]
    await days_later(discord, 1)
    assert homes(discord) == [2, 5, 9]
    assert '"#4"' in (await Member(discord, 2, CHANNEL + 5).slash("roll", dice="d6")).text


async def test_a_start_prints_both_links_and_what_the_portal_lacks(discord):
    await launch(discord)
    assert (
        "scope=bot" in said(discord),
        "integration_type=1" in said(discord),
        "To do" in said(discord),
    ) == (True, True, False)
    await discord.kill()
    commands_only = {"scopes": ["applications.commands"], "permissions": "0"}
    discord.application["integration_types_config"] = {"0": {"oauth2_install_params": commands_only}}
    await launch(discord)
    assert all(each in said(discord) for each in ("`bot` scope", "tick User Install"))
    await discord.kill()
    commands_only |= {"scopes": ["bot"], "permissions": "3072"}
    await launch(discord)
    assert "embed links, attach files, send messages in threads" in said(discord)


@pytest.mark.parametrize("seconds", [7, 3_000])
async def test_a_rate_limited_sync_is_named_and_does_not_stop_the_bot(discord, seconds):
    discord.troubles.sync_limited_for = seconds
    await launch(discord)
    assert ("429" in said(discord), "firewall" in said(discord), discord.syncs) == (True, False, 0)
    await until(lambda: discord.syncs or seconds > 30)
    await stop(discord)


async def test_a_restart_loop_cannot_use_up_the_days_identifies(discord):
    discord.troubles.identifies |= {"remaining": 400, "reset_after": 380 * 2_000}
    await launch(discord)
    assert "waits 2 seconds" in said(discord)
    await discord.kill()
    discord.troubles.identifies |= {"remaining": 15, "reset_after": 3_600_000}
    await discord.start(TENFOOT, DISCORD_TOKEN="x")
    await until(lambda: "waits 3600 seconds" in said(discord))
    await asyncio.sleep(0.5)
    await stop(discord)
    assert discord.identifies == 1
