import json
import sqlite3
from contextlib import closing

import pytest

from tests.dice import rolls
from tests.table import answer, labels, refusal, text

SWORD = "d20+2 to hit, 1d8+1 damage"


async def save(table, name="sword", dice=SWORD, who=None, **options):
    return await table.do(who or table.mira, "macro set", name=name, dice=dice, **options)


async def roll(table, typed, *faces, **options):
    return await table.do(table.mira, "roll", *faces, dice=typed, **options)


async def suggested(table, typed, who=None):
    return [
        each["value"] for each in await (who or table.mira).autocomplete(table.channel, "roll", "dice", typed)
    ]


async def test_a_macro_is_saved_rolled_and_adjusted(table):
    saved = await save(table)
    assert saved.response.ephemeral
    assert "Your own" in text(saved)
    await table.restart()
    assert "🎲 Sword: 13 to hit · 5 damage" in text(await roll(table, "Sword", rolls(to_hit=11, damage=4)))
    assert "15 to hit · 5 damage" in text(await roll(table, "sword +2", rolls(to_hit=11, damage=4)))
    assert "12 to hit · 8 damage" in text(
        await roll(table, "sword-1, +3 vs the ogre", rolls(to_hit=11, damage=4))
    )
    assert "19 to hit" in text(await roll(table, "sword adv", rolls(to_hit=(3, 17), damage=4)))
    assert "13 to hit · 5 damage · 3 · 2 fire" in text(
        await roll(table, "sword; d4, 1d6 fire", rolls(to_hit=11, damage=4, d4=3, fire=2))
    )
    assert (await table.log())[1]["inputs"] == {
        "dice": "1d20 + 2 +2 to hit, 1d8+1 damage",
        "macro": "sword +2",
    }
    assert "Mean **14.5**" in text(await table.do(table.mira, "odds roll", dice="sword +2"))
    assert "adjustment" in refusal(await roll(table, "sword 2"))
    assert "no dice" in refusal(await table.do(table.brand, "roll", dice="sword"))


async def test_roll_again_keeps_the_dice_that_the_card_showed(table):
    await table.start()
    await save(table, dice="d20")
    card = await roll(table, "sword +1")
    assert "It was d20" in text(await save(table, "SWORD", "d4"))
    assert "Mira\n🎲 sword +1: 21" in text(await table.press(table.mira, card, "Roll again", rolls(sword=20)))
    assert "brand\n🎲 sword +1: 3" in text(await table.press(table.brand, card, "Roll again", rolls(sword=2)))
    await table.press(table.mira, await table.do(table.mira, "privacy delete"), "Erase my data")
    assert not any("sword" in line.lower() for line in table.dump() if '"defaults"' not in line[:30])


async def test_each_character_has_their_own_and_the_persons_serve_for_all(table):
    await table.start()
    await save(table, dice="d4")
    await save(table, "bow", "d6")
    await save(table, dice="d8", personal=True)
    await table.do(table.mira, "character set", name="Odo")
    assert "mira\n🎲 sword: 8\n1d8" in text(await roll(table, "sword", rolls(sword=8)))
    assert "Mira\n🎲 bow +1: 7" in text(
        await answer(table, table.mira, await roll(table, "bow +1"), "Mira", rolls(bow=6))
    )
    assert "Kept with Odo" in text(await save(table, dice="d10"))
    assert "Odo\n🎲 sword: 10" in text(await roll(table, "sword", rolls(sword=10)))
    assert "__Your own__\n**sword**: d8\n__Mira__\n**bow**: d6" in text(
        await table.do(table.mira, "macro list")
    )

    question = await table.do(table.mira, "macro delete", name="sword")
    assert "sword is deleted\nd10" in text(await answer(table, table.mira, question, "Odo's"))
    await table.delete_character(table.mira, "Mira")
    assert table.sql("SELECT name, dice FROM macros") == [("sword", "d8")]
    _, data = await table.file(await table.do(table.mira, "privacy export"))
    assert [line["dice"] for line in map(json.loads, data.splitlines()) if "macro" in line] == ["d8"]


async def test_a_referee_cannot_save_onto_a_players_character(table):
    await table.start()
    assert "can't act for" in refusal(await save(table, who=table.ref, character="Mira"))


