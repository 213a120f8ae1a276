import pytest

from tests.table import labels, refusal, text


async def ranks(table, names, who=None):
    return text(await table.do(who or table.ref, "party order", names=names)).splitlines()[2:-1]


async def hired(table, name="Wat", employer="Mira"):
    await table.do(table.ref, "hire", name=name, character=employer, agreed=True)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Tam, Brand, Mira", ["Tam, Brand", "Mira, Wat the Bold"]),
        ("tam brand", ["Tam, Brand", "Mira, Wat the Bold"]),
        ("wat; Brand and Tam & MIRA.", ["Wat the Bold", "Brand, Tam, Mira"]),
        ("Wat the bold / 3", ["Wat the Bold", "Tam", "Mira, Brand"]),
        ("Brand then Tam", ["Brand", "Tam", "Mira, Wat the Bold"]),
        ("Tam;", ["Tam", "Mira, Brand", "Wat the Bold"]),
    ],
)
async def test_the_order_as_people_type_it(table, typed, expected):
    await table.start()
    await hired(table, "Wat the Bold")
    assert [line.partition(":** ")[2] for line in await ranks(table, typed, table.brand)] == expected


async def test_a_bad_order_changes_nothing(table):
    await table.start()
    await table.do(table.join("twin"), "character set", name="Tam")
    for typed, said in (
        ("Brnad", "Did you mean `Brand`"),
        ("Mira, mira", "twice"),
        ("Tam", "`3` or `4`"),
        (";", "names"),
    ):
        assert said in refusal(await table.do(table.ref, "party order", names=typed))
    assert "in the party" in refusal(await table.do(table.join("onlooker"), "party order", names="Mira"))
    assert table.sql("SELECT * FROM marching") == []
    offers = await table.ref.autocomplete(table.channel, "party order", "names", "Brand, m")
    assert [each["value"] for each in offers] == ["Brand, m", "Brand, Mira", "Brand, Tam"]


async def test_a_closed_party_keeps_onlookers_out(table):
    await table.start()
    ref, mira, zed = table.ref, table.mira, table.join("zed")
    await table.do(mira, "character set", name="Spare", class_="thief", level=9)
    await table.do(mira, "character use", name="Mira")
    door, wolf = await table.post("trap set", name="Door"), await table.post("reaction")
    call = await table.post("call", save="death")
    assert "Mira, Brand" in text(await table.do(ref, "party close"))
    assert "not in the party" in text(
        await table.do(zed, "character set", name="Zed", class_="thief", level=1, charisma=9)
    )

    before = await table.log()
    for card, label in (
        (door, "Search"),
        (door, "Disarm"),
        (door, "Go ahead"),
        (wolf, "Provoke"),
        (call, "Roll mine"),
    ):
        assert "The party is closed" in refusal(await table.press(zed, card, label))
    for command, options in (
        ("explore", {"action": "force"}),
        ("hire", {"name": "Wat"}),
        ("disarm", {}),
        ("character use", {"name": "Zed"}),
    ):
        assert "The party is closed" in refusal(await table.do(zed, command, **options))
    assert "not in it" in refusal(await table.do(mira, "disarm", character="Spare"))
    assert await table.log() == before

    assert not (await table.do(zed, "check", ability="charisma")).response.ephemeral
    assert "Zed" not in text(await table.do(zed, "party show"))
    await table.do(mira, "character use", name="Spare")
    assert "Spare" in text(await table.do(zed, "party show"))
    await table.do(ref, "party open")
    await table.press(zed, wolf, "Provoke")
    assert "Zed" in text(await table.do(zed, "party show"))


async def test_leaving_the_party_takes_the_retainers_along(table):
    await table.start()
    await hired(table)
    assert labels(await table.do(table.join("zed"), "party show")) == []
    left = await table.pick(table.ref, await table.do(table.ref, "party show"), "Mira")
    assert "Mira leaves the party" in text(left.followups[0])
    assert "Mira" not in text(left)
    assert "Wat" not in text(left)
    await table.do(table.mira, "character use", name="Mira")
    assert "Wat · normal human · with Mira, loyalty 8" in text(await table.do(table.tam, "party show"))


async def test_a_party_holds_thirty(table):
    await table.start()
    for number in range(26):
        await table.do(
            table.join(f"p{number}"), "character set", name="*" * 58 + f"{number:02}", class_="normal human"
        )
    await hired(table)
    late = table.join("late")
    assert "30 at most" in text(await table.do(late, "character set", name="Late", charisma=9))
    assert "30 at most" in refusal(await table.do(late, "character use", name="Late"))
    assert "30 at most" in refusal(await table.do(table.brand, "hire", name="Hob"))
    assert "In use in this game" in text(
        await table.do(table.brand, "character set", name="Heir", class_="elf", level=1)
    )
    assert "`30` Wat" in text(await table.do(table.ref, "party show"))
    gas = await table.post("trap set", name="Gas", hits="all", damage="9d6", effect="x" * 200, chance=6)
    assert text(await table.press(table.mira, gas, "Go ahead")).count(" damage") == 30


async def test_a_new_character_takes_a_dead_ones_place_even_in_a_closed_party(table):
    await table.start()
    await ranks(table, "Brand, Tam")
    await table.do(table.ref, "party close")
    await table.delete_character(table.brand, "Brand")
    await table.do(table.brand, "character set", name="Bors")
    assert "**Front**\n`1` Bors\n`2` Tam" in text(await table.do(table.ref, "party show"))
    await table.pick(table.ref, await table.do(table.ref, "party show"), "Bors")
    assert "closed" in refusal(await table.do(table.brand, "character use", name="Bors"))


def front_rank(card):
    return text(card).partition("Front")[2].partition("Back")[0]


async def test_a_replacement_does_not_join_a_front_rank_that_has_been_filled(table):
    await table.start()
    await table.do(table.ref, "party close")
    await table.delete_character(table.mira, "Mira")
    await table.do(table.ref, "party order", names="Brand, Tam")
    await table.do(table.mira, "character set", name="Odo")
    party = await table.do(table.ref, "party show")
    assert "Odo" in text(party)
    assert "Odo" not in front_rank(party)


async def test_a_player_whose_character_was_taken_out_of_a_closed_party_may_bring_another(table):
    await table.start()
    await table.do(table.ref, "party close")
    await table.pick(table.ref, await table.do(table.ref, "party show"), "Mira")
    assert "closed" in refusal(await table.do(table.mira, "character use", name="Mira"))
    assert "In use in this game" in text(await table.do(table.mira, "character set", name="Odo"))
    assert "Odo" in front_rank(await table.do(table.ref, "party show"))


async def test_opening_and_closing_the_party_shuts_out_a_player_who_was_taken_out(table):
    await table.start()
    await table.do(table.ref, "party close")
    await table.pick(table.ref, await table.do(table.ref, "party show"), "Mira")
    for command in ("party open", "party close"):
        await table.do(table.ref, command)
    assert "closed" in text(await table.do(table.mira, "character set", name="Odo"))
    assert "Odo" not in text(await table.do(table.ref, "party show"))
