"""Starting up, and deleting what belongs to a server or a channel that has gone."""

from unittest.mock import AsyncMock

import pytest

from bench.loopback import CHANNEL, GUILD, guild
from bench.members import Member
from bot.discord_io.client import Tenfoot
from tests.process import sql, until

OTHER, DAY = GUILD + 1, 24 * 60 * 60


def said(discord):
    return discord.log.read_text()


async def days_later(host, days):
    """Restart the bot, and wait until it has tidied up."""
    discord = host.discord
    await host.stop()
    sql(discord, f"UPDATE servers SET left_at = left_at - {days * DAY}")
    sql(discord, f"UPDATE places SET deleted_at = deleted_at - {days * DAY}")
    sql(discord, "INSERT INTO games (id, home, started, deleted) VALUES (1, 1, 0, 1)")
    await host.start()
    await until(lambda: not sql(discord, "SELECT 1 FROM games WHERE deleted"))


def homes(discord):
    return [home - CHANNEL for (home,) in sql(discord, "SELECT home FROM games ORDER BY home")]


@pytest.fixture
async def players(discord, host):
    """Seat a player on each of two servers that have the bot, and one who has it only as their own app."""
    discord.guilds = [guild(GUILD, CHANNEL, CHANNEL + 5, CHANNEL + 6), guild(OTHER, CHANNEL + 1)]
    await host.start()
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


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(discord, host, players):
    await discord.announce("GUILD_DELETE", {"id": str(OTHER), "unavailable": True})
    await remove(discord, GUILD)
    await days_later(host, 29)
    assert homes(discord) == [0, 1, 2]
    await days_later(host, 1)
    assert homes(discord) == [1, 2]
    for table, column in (("characters", "server"), ("macros", "server"), ("entries", "channel")):
        assert len(sql(discord, f"SELECT DISTINCT {column} FROM {table}")) == 2
    assert sql(discord, "SELECT * FROM servers") == [(OTHER, None)]


@pytest.mark.parametrize(
    ("command", "options"), [("roll", {}), ("macro set", {"name": "axe", "personal": True})]
)
async def test_adding_the_bot_back_or_playing_there_calls_it_off(discord, host, players, command, options):
    for server in (GUILD, OTHER):
        await remove(discord, server)
    discord.guilds = [guild(GUILD, CHANNEL)]
    await discord.announce("GUILD_CREATE", discord.guilds[0])
    await until(lambda: not sql(discord, f"SELECT 1 FROM servers WHERE id = {GUILD} AND left_at"))
    await players[1].slash(command, dice="d6", **options)
    await days_later(host, 31)
    assert homes(discord) == [0, 1, 2]
    assert sql(discord, "SELECT * FROM servers") == [(GUILD, None)]


async def test_a_removal_while_the_bot_was_offline_counts(discord, host, players):
    await days_later(host, 0)
    discord.guilds.pop()
    await days_later(host, 0)
    await days_later(host, 30)
    assert homes(discord) == [0, 2]


async def test_a_removal_while_the_gateway_was_down_counts(discord, host, players):
    discord.guilds.pop()
    await discord.end_session()
    await until(lambda: sql(discord, "SELECT id FROM servers WHERE left_at") == [(OTHER,)])
    assert discord.identifies == 2


async def test_a_deleted_channel_takes_its_game_unless_that_has_another(discord, host, players):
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
    await days_later(host, 29)
    assert homes(discord) == [0, 1, 2, 7, 8, 9]
    await days_later(host, 1)
    assert homes(discord) == [2, 5, 9]
    assert '"#4"' in (await Member(discord, 2, CHANNEL + 5).slash("roll", dice="d6")).text


async def test_a_start_prints_both_links_and_what_the_portal_lacks(discord, host, capsys):
    async def printed():
        await host.start()
        await host.stop()
        return capsys.readouterr().out

    complete = await printed()
    assert "scope=bot" in complete
    assert f"permissions={1024 + 2048 + 16384 + 32768 + (1 << 38)}" in complete
    assert "integration_type=1" in complete
    assert "To do" not in complete

    commands_only = {"scopes": ["applications.commands"], "permissions": "0"}
    discord.application["integration_types_config"] = {"0": {"oauth2_install_params": commands_only}}
    lacking = await printed()
    assert "`bot` scope" in lacking
    assert "tick User Install" in lacking

    commands_only |= {"scopes": ["bot"], "permissions": "3072"}
    assert "embed links, attach files, send messages in threads" in await printed()


@pytest.mark.parametrize("seconds", [1, 3_000])
async def test_a_rate_limited_sync_is_named_and_does_not_stop_the_bot(discord, host, seconds):
    discord.troubles.sync_limited_for = seconds
    host.deadlines.command_sync = 0.1
    await host.start()
    await until(lambda: "429" in said(discord))
    assert "firewall" not in said(discord)
    assert discord.syncs == 0
    discord.troubles.sync_limited_for = 0
    await until(lambda: discord.syncs or seconds > 30)
    await host.stop()


async def test_a_restart_loop_cannot_use_up_the_days_identifies(discord, host, monkeypatch):
    discord.troubles.identifies |= {"remaining": 400, "reset_after": 380 * 1_000}
    await host.start()
    assert "waits 1 seconds" in said(discord)
    await host.kill()
    discord.troubles.identifies |= {"remaining": 15, "reset_after": 3_600_000}
    monkeypatch.setattr(Tenfoot, "connect", connect := AsyncMock())
    await host.begin()
    await until(lambda: "waits 3600 seconds" in said(discord))
    await host.stop()
    connect.assert_not_called()
    assert discord.identifies == 1
