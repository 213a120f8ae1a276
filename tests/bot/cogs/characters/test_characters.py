import re

import pytest

from bot.cogs.characters import actions
from tests.table import answer, asked, refusal, text


async def test_each_game_remembers_its_character_and_logs_every_change(table):
    await table.start()
    mira, other = table.mira, table.guild.create_text_channel("other")
    assert "Mira (thief 3)" in text(await table.do(mira, "disarm", 6, 6, at=other))
    assert "level 3 → 4" in text(await table.do(mira, "character set", level=4, at=other))
    assert (await table.log(table.brand))[-1]["changes"] == ["level 3 → 4"]
    await table.do(mira, "character set", name="Pip", class_="halfling", dexterity=9)
    assert "Pip (untrained, Dexterity 9)" in text(await table.do(mira, "disarm", 4, 4))
    assert "Mira (thief 4)" in text(await table.do(mira, "disarm", 6, 6, at=other))
    assert "typed over the sheet's 9" in text(await table.do(mira, "disarm", 4, 4, dex=18))
    await table.do(mira, "character use", name="mira")
    assert "**Mira** · Thief level 4 · in use here\n**Pip**" in text(await table.do(mira, "character list"))


async def test_only_a_referee_acts_for_somebody_elses_character(table):
    await table.start()
    mira = table.mira
    (brand,) = await table.ref.autocomplete(table.channel, "check", "character", "bra")
    assert await mira.autocomplete(table.channel, "check", "character", "bra") == []
    for name in ("Brand", brand["value"]):
        assert "can't act" in refusal(await table.do(mira, "check", ability="charisma", character=name))
        assert "Brand" in text(await table.do(table.ref, "check", ability="charisma", character=name))


async def test_the_limit_on_characters_and_deleting_one(table, monkeypatch):
    await table.start()
    mira = table.mira
    await table.do(mira, "character set", name="Pip")
    monkeypatch.setattr(actions, "MAX_CHARACTERS_PER_USER", 2)
    assert "limit" in refusal(await table.do(mira, "character set", name="Third"))
    await table.delete_character(mira, "Pip")
    assert "no character called" in refusal(await table.do(mira, "character use", name="Pip"))


async def in_use(table, who):
    return re.findall(r"\*\*(\w+)\*\*.*in use here", text(await table.do(who, "character list")))


async def test_only_use_or_making_one_changes_the_character_in_use(table):
    mira = table.mira
    for name in ("Hench", "Mira"):
        await table.do(mira, "character set", name=name)
    card = await table.do(mira, "check", ability="wisdom", score=9, character="Hench")
    assert "WIS **9**" in text(await table.press(mira, card, "Keep on my sheet"))
    assert "Not in use" in text(await table.do(mira, "character set", name="Hench", level=2))
    assert await in_use(table, mira) == ["Mira"]


@pytest.fixture
async def undecided(table):
    """Mira has two characters, and neither is in use in this game."""
    other = table.guild.create_text_channel("other")
    await table.do(table.mira, "character set", name="Mira", class_="thief", level=3, charisma=14, at=other)
    await table.do(table.mira, "character set", name="Pip", class_="elf", level=1, dexterity=9, at=other)
    return table


@pytest.mark.parametrize(
    ("command", "options", "said"),
    [
        ("check", {"ability": "charisma"}, "Charisma 14"),
        ("save", {"against": "death"}, "(thief 3)"),
        ("influence", {"aim": "befriend", "says": "*Cheese*: #1?"}, r"“\*Cheese\*: \#1?”"),
        ("odds influence", {"aim": "provoke"}, "Mira (Charisma 14)"),
        ("disarm", {}, "Mira (thief 3)"),
        ("table roll", {"name": "hiring", "secret": False}, "(Charisma 14)"),
        ("character show", {}, "CHA **14**"),
        ("character set", {"wisdom": 7}, "WIS **7**"),
    ],
)
async def test_a_command_asks_which_character(undecided, command, options, said):
    table = undecided
    await table.post("reaction")
    question = await table.do(table.mira, command, **options)
    assert asked(question) == ["Mira", "Pip"]
    assert said in text(await answer(table, table.mira, question, "Mira"))
    assert await in_use(table, table.mira) == []


async def test_a_button_asks_which_character_and_then_for_what_that_one_lacks(undecided):
    table, mira = undecided, undecided.mira
    chest = await table.post("trap set", name="Chest", decoy=True)
    for label, said in (("Search", "Pip (elf)"), ("Go ahead", "Pip goes ahead"), ("Disarm", "27.8%")):
        card = await answer(table, mira, await table.press(mira, chest, label), "Pip")
        assert said in text(card)
    assert "Pip works at it" in text(await table.press(mira, card, "Roll"))
    form = await table.press(mira, await table.press(mira, await table.post("reaction"), "Befriend"), "Pip")
    assert "Pip tries to befriend" in text(
        (await table.fill(mira, form, charisma="8", keep=True)).followups[0]
    )
    assert "CHA **8**" in text(await table.do(mira, "character show", name="Pip"))
    assert await in_use(table, mira) == []


async def test_typed_numbers_need_no_character(undecided):
    assert "mira (thief 2)" in text(await undecided.do(undecided.mira, "disarm", thief_level=2))


async def test_renaming_and_whose_each_character_is(table):
    await table.start()
    mira = table.mira
    await table.do(mira, "character set", name="Pip")
    assert "already" in refusal(await table.do(mira, "character set", rename="mira"))
    assert "no character" in refusal(await table.do(mira, "character set", name="Mirr", rename="Mirabel"))
    assert "CHA **14**" in text(await table.do(mira, "character set", name="Mira", rename="Mirabel"))
    assert (await table.log())[-1]["changes"] == ["name Mira → Mirabel"]
    assert await in_use(table, mira) == ["Pip"]
    assert "**Pip** · played by mira" in text(await table.do(table.ref, "character list"))


async def test_a_name_that_may_be_a_typo_makes_no_character_unasked(table):
    await table.start()
    mira = table.mira
    typo, meant = [await table.do(mira, "character set", name="Mria", level=4) for _ in range(2)]
    assert "level 3 → 4" in text(await answer(table, mira, typo, "Mira"))
    assert "New character: Mria" in text(await answer(table, mira, meant, "Make a new character"))


async def test_deleting_a_character_asks_first_and_names_what_goes_with_them(table):
    await table.start()
    await table.do(table.ref, "hire", name="Wat", character="Mira", agreed=True)
    for name, options in (("sword", {}), ("club", {"character": "Wat"}), ("init", {"personal": True})):
        await table.do(table.mira, "macro set", name=name, dice="d6", **options)
    question = await table.do(table.mira, "character delete", name="Mira")
    assert "1 retainer: Wat.\nWith it go 2 macros: sword, club." in text(question)
    await table.press(table.mira, question, "Cancel")
    assert table.sql("SELECT count(*) FROM macros") == [(3,)]
    assert "Mira is deleted" in text(await table.delete_character(table.mira, "Mira"))
    assert table.sql("SELECT name FROM macros") == [("init",)]