async def test_autocomplete_offers_ones_own_macros_first(table):
    await save(table)
    await save(table, "sword dance", "d6")
    await roll(table, "sword +2")
    assert (await suggested(table, ""))[:3] == ["sword", "sword dance", "d20"]
    assert await suggested(table, "sw") == ["sword", "sword dance"]
    assert await suggested(table, "sword +2") == ["sword +2"]
    assert await suggested(table, "sw", table.brand) == ["sw"]
    assert "sword dance: 6" in text(await roll(table, "sword dance (macro): d6", rolls(sword_dance=6)))


async def test_a_mistyped_name_or_unclear_dice_get_buttons(table):
    refused = await save(table, dice="2-8 damage")
    assert labels(refused) == ["2d4 damage"]
    assert "sword is saved" in text(await table.press(table.mira, refused, "2d4 damage"))
    refused = await roll(table, "swrod +1")
    assert "no macro called `swrod`" in refusal(refused)
    assert "sword +1: 8 damage" in text(
        (await table.press(table.mira, refused, "sword +1", rolls(damage=(3, 4)))).followups[0]
    )


async def test_bad_names_and_dice_and_the_limit(table):
    for name in ("2d6", "sword +1", "a, b", "20", "k20", "my d6", "roll high"):
        assert "plain words" in refusal(await save(table, name))
    assert "no dice" in refusal(await save(table, dice="7"))
    for number in range(100):
        await save(table, f"spell {number}", "d6 " + "long " * 20)
    assert "100 macros" in refusal(await save(table))
    assert "is saved" in text(await save(table, "spell 7", "d4"))
    _, listed = await table.file(await table.do(table.mira, "macro list"))
    assert len(listed.splitlines()) == 100
    assert "spell 7 +1: 5" in text(await roll(table, "spell 7 +1", rolls(spell=4)))


async def test_macros_in_a_list_and_with_odd_names(table):
    for name, dice in (("sword", "d4"), ("sword and board", "d6"), ("⚔️", "d8")):
        await save(table, name, dice)
    for typed, faces in (
        ("sword & ⚔️ +1", rolls(sword=4, emoji=7)),
        ("d4 init, ⚔️", rolls(init=4, emoji=8)),
        ("sword and sword and board +2", rolls(sword=4, sword_and_board=6)),
    ):
        await roll(table, typed, faces)
        assert (await table.log())[-1]["totals"] == [4, 8]
    assert "🎲 3 · a, sword" in text(await roll(table, "d4 # a, sword", 3))
    assert labels(await roll(table, "swrod vs ogre")) == ["sword vs ogre"]


async def test_two_characters_macros_are_not_rolled_together(table):
    for name in ("Mira", "Odo"):
        await table.do(table.mira, "character set", name=name)
        await save(table, f"{name}'s", "d6")
    question = await roll(table, "Mira's, Odo's")
    assert "one at a time" in refusal(await table.press(table.mira, question, "Mira"))


@pytest.mark.parametrize("typed", ["2#sword", "sword twice", "sword x 2 attacks", "sword, two attacks"])
async def test_a_macro_can_be_rolled_twice(table, typed):
    await save(table)
    assert "13, 7 to hit · 5, 2 damage" in text(
        await roll(table, typed, rolls(to_hit=(11, 5), damage=(4, 1)))
    )


async def test_a_bonus_to_hit_and_damage_reaches_both(table):
    await save(table)
    assert "14 to hit · 6 damage" in text(
        await roll(table, "sword +1 to hit and damage", rolls(to_hit=11, damage=4))
    )


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("sword x2", ["sword 2 times", "sword *2 damage"]),
        ("2x sword", ["2#sword"]),
        ("two attacks with my sword +1", ["2#sword +1"]),
        ("sword, d6 x2", ["sword, 2#d6", "sword, d6 *2"]),
    ],
)
async def test_an_unclear_count_beside_a_macro_gets_buttons(table, typed, offered):
    await save(table)
    question = await roll(table, typed)
    assert labels(question) == offered
    assert "to hit" in text((await table.press(table.mira, question, offered[0])).followups[0])


async def test_a_saved_multiplication_is_not_asked_about_again(table):
    await save(table, "crit", "1d8*2")
    with closing(sqlite3.connect(table.path)) as database, database:
        database.execute("UPDATE macros SET dice = '1d8 x 2'")
    card = await roll(table, "crit", rolls(crit=4))
    assert "crit: 8" in text(card)
    assert "crit: 6" in text(await table.press(table.mira, card, "Roll again", rolls(crit=3)))
