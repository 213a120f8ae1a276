import re

import pytest

from tests.dice import rolls
from tests.table import filled_in, labels, refusal, text

HIT, MISS = 1, 2
GOBLINS, SKELETONS = 1, 4  # These are rows of the mill's wandering table.


def clocks(table, at=None):
    return [each for each in table.messages(at) if "Next turn" in labels(each)]


def turn(table):
    (clock,) = clocks(table)
    return int(re.search(r"Turn (\d+)", text(clock))[1])


async def keyless(table, **options):
    await table.start()
    return await table.post("delve start", **options)


async def test_one_card_is_edited_in_place(table):
    clock = await keyless(table, every=0)
    assert labels(clock) == ["Next turn", "Rest", "Light", "Referee"]
    assert "Turn 1" in text(clock)
    assert "No light is lit" in text(clock)
    assert "Rest is due in 5 turns" in text(clock)
    before = len(table.messages())
    await table.tap(table.mira, "Light")
    for _ in range(5):
        await table.tap(table.ref, "Next turn")
    assert "Turn 6 · 50 minutes in" in text(clock)
    assert "Torch: 1 turn left" in text(clock)
    assert "Rest is due now" in text(clock)
    await table.restart()
    await table.tap(table.ref, "Next turn")
    assert "1 hour in" in text(clock)
    assert "A torch went out" in text(clock)
    assert "−1 to attack" in text(clock)
    await table.tap(table.tam, "Rest")
    assert "Turn 8" in text(clock)
    assert "due in 5 turns" in text(clock)
    assert len(table.messages()) == before
    assert [each["total"] for each in await table.log(table.tam) if each["kind"] == "turn"] == [*range(2, 9)]


async def test_a_command_brings_the_card_down(table):
    await keyless(table, every=0)
    await table.do(table.mira, "roll", dice="d6")
    await table.do(table.mira, "delve light", kind="lantern")
    await table.do(table.ref, "delve turn", turns=4, rest=True)
    await table.do(table.mira, "roll", dice="d6")
    await table.do(table.tam, "delve show")
    assert [each.id for each in clocks(table)] == [table.latest().id]
    assert "Lantern: 20 turns left" in text(table.latest())
    await table.tap(table.tam, "Light")
    assert "Lantern: 24 turns left" in text(table.latest())


async def test_actions_spend_turns_by_the_rule(table):
    await keyless(table, every=0)
    chest = await table.post("trap set", name="Chest", decoy=True)
    for who in (table.mira, table.brand):
        await table.press(who, chest, "Search")
    await table.do(table.mira, "explore", action="listen")
    await table.do(table.mira, "explore", action="force")
    await table.do(table.tam, "explore", action="search")
    assert turn(table) == 1
    assert "⏳ Turn 2" in text(await table.do(table.mira, "disarm"))
    await table.do(table.brand, "explore", action="search")
    assert turn(table) == 2
    await table.do(table.mira, "explore", action="pick")
    for creature in ("Orcs", "Their chief"):
        await table.do(table.ref, "reaction", creature=creature)
    await table.do(table.mira, "influence", aim="befriend")
    assert turn(table) == 4
    await table.do(table.tam, "explore", action="search")
    assert turn(table) == 5
    await table.tap(table.mira, "Rest")
    assert turn(table) == 7
    assert "due in 5 turns" in text(clocks(table)[0])


async def test_wanderers_who_come_as_the_party_settles_down_spoil_its_rest(table):
    await keyless(table, every=1)
    await table.do(table.tam, "explore", action="search")
    await table.tap(table.mira, "Rest", rolls(wandering=HIT))
    assert turn(table) == 2
    assert "due in 4 turns" in text(clocks(table)[0])


async def test_an_onlooker_and_the_referees_preparation_spend_none(table):
    await keyless(table, every=0)
    den, onlooker = await table.den(), table.join("zed")
    await table.do(table.mira, "explore", action="search")
    for _ in range(2):
        await table.do(onlooker, "disarm", thief_level=1, trap="Mine")
        await table.do(table.ref, "reaction", at=den, creature="For later")
    assert turn(table) == 1


async def test_moving_takes_a_turn_and_coming_in_does_not(table):
    await table.delve("mill.md")
    assert turn(table) == 1
    await table.do(table.ref, "room", room="3")
    await table.do(table.ref, "room", room="3")
    assert turn(table) == 2


