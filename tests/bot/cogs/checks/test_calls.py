import asyncio
import random

import pytest

from bench.loopback import text_of
from bench.members import Member
from tests.dice import rolls
from tests.process import log_of
from tests.table import answer, asked, labels, refusal, text


def lines(card):
    return [line for line in text(card).splitlines() if line[0] in "⏳✅❌"]


async def test_one_card_fills_in(table):
    await table.start()
    ref, mira = table.ref, table.mira
    await table.do(ref, "hire", name="Wat", character="Mira", agreed=True)
    card = await table.post("call", rolls(damage=(3, 4)), save="breath", damage="2d6 fire", modifier=1)
    assert lines(card) == ["⏳ Mira", "⏳ Brand", "⏳ Tam", "⏳ Wat"]
    await table.restart()
    await table.press(mira, card, "Roll mine", rolls(mira_save=15, wat_save=2))
    assert lines(card) == [
        "✅ Mira **16** (15 + 1) vs 16+ · 3 damage",
        "⏳ Brand",
        "⏳ Tam",
        "❌ Wat **3** (2 + 1) vs 17+ · 7 damage",
    ]
    assert r"already, as \#7 and \#8" in refusal(await table.press(mira, card, "Roll mine"))
    assert "referee" in refusal(await table.press(mira, card, "Roll the rest"))
    assert "no character of yours" in refusal(await table.press(ref, card, "Roll mine"))
    await table.press(ref, card, "Roll the rest", rolls(brand_save=20, tam_save=1))
    assert len(lines(card)) == 4
    assert "⏳" not in text(card)
    assert labels(card) == ["Roll mine"]
    assert table.latest().id == card.id
    logged = [
        (e["who"], e["kind"], e["total"], e["target"], e["taken"], e["call"]) for e in (await table.log())[6:]
    ]
    assert logged == [
        ("Mira", "save", 16, 16, 3, 6),
        ("Wat", "save", 3, 17, 7, 6),
        ("Brand", "save", 21, 13, 3, 6),
        ("Tam", "save", 2, 13, 7, 6),
    ]
    assert "late" not in text(await table.do(ref, "roll", dice="d6"))


async def test_who_is_called(table):
    assert "Nobody is in the party" in refusal(await table.do(table.ref, "call", save="death"))
    await table.start()
    ref = table.ref
    await table.do(ref, "party order", names="Tam, Brand; Mira")
    for who, names in (("Front", "Tam Brand"), ("the back rank", "Mira"), ("mira and tam", "Tam Mira")):
        card = await table.post("call", check="dexterity", who=who)
        assert [line[2:] for line in lines(card)] == names.split()
    assert "no character of yours" in refusal(await table.press(table.brand, card, "Roll mine"))
    assert "one at a time" in refusal(await table.do(ref, "call", save="death", check="wisdom"))
    asked = await answer(table, ref, await table.do(ref, "call", who="front"), "Save: wands")
    assert "Front rank: save against wands" in text(asked)


async def test_a_sheet_that_lacks_the_number_is_asked_for_it_and_never_guessed(table):
    await table.start()
    ref, mira = table.ref, table.mira
    await table.do(table.tam, "character set", wisdom=12)
    card = await table.post("call", check="wisdom", target=8)
    await table.press(ref, card, "Roll the rest", rolls(tam_check=9))
    assert lines(card) == ["⏳ Mira · *needs Wisdom*", "⏳ Brand · *needs Wisdom*", "❌ Tam **9** vs ≤8"]
    form, second = await table.press(mira, card, "Roll mine"), await table.press(mira, card, "Roll mine")
    await table.fill(mira, form, rolls(check=3), wisdom="7", keep=True)
    assert "already" in refusal(await table.fill(mira, second, wisdom="18"))
    assert lines(card)[0] == "✅ Mira **3** vs ≤8"
    assert "WIS **7**" in text(await table.do(mira, "character show"))
    assert asked(await table.do(ref, "character set", name="Brand", wisdom=9)) == ["Make a new character"]
    await table.fill(ref, await table.press(ref, card, "Roll the rest"), rolls(brand_check=8), wisdom="9")
    assert lines(card)[1] == "✅ Brand **8** vs ≤8"
    assert labels(card) == ["Roll mine"]


async def test_a_roll_stays_on_the_card_when_its_character_is_deleted(table):
    await table.start()
    brand, card = (
        table.brand,
        await table.post("call", rolls(damage=6), save="breath", damage="1d6 save negates"),
    )
    await table.press(brand, card, "Roll mine", rolls(save=2))
    for who, name in ((brand, "Brand"), (table.tam, "Tam")):
        await table.delete_character(who, name)
    await table.do(brand, "character set", name="Brand", class_="elf", level=1)
    assert "already" in refusal(await table.press(brand, card, "Roll mine"))
    await table.press(table.mira, card, "Roll mine", rolls(save=20))
    assert lines(card) == ["✅ Mira **20** vs 16+ · 0 damage", "❌ Brand **2** vs 13+ · 6 damage"]
    assert "`effect:1d6 turns of sleep`" in refusal(
        await table.do(table.ref, "call", save="death", damage="1d6 turns of sleep")
    )


