import re

import pytest

from tests.dice import rolls
from tests.table import asked, disarm, labels, refusal, text


async def test_a_decoy_never_does_anything(table):
    await table.start()
    assert "decoy" in refusal(await table.do(table.ref, "trap set", name="Urn", decoy=True, open=True))
    urn = await table.post("trap set", name="Urn", decoy=True, chance=6)
    assert "Found nothing" in text(await table.press(table.tam, urn, "Search", rolls(search=1)))
    assert "Nothing happens" in text(await table.press(table.tam, urn, "Go ahead", rolls(trap=1)))
    assert "Nothing happens" in text(await disarm(table, table.mira, urn, 6, 6))
    assert "Nothing happens" in text(await disarm(table, table.brand, urn, 1, 1))
    panel = await table.press(table.ref, urn, "Referee")
    assert "A decoy" in text((await table.press(table.ref, panel, "Reveal")).followups[0])
    assert "was a decoy" in refusal(await table.press(table.brand, urn, "Go ahead"))


async def test_an_open_trap_shows_its_level_and_its_dice_but_no_search(table):
    await table.start()
    door = await table.post("trap set", name="Door", trap_level=4, open=True)
    assert "level 4" in text(door)
    assert "2d6 (3, 3) + 1 (thief 3) = **7**" in text(await disarm(table, table.mira, door, 3, 3))
    assert "found already" in refusal(await table.forge(table.mira, f"search:{table.game}:5"))
    assert "1d6 (3)\n" in text(await table.press(table.mira, door, "Go ahead", rolls(trap=3)))
    assert "10 damage" in text(
        await table.press(table.brand, door, "Go ahead", rolls(trap=2, damage=(1, 2, 3, 4)))
    )


async def test_a_set_traps_own_numbers_hold(table):
    await table.start()
    await table.post("trap set", name="Chest", trap_level=9)
    for slip in ("the chest", "Ches"):
        assert asked(await table.do(table.mira, "disarm", trap=slip))[0] == "Chest (#5)"
    assert asked(await table.do(table.mira, "trap show", name="ches")) == ["Chest (#5)"]
    for option in ("modifier", "save"):
        assert "referee" in refusal(await table.do(table.mira, "disarm", trap="chest", **{option: 5}))
    assert "Nothing happens" in text(await table.do(table.mira, "disarm", 3, 3, trap="CHEST", trap_level=1))
    removed = await table.do(table.ref, "disarm", 5, 5, trap="#5", character="Brand", modifier=2)
    assert "Brand" in text(removed)
    assert "Trap removed" in text(removed)
    assert "Now unsealed" in text(removed)
    assert "`#6`" in text(removed)
    assert "has been removed" in refusal(await table.do(table.tam, "disarm", trap="chest"))
    assert "Still armed" in text(await table.do(table.tam, "disarm", 4, 4, trap="chest", trap_level=1))


async def test_the_referee_panel_of_a_trap(table):
    await table.start()
    chest = await table.post("trap set", name="Chest", trap_level=5, notes="A needle", chance=1)
    await table.press(table.mira, chest, "Go ahead", rolls(trap=2))
    panel = (await table.press(table.ref, chest, "Referee")).response
    assert "Level 5" in text(panel)
    assert "5d6 damage" in text(panel)
    assert "fires 1 in 6" in text(panel)
    assert "A needle" in text(panel)
    assert "1d6 (2)" in text(panel)
    await table.ref.select(panel, ["0"])
    assert "Nothing happens" in text(await table.press(table.mira, chest, "Go ahead", rolls(trap=3)))
    assert "made safe" in text((await table.press(table.ref, panel, "Remove")).followups[0])
    assert "has been removed" in text(await table.do(table.mira, "trap list"))
    await table.press(table.ref, panel, "Re-arm")
    assert "Nothing happens" in text(await table.press(table.mira, chest, "Go ahead", rolls(trap=4)))
    revealed = text((await table.press(table.ref, panel, "Reveal")).followups[0])
    assert "Level 5" in revealed
    assert "needle" not in revealed


async def test_the_panel_shows_no_damage_for_an_effect(table):
    needle = await table.post("trap set", name="Needle", trap_level=10, damage="0 poison")
    assert "Level 10 · poison · fires" in text(await table.press(table.ref, needle, "Referee"))


