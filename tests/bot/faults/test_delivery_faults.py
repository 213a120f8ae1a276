"""A result is shown once, and one bad card never costs another, whatever Discord does."""

import pytest

from bench.loopback import CHANNEL, GUILD, text_of
from bench.members import Member
from bench.troubles import Fault
from tests.process import connect, log_of, sql, times_shown, until

FOR_EVER = 600


def failures(discord):
    return discord.log.read_text().count("did not take")


def giving_up_on(host, fault):
    """Shorten the deadline for a call to Discord, if this fault would keep the call waiting for ever."""
    return host.hurried(discord_call=0.5) if fault.delay == FOR_EVER else host.hurried()


@pytest.mark.parametrize(
    "faults",
    [
        [Fault(status=404)],
        [Fault(status=500), Fault(status=404)],
        [Fault(drops=True)] * 3,
        [Fault(delay=FOR_EVER)],
    ],
    ids=["refused", "error", "cut off", "hangs"],
)
async def test_a_roll_that_discord_drops_comes_with_the_next_reply(discord, host, mira, faults):
    discord.troubles.faults = list(faults)
    with giving_up_on(host, faults[0]):
        await discord.send(mira.command("roll", dice="d20 lost"))
        await until(lambda: failures(discord))
    assert "lost" not in (await Member(discord, 2).slash("roll", dice="d6")).text
    for _ in range(2):
        await mira.slash("roll", dice="d6")
        assert times_shown(discord, "lost") == 1


@pytest.mark.parametrize(
    "fault",
    [
        *(Fault(shown=True, delay=seconds) for seconds in (0.5, FOR_EVER)),
        Fault(shown=True, status=502),
        Fault(shown=True, drops=True),
        Fault(drops=True),
    ],
    ids=["slow", "never answered", "502 and then 40060", "answer lost", "dropped"],
)
async def test_a_roll_that_gets_through_is_shown_once(discord, host, mira, fault):
    discord.troubles.faults = [fault]
    with giving_up_on(host, fault), host.hurried(defer=0.3):
        assert "first" in (await mira.slash("roll", dice="d20 first")).text
    await mira.slash("roll", dice="d6 meanwhile")
    await host.finished()
    assert sql(discord, "SELECT posted FROM entries WHERE number = 1") == [(1,)]
    await mira.slash("roll", dice="d6 afterwards")
    assert times_shown(discord, "first") == 1
    assert failures(discord) == 0


async def test_secret_rolls_that_wait_for_a_channel_are_each_shown_once(discord, mira):
    discord.troubles.channel_limit = 2, 0.3
    discord.troubles.channel_faults = [Fault(shown=True, drops=True)]
    for _ in range(5):
        await mira.slash("roll", dice="d20", secret=True)
    for shown in range(1, 6):
        await mira.slash("roll", dice="d6")
        await until(lambda shown=shown: times_shown(discord, "A secret roll") >= shown)
    await until(lambda: sql(discord, "SELECT min(posted) FROM entries") == [(1,)])
    assert times_shown(discord, "A secret roll") == 5
    assert times_shown(discord, "Delivered late") == 0


async def test_a_card_that_automod_refuses_has_a_stand_in_and_costs_no_other(discord, mira):
    discord.troubles.blocked_word = "bloody"
    refused = await mira.slash("roll", dice="d1+6 bloody axe")
    assert not refused.ephemeral
    assert "AutoMod" in refused.text
    assert "total of **7**" in refused.text
    assert (await mira.slash("roll", dice="d6")).calls == 1

    discord.troubles.faults = [Fault(status=404)] * 2
    for label in ("bloody mace", "clean sword"):
        await discord.send(mira.command("roll", dice=f"d6 {label}"))
        await until(lambda label=label: failures(discord) == 1 + ("clean" in label))
    assert "own roll" in (await mira.slash("roll", dice="d6 own roll")).text
    await until(lambda: times_shown(discord, "clean sword"))
    await mira.slash("game start")
    await mira.slash("trap set", name="A bloody altar")
    await until(lambda: times_shown(discord, "AutoMod") == 3)
    assert "Disarm" in str(discord.last_sent[CHANNEL]["components"])
    assert (await mira.slash("roll", dice="d6")).calls == 1
    assert "bloody" not in str(discord.public)


