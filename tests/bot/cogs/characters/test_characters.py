from bot.cogs.characters import actions
from tests.table import refusal, text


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
    await table.do(mira, "character delete", name="Pip")
    assert "no character called" in refusal(await table.do(mira, "character use", name="Pip"))
