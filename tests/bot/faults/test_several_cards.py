"""One press may post several cards. Each is shown once, and the clock's is right, whatever Discord does."""

import asyncio

from bench.loopback import CHANNEL, text_of
from bench.members import Member
from bench.troubles import Fault
from tests.process import times_shown, until

KEY = b"## 1. Hall\nDoor: Tunnel to 2\n## 2. Vault\nThing: Urn\nThing: Crate\nGhoul: HD 2, ML 9, mood 6\n"
CARDS = ("🚪 Area 2", "❔ Urn", "❔ Crate", "Ghoul: ")


async def ready(referee):
    await referee.slash("game start")
    await referee.click((await referee.slash("key import", file=("a.md", KEY))).message, "Import")


async def in_the_hall(host, referee):
    """Begin a delve, and return the first room's card once nothing else is on its way."""
    await ready(referee)
    await referee.slash("delve start", roam=True)
    await referee.slash("room", room="1")
    await host.finished()
    return host.discord.last_sent[CHANNEL]


def counts(discord):
    return [times_shown(discord, each) for each in CARDS]


async def test_the_cards_after_one_that_fails_come_with_the_next_reply(discord, host, mira):
    hall, player = await in_the_hall(host, mira), Member(discord, 2)
    discord.troubles.channel_faults = [Fault(shown=True), Fault(status=403)]
    pressed = await player.click(hall, "Tunnel")
    await host.finished()
    assert "could not send every card" in text_of(pressed.followups[0])
    assert counts(discord) == [1, 1, 0, 0]
    for _ in range(2):
        await player.slash("roll", dice="d6")
        await host.finished()
        assert counts(discord) == [1] * 4


async def test_if_the_first_is_lost_they_all_come_late(discord, host, mira):
    hall, player = await in_the_hall(host, mira), Member(discord, 2)
    discord.troubles.faults = [Fault(status=404)]
    await discord.send(player.press(hall, "Tunnel"))
    await until(lambda: "did not take" in discord.log.read_text())
    await host.finished()
    assert counts(discord) == [0] * 4
    for _ in range(2):
        await player.slash("roll", dice="d6")
        await host.finished()
        assert counts(discord) == [1] * 4


async def test_a_card_whose_answer_is_lost_is_shown_once(discord, host, mira):
    hall = await in_the_hall(host, mira)
    discord.troubles.channel_faults = [Fault(shown=True, drops=True)]
    await Member(discord, 2).click(hall, "Tunnel")
    await host.finished()
    assert counts(discord) == [1] * 4


async def test_as_a_users_app_post_brings_every_card_even_on_coming_back(discord, host, mira):
    referee = Member(discord, user_install=True)
    await ready(referee)
    for visit in (1, 2):
        for room in ("2", "1"):
            panel = await referee.slash("room", room=room)
            await host.finished()
            await referee.click(panel.message, "Post")
            await host.finished()
            assert counts(discord) == [visit] * 4
    assert discord.last_sent == {}


async def test_a_clock_that_changes_while_it_is_brought_down_is_put_right(discord, host, mira):
    await mira.slash("game start")
    clock = (await mira.slash("delve start")).message
    await host.finished()
    discord.troubles.gates = [gate := asyncio.Event()]
    shown = await discord.send(Member(discord, 2).command("delve show"))
    await until(lambda: not discord.troubles.gates)
    await mira.click(clock, "Next turn")
    gate.set()
    await host.finished()
    changes = dict(discord.changes)
    assert "Turn 1" in shown.text
    assert "Turn 2" in text_of(changes[shown.message["id"]])
    assert changes[clock["id"]] is None