async def test_the_stand_in_for_a_secret_roll_has_its_seal_and_no_total(discord, mira):
    discord.troubles.blocked_word = "A secret roll"
    await mira.slash("roll", dice="d6", secret=True)
    await until(lambda: CHANNEL in discord.last_sent)
    shown, (entry,) = text_of(discord.last_sent[CHANNEL]), await log_of(mira)
    assert "AutoMod" in shown
    assert entry["seal"][:16] in shown
    assert "total" not in shown


async def test_a_reply_that_is_forced_private_is_posted_once_it_may_be(discord, host, mira):
    mira.user_install, discord.troubles.forces_private = True, True
    for label in ("first", "second"):
        reply = await mira.slash("roll", dice=f"d6 {label}")
        await until(lambda reply=reply: reply.followups)
        assert "Delivered late" not in reply.text
        assert "External Apps" in text_of(reply.followups[0])
    await host.finished()
    discord.troubles.forces_private = False
    await mira.slash("roll", dice="d6")
    await until(lambda: sql(discord, "SELECT min(posted) FROM entries") == [(1,)])
    assert [times_shown(discord, label) for label in ("first", "second")] == [1, 1]


@pytest.mark.parametrize("channel", [{"type": 99}, None])
async def test_a_channel_of_an_unknown_type_is_its_own_game(discord, mira, channel):
    for who in (mira, Member(discord, 2, CHANNEL + 1, GUILD + 1)):
        event = who.command("roll", dice="d6")
        event["channel"] = channel and event["channel"] | channel
        assert (
            '"#1"' in (await who.ask({key: value for key, value in event.items() if value is not None})).text
        )
    assert [entry["channel"] for entry in await log_of(mira)] == [str(CHANNEL)]


async def test_a_thread_played_before_its_channel_shares_that_ones_game(discord, mira):
    mira.user_install = True

    async def roll(thread=None, parent=CHANNEL, kind=11):
        who = Member(discord, 2, thread or CHANNEL, user_install=True, thread=thread and (parent, kind))
        return (await who.slash("roll", dice="d6")).message["embeds"][0]["footer"]["text"]

    forum = CHANNEL + 9
    assert [await roll(1, kind=12), await roll(2), await roll(3, forum), await roll(4, forum)] == ["#1"] * 4
    assert [await roll(), await roll(2), await roll(5), await roll(1, kind=12)] == ["#2", "#3", "#4", "#2"]


async def test_a_forced_private_reply_whose_answer_is_lost_is_still_posted_later(discord, host, mira):
    mira.user_install, discord.troubles.forces_private = True, True
    discord.troubles.faults = [Fault(shown=True, drops=True)]
    reply = await mira.slash("roll", dice="d6 first")
    await until(lambda: reply.followups)
    await host.finished()
    discord.troubles.forces_private = False
    await mira.slash("roll", dice="d6")
    await until(lambda: times_shown(discord, "first") == 1)


@pytest.mark.parametrize("shown", [True, False])
async def test_a_deferred_roll_whose_edit_is_never_answered_is_shown_once(discord, host, mira, shown):
    discord.troubles.later_faults = [Fault(shown=shown, delay=FOR_EVER)]
    with connect(discord) as blocker, host.hurried(defer=0):
        blocker.execute("BEGIN IMMEDIATE")
        reply = await discord.send(mira.command("roll", dice="d6 first"))
        await until(lambda: reply.deferred)
        host.deadlines.discord_call = 0.5
        blocker.execute("ROLLBACK")
        await until(lambda: not discord.troubles.later_faults)
    await host.finished()
    assert sql(discord, "SELECT posted FROM entries") == [(shown,)]
    await mira.slash("roll", dice="d6")
    assert times_shown(discord, "first") == 1
    assert failures(discord) == (0 if shown else 1)


async def test_a_second_thread_played_first_joins_its_channel_once_its_own_game_is_deleted(discord, mira):
    first, second, channel = (
        Member(discord, 2, thread or CHANNEL, user_install=True, thread=thread and (CHANNEL, 11))
        for thread in (1, 2, None)
    )
    await first.slash("roll", dice="d6")
    await second.slash("game start")
    assert '"#2"' in (await channel.slash("roll", dice="d6")).text
    await second.click((await second.slash("game delete")).message, "Delete")
    assert '"#3"' in (await second.slash("roll", dice="d6")).text
