import pytest


@pytest.mark.parametrize(
    ("rule", "allowed"),
    [
        ("player", [False, False, True]),
        ("character", [False, True, True]),
        ("party", [False] * 3),
        ("unlimited", [True] * 3),
    ],
)
async def test_who_gets_a_try(table, rule, allowed):
    await table.start()
    await table.do(table.mira, "character set", name="Pip", charisma=9)
    await table.do(table.ref, "rules set", setting="tries", value=rule)
    await table.post("reaction")
    tries = [(table.mira, "Mira"), (table.mira, "Mira"), (table.mira, "Pip"), (table.brand, "Brand")]
    results = [await table.do(who, "influence", aim="befriend", character=name) for who, name in tries]
    assert [not result.response.ephemeral for result in results] == [True, *allowed]