async def test_who_may_move_the_clock(table):
    clock = await keyless(table, every=0)
    assert "referee" in refusal(await table.tap(table.mira, "Next turn"))
    await table.press(table.ref, await table.tap(table.ref, "Referee"), "Let them roam")
    assert "without waiting" in text(clock)
    stale = clock.components[0]["components"][1]["custom_id"]
    await table.tap(table.mira, "Next turn")
    late = await table.forge(table.brand, stale)
    assert "turn 2 already" in text(late.followups[0])
    assert "referee" in refusal(await table.do(table.mira, "delve turn", turns=2))
    assert "Turn 2" in text(clock)


@pytest.mark.parametrize("answer", ["Meet them", "Not now"])
async def test_a_hit_is_the_referees_to_answer_if_they_moved_the_clock(table, answer):
    await table.delve("mill.md", every=1)
    await table.tap(table.mira, "Light")
    miss = await table.tap(table.ref, "Next turn", rolls(wandering=MISS))
    before = len(table.messages())
    hit = await table.tap(table.ref, "Next turn", rolls(wandering=HIT, row=GOBLINS, number=(2, 3)))
    (offer,) = hit.followups
    assert miss.followups == []
    assert len(table.messages()) == before
    assert offer.ephemeral
    assert "5 goblins: HD 1-1" in text(offer)
    assert labels(offer) == ["Meet them", "Not now", "Referee"]
    stale = offer.components[0]["components"][0]["custom_id"]
    assert "5 goblins" in text(await table.do(table.ref, "catchup"))
    meets = answer == "Meet them"
    await table.press(table.ref, offer, answer, rolls(reaction=4, surprise=(3, 1)) if meets else [])
    met = text(table.latest())
    assert ("5 goblins: Suspicious" in met) == meets
    assert ("they saw the party's light" in met) == meets
    assert "answered already" in text(await table.forge(table.ref, stale))
    checks = [each for each in await table.log() if each["kind"] == "wandering"]
    assert [(each["total"], each["outcome"]) for each in checks] == [(MISS, "quiet"), (HIT, "met")]
    theirs = {each["number"]: set(each) for each in await table.log(table.mira)}
    assert [theirs[each["number"]] for each in checks] == [{"number", "seal"}] * 2


async def test_creatures_arrive_if_a_player_moved_it(table):
    await table.delve("mill.md", roam=True, every=1)
    met = await table.seen(
        table.tap(table.mira, "Rest", rolls(wandering=HIT, row=SKELETONS, number=3, reaction=1))
    )
    assert "3 skeletons: Hostile" in met
    assert table.pinged() == [table.ref.id]
    for label in ("Rest", "Search"):
        assert "under attack" in refusal(await table.tap(table.brand, label))
    await table.tap(table.brand, "Force", rolls(force=1))
    assert "under attack" in text(await table.tap(table.mira, "Low door"))
    assert "attacked by skeletons" in text(await table.do(table.ref, "catchup"))


async def test_a_row_that_may_be_a_note_waits_and_a_quoted_one_is_told(table):
    rows = "| 1 | The priest spies on them |\n| 2 | > A bell tolls. |\n| 3 | 1d4 giant rats |"
    await table.delve(f"## Wandering monsters\n| d3 | What |\n|-|-|\n{rows}\n\n## 1. Hall\n", every=1)
    assert await table.seen(table.tap(table.mira, "Rest", rolls(wandering=HIT, row=1))) == ""
    assert "A bell tolls." in await table.seen(table.tap(table.mira, "Rest", rolls(wandering=HIT, row=2)))
    assert "4 giant rats" in await table.seen(
        table.tap(table.mira, "Rest", rolls(wandering=HIT, row=3, number=4))
    )
    assert b"spies" not in (await table.file(await table.do(table.mira, "privacy export")))[1]
    panel = await table.press(table.ref, await table.do(table.ref, "catchup"), "Rule on wanderers")
    await table.press(table.ref, panel, "Tell the players")
    assert "The priest spies on them" in text(table.latest())


async def test_with_no_key_it_uses_the_games_own_table_or_none(table):
    await keyless(table, every=1)
    assert "Wandering monsters: " in await table.seen(table.tap(table.mira, "Rest", rolls(wandering=HIT)))
    await table.do(table.ref, "delve end")
    file = ("Wandering beasts.csv", b"1,3 bears: HD 4")
    await table.press(table.ref, await table.do(table.ref, "rules import", file=file), "Import")
    await table.do(table.ref, "delve start")
    await table.tap(table.mira, "Rest")
    assert "3 bears" in await table.seen(table.tap(table.mira, "Rest", rolls(wandering=HIT)))


