import pytest

from tests.dice import rolls
from tests.table import labels, refusal, text


async def test_a_thief_disarms_and_the_log_has_the_designs_form(table):
    result = await table.do(table.mira, "disarm", 4, 5, thief_level=3)
    assert not result.response.ephemeral
    for part in ("Trap removed", "2d6 (4, 5) + 1 (thief 3) = **10**", "#1", "level 1 (assumed)"):
        assert part in text(result)
    (entry,) = await table.log(table.mira)
    assert entry.pop("at").endswith("Z")
    assert entry == {
        "number": 1,
        "kind": "disarm",
        "channel": str(table.channel.id),
        "user": str(table.mira.id),
        "inputs": {"thief_level": 3},
        "dice": [{"sides": 6, "value": 4}, {"sides": 6, "value": 5}],
        "total": 10,
        "outcome": "removed",
        "who": "mira",
    }


@pytest.mark.parametrize(
    ("options", "faces", "said"),
    [
        ({"dex": 11}, rolls(disarm=(6, 6)), ["Still armed", "capped at **11**", "cap decided"]),
        (
            {"dex": 12, "training": 2, "dungeon_level": 1},
            rolls(disarm=(4, 5)),
            ["Trap removed", "below mira's years of training", "dungeon"],
        ),
        (
            {"thief_level": 9, "trap_level": 2},
            rolls(disarm=(1, 1), damage=(3, 4)),
            ["Trap triggered", "natural 2", "7 damage"],
        ),
        (
            {"dex": 9, "damage": "3d6+1"},
            rolls(disarm=(1, 2), damage=(1, 1, 1)),
            ["4 damage", "level 3 (from its damage)"],
        ),
        (
            {"dex": 9, "precaution": "wet cloak"},
            rolls(disarm=(1, 2), damage=5, save=13),
            ["2 damage", "13+ (fighter 1)", "full 5"],
        ),
        (
            {"dex": 9, "save": 12},
            rolls(disarm=(1, 2), damage=5),
            ["5 damage", "no saving throw without a precaution"],
        ),
        (
            {"dex": 9, "damage": "0 poison", "precaution": "gloves"},
            rolls(disarm=(1, 2), save=19),
            ["Effect avoided: ~~poison~~", "saved by"],
        ),
        ({"dex": 9, "precaution": "no"}, rolls(disarm=(1, 2), damage=5), ["5 damage"]),
        (
            {"thief_level": 5, "precaution": "gloves"},
            rolls(disarm=(1, 1), damage=5, save=12),
            ["5 damage", "13+ (thief 5)"],
        ),
        (
            {"thief_level": 5, "precaution": "gloves", "save": 8},
            rolls(disarm=(1, 1), damage=5, save=8),
            ["2 damage"],
        ),
        (
            {"thief_level": 1, "modifier": -2, "trap": "Needle"},
            rolls(disarm=(5, 5)),
            ["− 2 (modifier) = **8**", "Needle"],
        ),
    ],
)
async def test_disarm_cards(table, options, faces, said):
    shown = text(await table.do(table.mira, "disarm", faces, **options))
    assert all(part in shown for part in said), shown
    assert len((await table.log())[0]["dice"]) == len(faces)


@pytest.mark.parametrize("system", ["classic", "basic-fantasy", "shadowdark"])
async def test_by_the_book_a_thief_rolls_remove_traps_and_nobody_else_may_try(table, system):
    await table.do(table.ref, "game start", system=system)
    await table.do(table.ref, "rules set", setting="disarm", value="book")
    within = 30 if system == "basic-fantasy" else 20
    removed = text(await table.do(table.mira, "disarm", within, thief_level=3))
    assert f"Trap removed\n1d100 (**{within}**), needing {within} or less" in removed
    assert "Still armed" in text(await table.do(table.mira, "disarm", within + 1, thief_level=3))
    assert "Still armed" in text(await table.do(table.mira, "disarm", 100, thief_level=3))
    assert "only a thief" in refusal(await table.do(table.brand, "disarm", dex=18))


async def test_by_the_book_the_risk_card_gives_the_chance_to_remove_it(table):
    await table.start()
    await table.do(table.ref, "rules set", setting="disarm", value="book")
    risk = await table.press(table.mira, await table.post("trap set", name="Urn"), "Disarm")
    assert "20.0% to remove it" in text(risk)
    assert labels(risk) == ["Roll"]
