import pytest

from tests.dice import rolls
from tests.table import refusal, text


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


@pytest.mark.parametrize("rule", ["player", "character", "party"])
@pytest.mark.parametrize("how", ["grant", "undo"])
async def test_a_try_that_is_given_back_can_be_used(table, rule, how):
    await table.start()
    await table.do(table.ref, "rules set", setting="tries", value=rule)
    card = await table.post("reaction")
    await table.press(table.mira, card, "Befriend")
    await table.do(table.ref, "influence", aim="befriend", character="Mira")
    panel = (await table.press(table.ref, card, "Referee")).response
    if how == "grant":
        _, only = panel.components[-1]["components"][0]["options"]
        granted = text((await table.ref.select(panel, [only["value"]])).followups[0])
        assert f"{'The party' if rule == 'party' else 'Mira'} may try Befriend or Provoke on" in granted
    else:
        await table.press(table.ref, panel, "Undo influence")
    assert not (await table.press(table.mira, card, "Provoke")).response.ephemeral
    assert "one try" in refusal(await table.press(table.mira, card, "Befriend"))


async def test_a_refused_try_shows_the_scene_as_it_is_now(table):
    await table.start()
    card = await table.post("reaction", 2, creature="Ogre")
    await table.press(table.mira, card, "Befriend", rolls(charisma_check=1, their_save=15))
    await table.fill(table.ref, await table.forge(table.ref, f"mood:{table.game}:5"), mood="6")
    said = refusal(await table.press(table.mira, card, "Befriend"))
    assert "**Ogre** · Friendly" in said
    assert "uspicious" not in said
    assert "1d20" not in said


async def test_a_scene_that_is_over_says_so_before_anything_else(table):
    await table.start()
    chest = await table.post("trap set", name="Chest", trap_level=9)
    risk = await table.press(table.mira, chest, "Disarm")
    await table.press(table.mira, risk, "Roll", rolls(disarm=(3, 3)))
    await table.forge(table.ref, f"remove:{table.game}:5")
    for pressed in ((chest, "Disarm"), (risk, "Roll")):
        said = refusal(await table.press(table.mira, *pressed))
        assert "has been removed" in said
        assert "armed" not in said
        assert "grant" not in said