async def test_each_level_has_its_own_wanderers_and_traps(table):
    levels = (
        f"# Level {n}\n## Wandering monsters\n{name}: HD 1, ML 7\n## {n}. Hall\nThing: Box; effect reeks\n"
        for n, name in ((1, "Rats"), (2, "Ghouls"))
    )
    await table.delve("".join(levels), every=1)
    moved = await table.do(table.ref, "room", rolls(wandering=HIT), room="2")
    assert "Ghouls" in text(moved.followups[0])
    assert "Level 2 (the dungeon's)" in text(await table.tap(table.ref, "Referee"))


async def test_the_referee_corrects_the_clock(table):
    clock = await keyless(table, every=0)
    for _ in range(2):
        await table.tap(table.mira, "Light")
        await table.tap(table.ref, "Next turn")
    panel = await table.tap(table.ref, "Referee")
    await table.pick(table.ref, panel, "Torch: 4 turns left")
    form = await table.press(table.ref, panel, "Correct the clock")
    await table.fill(
        table.ref, form, **filled_in(form) | {"turn": "2", "since_rest": "1", "every": "1", "chance": "3"}
    )
    assert text(clock).startswith("⏳ Turn 2 · 10 minutes in\n🔥 Torch: 6 turns left\n🛏️ Rest is due in 4")
    assert "needing 3 or less" in text(
        (await table.tap(table.ref, "Next turn", rolls(wandering=3))).followups[0]
    )


async def test_a_card_that_was_deleted_is_not_tried_again(table):
    clock = await keyless(table, every=0)
    del table.env.backend.messages[table.channel.id][clock.id]
    for _ in range(3):
        searched = await table.do(table.mira, "explore", action="search")
    assert "⏳ Turn 3" in text(searched)
    assert len([each for each in table.env.http_requests if each.method == "PATCH"]) == 1


async def test_the_end_posts_a_record_offers_loyalty_and_opens_the_party(table):
    await table.delve("mill.md")
    (clock,) = clocks(table)
    for name in ("Wat", "Hob"):
        await table.do(table.ref, "hire", name=name, character="Mira", agreed=True)
    assert "Closed" in text(await table.do(table.mira, "party show"))
    assert "under way" in refusal(await table.do(table.ref, "delve start"))
    await table.do(table.ref, "reaction", at=await table.den(), creature="Next week's dragon")
    await table.do(table.ref, "room", rolls(reaction=6), room="2")
    await table.do(table.ref, "room", room="3")
    await table.do(table.mira, "disarm", 6, 6, trap="Iron chest")
    stale = clock.components[0]["components"][0]["custom_id"]
    record = await table.do(table.ref, "delve end")
    assert text(record).split("\n")[1:7] == [
        "🏁 The delve is over",
        "Turn 3, 20 minutes in · 3 rooms",
        "The party is open again.",
        "Rooms: Area 1, Area 2, A dry little room",
        "Met: 4 goblins: trusting",
        "Traps: Iron chest: removed",
    ]
    assert labels(clock) == ["Referee"]
    assert "Open to anyone" in text(await table.do(table.mira, "party show"))
    assert "is over" in refusal(await table.forge(table.ref, stale))
    checked = text(
        await table.press(table.ref, record, "Check loyalty", rolls(wat_loyalty=(4, 4), hob_loyalty=(4, 5)))
    )
    assert "Wat stays loyal" in checked
    assert "Hob's loyalty breaks" in checked
    assert "has been checked" in refusal(await table.press(table.ref, record, "Check loyalty"))


async def test_with_no_characters_the_party_stays_open(table):
    await table.do(table.ref, "game start", system="shadowdark")
    await table.do(table.ref, "delve start")
    await table.tap(table.mira, "Light")
    assert re.search(r"Torch: burns until <t:\d+:t>", text(table.latest()))
    for who in (table.mira, table.brand, table.mira):
        await table.do(who, "explore", action="search")
    assert turn(table) == 2


async def test_a_delve_that_is_ended_from_another_channel_leaves_its_record_there(table):
    await table.start()
    den = await table.den()
    await table.do(table.ref, "hire", name="Wat", character="Mira", agreed=True)
    await table.do(table.ref, "delve start", every=0)
    await table.do(table.mira, "delve show")
    panel = await table.press(table.ref, await table.post("delve show", at=den), "Referee")
    assert "Check loyalty" in labels(await table.press(table.ref, panel, "End the delve"))
