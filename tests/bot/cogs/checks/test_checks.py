import pytest

from tests.dice import rolls
from tests.table import answer, asked, labels, text


async def test_checks_and_saves(table):
    await table.start()
    assert "Dexterity check passed" in text(await table.do(table.mira, "check", 16, ability="dexterity"))
    assert "failed by 1" in text(await table.do(table.mira, "check", 11, score=12, modifier=-2))
    assert "vs 13+ (fighter 4), saved" in text(await table.do(table.brand, "save", 13, against="breath"))
    await table.do(table.brand, "character set", save_breath=9)
    assert "vs 9+ (sheet), failed" in text(await table.do(table.brand, "save", 8, against="breath"))
    assert "typed over the sheet's 9" in text(
        await table.do(table.brand, "save", 8, against="breath", target=2)
    )


@pytest.mark.parametrize(
    ("wisdom", "options", "total"),
    [
        (18, {"against": "spells"}, 13),
        (3, {"against": "wands"}, 7),
        (13, {"against": "spells", "modifier": 2, "target": 15}, 13),
        (16, {"against": "death", "magical": True}, 12),
        (18, {"against": "breath"}, 10),
        (18, {"against": "wands", "magical": False}, 10),
        (12, {"against": "spells"}, 10),
    ],
)
async def test_wisdom_is_added_against_magic(table, wisdom, options, total):
    await table.do(table.mira, "character set", class_="fighter", level=1, wisdom=wisdom)
    shown = text(await table.do(table.mira, "save", 10, **options))
    entry = (await table.log())[-1]
    assert entry["total"] == total
    assert f"vs {entry['target']}+" in shown
    assert (f"(Wisdom {wisdom})" in shown) == (total != 10)


async def test_a_bare_check_or_save_asks_which(table):
    await table.start()
    mira = table.mira
    question = await table.do(mira, "check", modifier=-1)
    assert len(asked(question)) == 6
    assert "Dexterity 16: 1d20 (**9**) vs ≤16 − 1" in text(
        await answer(table, mira, question, "Dexterity", rolls(check=9))
    )
    assert labels(question) == [], "it can't be answered twice"
    assert "Saved against breath" in text(
        await answer(table, mira, await table.do(mira, "save"), "Breath", rolls(save=16))
    )
    form = await table.press(mira, await table.do(mira, "check"), "Wisdom")
    assert "Wisdom 7" in text((await table.fill(mira, form, rolls(check=3), score="7")).followups[0])