async def test_buttons_ask_only_for_what_is_missing_and_offer_to_keep_it(table):
    chest = await table.post("trap set", name="Chest", trap_level=9)

    def fields(shown):
        return [row["component"]["custom_id"] for row in shown.modal["components"]]

    shown = await table.press(table.mira, chest, "Search")
    assert fields(shown) == ["class_", "level", "keep"]
    await table.fill(table.mira, shown, rolls(search=6), class_=["elf"], keep=True)
    shown = await table.press(table.mira, chest, "Disarm")
    assert fields(shown) == ["dex", "training", "keep"]
    risk = await table.fill(table.mira, shown, dex="13")
    tried = await table.press(table.mira, risk, "Roll", rolls(disarm=(4, 4)))
    assert "DEX **–**" in text(await table.do(table.mira, "character show"))
    assert "own player" in refusal(await table.press(table.brand, tried, "Keep on my sheet"))
    assert "DEX **13**" in text(await table.press(table.mira, tried, "Keep on my sheet"))

    shown = await table.press(table.brand, chest, "Disarm")
    assert fields(shown) == ["thief_level", "dex", "training", "keep"]
    assert "2.8%" in text(await table.fill(table.brand, shown, thief_level="2", keep=True))
    assert "Thief level 2" in text(await table.do(table.brand, "character show"))


@pytest.mark.parametrize("known_by", ["search", "open"])
async def test_a_known_trap_is_never_called_a_maybe(table, known_by):
    await table.start()
    chest = await table.post("trap set", name="Chest", trap_level=9, open=known_by == "open")
    if known_by == "search":
        await table.press(table.tam, chest, "Search", rolls(search=1))
    risk = await table.press(table.mira, chest, "Disarm")
    cards = [
        risk,
        await table.press(table.mira, risk, "Roll", rolls(disarm=(3, 3))),
        await table.press(table.mira, chest, "Go ahead", rolls(trap=6)),
    ]
    await table.press(table.ref, await table.press(table.ref, chest, "Referee"), "Re-arm")
    cards += [await table.do(table.mira, command) for command in ("trap list", "trap show")]
    assert not any(words in text(card) for card in cards for words in ("If there is", "may be trapped"))
    assert all("armed" in text(card) for card in cards)
    assert "Search" not in labels(cards[-1])


async def test_remove_looks_the_same_for_a_decoy_and_calls_neither_a_trap(table):
    await table.start()
    seen = []
    for decoy in (False, True):
        urn = await table.post("trap set", name="Urn", trap_level=9, decoy=decoy)
        await disarm(table, table.mira, urn, 3, 3)
        removed = (
            await table.press(table.ref, await table.press(table.ref, urn, "Referee"), "Remove")
        ).followups[0]
        cards = removed, await table.do(table.mira, "trap show"), await table.press(table.mira, urn, "Disarm")
        assert set((await table.log(table.mira))[-2]) == {"number", "seal"}
        seen.append(re.sub(r"#\d+", "", "\n".join(map(text, cards))))
    assert seen[0] == seen[1]
    assert "has been removed" in seen[0]
    assert "trap" not in seen[0]
    assert "grant" not in seen[0]


async def test_a_second_re_arm_posts_nothing(table):
    chest = await table.post("trap set", name="Chest")
    panel = await table.press(table.ref, chest, "Referee")
    await table.press(table.ref, panel, "Remove")
    assert (await table.press(table.ref, panel, "Re-arm")).followups
    assert (await table.press(table.ref, panel, "Re-arm")).followups == []
    assert "nothing to reset" in text(panel)
    assert len(await table.log()) == 3


async def test_a_risk_card_rolls_for_the_character_that_it_showed(table):
    await table.start()
    mira, chest = table.mira, await table.post("trap set", name="Chest", trap_level=9)
    risk = await table.press(mira, chest, "Disarm")
    await table.do(mira, "character set", name="Hench", class_="fighter", dexterity=12)
    form = await table.press(mira, risk, "Take a precaution and roll")
    assert "Mira (thief 3)" in text(await table.fill(mira, form, rolls(disarm=(2, 2)), precaution="Gloves"))


async def test_a_risk_card_whose_sheet_has_changed_shows_the_new_risk(table):
    await table.start()
    mira, chest = table.mira, await table.post("trap set", name="Chest", trap_level=9)
    risk = await table.press(mira, chest, "Disarm")
    await table.do(mira, "character set", class_="fighter")
    assert (await table.press(mira, risk, "Roll")).followups == []
    assert "sheet has changed" in text(risk)
    assert "27.8%" in text(risk)
    assert "Mira (untrained" in text(await table.press(mira, risk, "Roll", rolls(disarm=(4, 4))))
