import pytest

from tests.table import text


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
        ({"dex": 11}, (6, 6), ["Still armed", "capped at **11**", "cap decided"]),
        (
            {"dex": 12, "training": 2, "dungeon_level": 1},
            (4, 5),
            ["Trap removed", "below mira's years of training", "dungeon"],
        ),
        ({"thief_level": 9, "trap_level": 2}, (1, 1, 3, 4), ["Trap triggered", "natural 2", "7 damage"]),
        ({"dex": 9, "damage": "3d6+1"}, (1, 2, 1, 1, 1), ["4 damage", "level 3 (from its damage)"]),
        ({"dex": 9, "precaution": "wet cloak"}, (1, 2, 5, 13), ["2 damage", "13+ (fighter 1)", "full 5"]),
        ({"dex": 9, "save": 12}, (1, 2, 5), ["5 damage", "no saving throw without a precaution"]),
        (
            {"dex": 9, "damage": "0 poison", "precaution": "gloves"},
            (1, 2, 19),
            ["Effect avoided: ~~poison~~", "saved by"],
        ),
        ({"dex": 9, "precaution": "no"}, (1, 2, 5), ["5 damage"]),
        ({"thief_level": 5, "precaution": "gloves"}, (1, 1, 5, 12), ["5 damage", "13+ (thief 5)"]),
        ({"thief_level": 5, "precaution": "gloves", "save": 8}, (1, 1, 5, 8), ["2 damage"]),
        ({"thief_level": 1, "modifier": -2, "trap": "Needle"}, (5, 5), ["− 2 (modifier) = **8**", "Needle"]),
    ],
)
async def test_disarm_cards(table, options, faces, said):
    shown = text(await table.do(table.mira, "disarm", *faces, **options))
    assert all(part in shown for part in said), shown
    assert len((await table.log())[0]["dice"]) == len(faces)
