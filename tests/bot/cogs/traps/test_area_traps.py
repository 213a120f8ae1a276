"""A trap can hit several characters, reset itself, or have something to tell."""

import pytest

from tests.dice import rolls
from tests.table import disarm, labels, refusal, text


def results(card):
    return [line for line in text(card).splitlines() if line[0] in "✅❌" or line.startswith("💥 ")][1:]


async def test_gas_hits_everyone_with_one_roll_of_damage_and_a_save_each(table):
    await table.start()
    await table.do(table.ref, "hire", name="Wat", character="Brand", agreed=True)
    gas = await table.post("trap set", name="Hall", hits="all", damage="2d6 poison gas", effect="retching")
    sprung = await table.press(table.tam, gas, "Go ahead", rolls(trap=1, damage=(4, 5), saves=(13, 9, 8, 13)))
    assert results(sprung) == [
        "✅ Mira **13** vs 13+ · 4 damage",
        "❌ Brand **9** vs 10+ · 9 damage · affected",
        "✅ Tam **8** vs 8+ · 4 damage",
        "❌ Wat **13** vs 14+ · 9 damage · affected",
    ]
    assert "Each saves against death" in text(sprung)
    assert table.pinged() == [table.ref.id]
    log = (await table.log(table.mira))[-5:]
    assert [(e["kind"], len(e["dice"]), e["damage"], e.get("taken")) for e in log] == [
        ("trigger", 3, 9, None),
        *(("save", 1, 9, taken) for taken in (4, 9, 4, 9)),
    ]


@pytest.mark.parametrize(("how", "hit"), [("Go ahead", "Tam Brand"), ("Disarm", "Tam Brand Mira")])
async def test_the_front_rank_and_whoever_has_their_hands_on_it(table, how, hit):
    await table.start()
    await table.do(table.ref, "party order", names="Tam, Brand, Mira")
    blades = await table.post("trap set", name="Arch", hits="front", damage="1d8 no save")
    if how == "Disarm":
        sprung = await disarm(table, table.mira, blades, rolls(disarm=(1, 1), damage=5))
    else:
        sprung = await table.press(table.mira, blades, how, rolls(trap=1, damage=5))
    assert results(sprung) == [f"💥 {name} · 5 damage" for name in hit.split()]


async def test_with_no_sheets_it_hits_whoever_pressed(table):
    gas = await table.post("trap set", name="Hall", hits="front")
    assert results(await table.press(table.mira, gas, "Go ahead", rolls(trap=1, damage=4, save=2))) == [
        "❌ mira **2** vs 13+ · 4 damage · assumed"
    ]


async def test_a_late_card_still_lists_everyone(table):
    await table.start()
    gas = await table.post("trap set", name="Hall", hits="all")
    table.env.inject_error("POST", "/interactions/*/callback", status=404)
    await table.press(table.tam, gas, "Go ahead", rolls(trap=1))
    late = (await table.do(table.tam, "roll", dice="d6")).followups[0]
    assert "Delivered late" in text(late)
    assert len(results(late)) == 3


@pytest.mark.parametrize("resets", [True, False])
async def test_each_crossing_is_a_new_chance_only_if_it_resets(table, resets):
    await table.start()
    pit, mira = await table.post("trap set", name="Floor", resets=resets), table.mira
    await table.press(mira, pit, "Go ahead", rolls(trap=6))
    refused = await table.press(mira, pit, "Go ahead")
    assert "one try" in refusal(refused)
    assert labels(refused) == ["Cross it again"]
    again = text(await table.press(mira, refused, "Cross it again", rolls(trap=1)))
    assert ("Trap triggered" in again) == resets
    assert ("It resets" in again) == resets
    if resets:
        assert "Nothing happens" in text(await table.press(mira, pit, "Go ahead", rolls(trap=3)))
        assert "Trap triggered" in text(await table.press(mira, pit, "Go ahead", rolls(trap=2)))
        assert "Each crossing may set it off" in text(await table.do(mira, "trap show"))
        assert "Trap removed" in text(await disarm(table, mira, pit, 6, 6))
        assert "has been removed" in refusal(await table.press(mira, pit, "Go ahead"))


async def test_the_clue_and_what_is_told_when_it_is_safe(table):
    await table.start()
    words = {"clue": "Soot *round* the lock", "when_safe": "The lid lifts on silver"}
    chest = await table.post("trap set", name="Chest", **words)
    panel = text(await table.press(table.ref, chest, "Referee"))
    assert "Soot" in panel
    assert "silver" in panel
    assert "Soot" not in text(await table.press(table.brand, chest, "Search", rolls(search=2)))
    found = text(await table.press(table.tam, chest, "Search", rolls(search=2)))
    assert "Soot \\*round\\* the lock" in found
    assert "silver" not in found
    assert "Soot" in text(await table.do(table.mira, "trap show"))
    assert "silver" in text(await disarm(table, table.mira, chest, 6, 6))

    decoy = await table.post("trap set", name="Box", decoy=True, **words)
    assert "Soot" not in text(await table.press(table.tam, decoy, "Search", rolls(search=1)))
    removed = text(
        (await table.press(table.ref, await table.press(table.ref, decoy, "Referee"), "Remove")).followups[0]
    )
    assert "Soot" not in removed
    assert "silver" in removed


async def test_a_retainer_who_is_sent_ahead_is_the_front_rank(table):
    await table.start()
    await table.do(table.mira, "hire", rolls(hiring=(6, 6)), name="Wat")
    await table.post("trap set", name="Pit", hits="front", damage="1d6 no save")
    sent = await table.press(
        table.mira,
        await table.do(table.mira, "trap show", character="Wat"),
        "Go ahead",
        rolls(trap=1, damage=4),
    )
    assert results(sent.followups[0]) == ["💥 Wat · 4 damage"]


async def test_as_text_a_large_area_trap_leaves_nobody_out(table):
    await table.do(table.ref, "game start")
    await table.do(table.ref, "game set", text=True)
    names = [f"Adventurer of the road {letter}{number}"[-24:] for letter in "ABC" for number in range(10)]
    for name in names:
        await table.do(
            player := table.join(name), "character set", name=name, class_="elf", level=1, wisdom=3
        )
    card = await table.post(
        "trap set", name="Gas", damage="9d6", effect="sleep", save_against="spells", hits="all"
    )
    sprung = await table.press(player, card, "Go ahead", rolls(trap=1))
    assert all(name in sprung.response.content for name in names)