async def test_from_a_preparation_channel_it_asks_where(table):
    await table.start()
    den = await table.den()
    await table.press(
        table.ref, await table.do(table.ref, "call", save="death", at=den), "The game's first channel"
    )
    await table.press(table.mira, card := table.latest(), "Roll mine", rolls(save=20))
    assert lines(card)[0] == "✅ Mira **20** vs 13+"
    await table.post("trap set", name="Gas")
    assert asked(await table.do(table.ref, "disarm", character="Mira", at=den))[0] == "Gas (#8)"


async def test_a_latecomer_joins_and_a_second_character_gives_no_second_roll(table):
    await table.start()
    zed = table.join("zed")
    await table.do(
        zed, "character set", at=table.guild.create_text_channel("other"), name="Zed", class_="elf", level=1
    )
    await table.do(table.tam, "hire", rolls(hiring=(6, 6)), name="Wat")
    await table.pick(table.ref, await table.do(table.ref, "party show"), "Tam")
    card = await table.post("call", save="spells")
    await table.press(table.tam, card, "Roll mine", rolls(tam_save=1, wat_save=1))
    assert lines(card)[2:] == ["❌ Tam **1** vs 12+", "❌ Wat **1** vs 18+"]
    await table.press(zed, card, "Roll mine", rolls(save=15))
    assert lines(card)[-1] == "✅ Zed **15** vs 15+"
    await table.do(table.mira, "character set", name="Spare", class_="elf", level=9)
    await table.press(table.mira, card, "Roll mine", rolls(save=1))
    assert lines(card)[0] == "❌ Mira **1** vs 15+"
    assert "Spare" not in text(card)
    assert "already" in refusal(await table.press(table.mira, card, "Roll mine"))


async def test_rolls_whose_edit_is_lost_come_with_the_next_reply(table):
    await table.start()
    card = await table.post("call", save="death")
    table.env.inject_error("POST", "/interactions/*/callback", status=404)
    await table.press(table.ref, card, "Roll the rest", rolls(mira_save=1, brand_save=2, tam_save=20))
    await table.do(table.ref, "roll", dice="d6")
    late = text(table.latest())
    assert "Delivered late · Mira" in late
    assert "❌ Brand **2**" in late
    assert "✅ Tam **20**" in late


async def test_thirty_press_at_once_and_the_last_edit_has_them_all(discord, mira):
    """Each player presses twice, and Discord takes the edits in any order."""
    players = [Member(discord, number) for number in range(100, 130)]
    await mira.slash("game start")
    for each in players:
        await each.slash("character set", name=f"P{each.id}", level=1, **{"class": "fighter"})
    card = (await mira.slash("call", save="breath")).message
    chance = random.Random(1)
    discord.troubles.lags = [chance.uniform(0, 0.05) for _ in range(60)]

    async def press(who):
        await asyncio.sleep(chance.uniform(0, 0.12))
        return await who.click(card, "Roll mine")

    replies = await asyncio.gather(*map(press, players * 2))
    edits = sorted(
        (each.message for each in replies if "save against" in each.text), key=lambda m: int(m["id"])
    )
    waiting = [text_of(each).count("⏳") for each in edits]
    assert len(edits) == 30
    assert waiting[-1] == 0
    assert waiting == sorted(waiting, reverse=True)
    assert all(f"P{each.id} **" in text_of(edits[-1]) for each in players)
    rolled = [entry["user"] for entry in await log_of(mira) if entry["kind"] == "save"]
    assert sorted(rolled) == [str(each.id) for each in players]


async def test_a_roll_that_a_later_edit_showed_is_not_posted_again(table):
    await table.start()
    card = await table.post("call", save="death")
    table.env.inject_error("POST", "/interactions/*/callback", status=404)
    for who in (table.mira, table.brand):
        await table.press(who, card, "Roll mine", rolls(save=20))
    assert lines(card)[0] == "✅ Mira **20** vs 13+"
    assert "late" not in text(await table.do(table.mira, "roll", dice="d6"))


@pytest.mark.parametrize(
    "options",
    [
        {"save": "breath", "damage": "4d6 gas, save at +2, no damage on a save"},
        {"damage": "4d6, negated by a save vs breath at +2"},
        {"save": "breath", "damage": "4d6", "save_bonus": 2, "on_save": "none"},
    ],
)
async def test_a_call_reads_its_harm_as_a_trap_does(table, options):
    await table.start()
    card = await table.post("call", rolls(damage=(1, 2, 3, 4)), **options)
    assert "At +2 · Success avoids the damage" in text(card)
    await table.press(table.mira, card, "Roll mine", rolls(save=14))
    assert "✅ Mira **16** (14 + 2) vs 16+" in text(table.latest())
    assert (await table.log())[-1]["taken"] == 0


async def test_a_call_whose_words_name_another_save_is_refused(table):
    await table.start()
    said = refusal(await table.do(table.ref, "call", save="breath", effect="save vs poison or die"))
    assert "against breath, but the words say death" in said


async def test_a_latecomer_can_answer_a_call_that_everybody_had_rolled(table):
    await table.start()
    card = await table.post("call", save="breath")
    await table.press(table.ref, card, "Roll the rest")
    zed = table.join("zed")
    await table.do(zed, "character set", name="Zed", class_="elf", level=1)
    await table.tap(zed, "Roll mine", rolls(save=20))
    assert "✅ Zed **20**" in text(table.latest())


async def test_a_call_cannot_hide_a_spoiler(table):
    await table.start()
    called = await table.do(table.ref, "call", save="spells", effect="sleep ||for ever||")
    assert "can't hide `for ever`" in refusal(called)
