import json

import pytest

from tests.dice import rolls
from tests.table import labels, refusal, text


async def hire(table, *faces, who=None, name="Wat", **options):
    return await table.do(who or table.mira, "hire", *faces, name=name, **options)


async def test_an_offer_is_improved_and_accepted(table):
    await table.start()
    ref, mira = table.ref, table.mira
    assert "referee" in refusal(await hire(table, modifier=2))
    assert "with `character`" in refusal(await hire(table, who=ref))
    card = await hire(
        table,
        rolls(hiring=(2, 3)),
        who=ref,
        character="Mira",
        class_="Fighter",
        offer="A shilling",
        modifier=1,
    )
    assert "+ 1 (Charisma 14) + 1 (modifier) = **7**" in text(card)
    assert "Wat: undecided" in text(card)
    assert "Mira`'s player" in refusal(await table.press(table.brand, card, "Improve the offer"))
    form, twin = [await table.press(mira, card, "Improve the offer") for _ in range(2)]
    await table.restart()
    accepted = text(await table.fill(mira, form, rolls(hiring=(5, 5)), offer="Two shillings"))
    assert "Two shillings" in accepted
    assert "+ 1 (modifier) = **12**" in accepted
    assert "**loyalty 9**" in accepted
    assert "no longer open" in refusal(await table.fill(mira, twin, offer="Three"))
    assert [(e["total"], e["outcome"], e.get("loyalty")) for e in (await table.log())[-2:]] == [
        (7, "undecided", None),
        (12, "accepts-gladly", 9),
    ]
    assert "Fighter level 1\nMira's retainer, loyalty 9" in text(
        await table.do(mira, "character show", name="Wat")
    )
    assert "a retainer called `wat` already" in refusal(await hire(table, name="wat"))


async def test_ill_will_lasts_until_the_referee_clears_it(table):
    await table.start()
    brand = table.brand
    card = await hire(table, rolls(hiring=(1, 1)), who=brand)
    assert "− 1 (ill will) = **8**" in text(await hire(table, rolls(hiring=(4, 5)), who=brand, name="Hob"))
    assert "ill will" not in text(await hire(table, rolls(hiring=(4, 5)), who=table.tam))
    assert "referee" in refusal(await table.press(brand, card, "Clear the ill will"))
    party = await table.do(table.ref, "party show")
    assert "Brand · fighter 4 · ill spoken of" in text(party)
    value = party.response.components[1]["components"][0]["options"][0]["value"]
    cleared = await table.forge(table.ref, f"hiring:clear:{table.game}:", pick=value)
    assert "towards Brand is forgotten" in text(cleared)
    assert "has been cleared" in refusal(await table.press(table.ref, card, "Clear the ill will"))
    assert "ill will" not in text(await hire(table, rolls(hiring=(4, 5)), who=brand, name="Hob"))


async def test_the_most_retainers_allowed_is_checked_before_the_dice(table):
    await table.start()
    await table.do(table.mira, "character set", charisma=3)
    wavering = await hire(table, rolls(hiring=(5, 5)), name="Hob")
    await hire(table, rolls(hiring=(6, 6)))
    assert "allows 1 retainer at most" in refusal(await hire(table, name="Nob"))
    form = await table.press(table.mira, wavering, "Improve the offer")
    assert "at most" in refusal(await table.fill(table.mira, form, offer="More"))
    assert "can't hire" in refusal(await hire(table, name="Nob", character="Wat"))
    assert "Wat is dismissed" in text(await table.delete_character(table.ref, "Wat"))
    assert "retainer" in text(await hire(table, rolls(hiring=(6, 6)), name="Nob"))


async def test_a_retainer_has_a_sheet_and_is_never_the_character_in_use(table):
    await table.start()
    ref, mira = table.ref, table.mira
    await hire(table, rolls(hiring=(5, 5)))
    await table.do(mira, "character set", name="Wat", dexterity=9)
    assert "loyalty 8 → 5" in text(await table.do(ref, "character set", name="wat", loyalty=5, charisma=7))
    assert "referee" in refusal(await table.do(mira, "character set", name="Wat", loyalty=12))
    assert "can't be the character in use" in refusal(await table.do(mira, "character use", name="Wat"))
    assert "Mira\n" in text(await table.do(mira, "check", ability="dexterity"))
    for who in (mira, ref):
        assert "Dexterity 9" in text(await table.do(who, "check", ability="dexterity", character="Wat"))
    assert "can't act for" in refusal(
        await table.do(table.brand, "check", ability="dexterity", character="Wat")
    )
    await table.do(mira, "macro set", name="club", dice="d4", character="Wat")
    assert "Wat" in text(await table.do(mira, "macro list"))

    elsewhere = table.guild.create_text_channel("other")
    assert "Mira\n" in text(await table.do(mira, "check", ability="dexterity", at=elsewhere))
    assert "can't act for" in refusal(
        await table.do(mira, "check", ability="dexterity", character="Wat", at=elsewhere)
    )
    await table.press(ref, await table.do(ref, "game delete"), "Delete the game")
    assert table.sql("SELECT name FROM characters ORDER BY id") == [("Mira",), ("Brand",), ("Tam",)]
    assert table.sql("SELECT * FROM macros") == []


async def test_a_retainer_has_tries_of_their_own(table):
    await table.start()
    mira = table.mira
    await hire(table, rolls(hiring=(5, 5)))
    chest = await table.post("trap set", name="Chest", decoy=True)
    await table.press(mira, chest, "Search")
    refused = await table.press(mira, chest, "Search")
    assert labels(refused) == ["Wat tries"]
    assert "Wat (normal human)" in text((await table.press(mira, refused, "Wat tries")).followups[0])
    assert labels(await table.press(mira, chest, "Search")) == []

    for_wat = await table.do(mira, "trap show", character="Wat")
    assert "Wat goes ahead" in text((await table.press(mira, for_wat, "Go ahead")).followups[0])
    assert "Mira goes ahead" in text(await table.press(mira, chest, "Go ahead"))
    await table.post("reaction")
    await table.do(mira, "influence", aim="befriend", character="Wat", charisma=9)
    assert "That retainer has had" in refusal(
        await table.do(mira, "influence", aim="befriend", character="Wat", charisma=9)
    )
    assert "Mira tries" in text(await table.do(mira, "influence", aim="befriend"))


async def test_deleting_an_employer_says_who_leaves_with_them(table):
    await table.start()
    await hire(table, rolls(hiring=(5, 5)))
    assert "leave too: `Wat · normal human, retainer` (loyalty 8)" in text(
        await table.delete_character(table.mira, "Mira")
    )
    assert table.sql("SELECT count(*) FROM characters") == [(2,)]


async def test_export_and_erasure_cover_retainers_and_the_party(table):
    await table.start()
    ref, mira = table.ref, table.mira
    await table.do(mira, "character set", ancestry="elf")
    await hire(table, rolls(hiring=(5, 5)), who=ref, character="Mira", name="Quillon")
    await hire(table, rolls(hiring=(3, 3)), name="Xerxes", offer="Marzipan")
    await hire(table, rolls(hiring=(1, 1)), who=ref, character="Mira", name="Yorick", modifier=-1)
    await table.do(ref, "party order", names="Quillon, Mira")
    await table.do(ref, "character set", name="Quillon", wisdom=5)
    await table.do(ref, "morale", retainer="Quillon")
    await table.do(ref, "explore", action="listen", character="Quillon")
    await table.press(ref, await table.post("call", save="death", who="Mira, Quillon"), "Roll the rest")
    await table.press(
        table.brand, await table.post("trap set", name="Hall", hits="all"), "Go ahead", rolls(trap=1)
    )
    await table.pick(ref, await table.do(ref, "party show"), "Tam")

    records = [
        json.loads(line)
        for line in (await table.file(await table.do(mira, "privacy export")))[1].splitlines()
    ]
    employer, retainer = (each for each in records if "character" in each)
    assert employer["ancestry"] == "elf"
    assert {"marching_rank_by_game": {str(table.game): 1}} in records
    assert any((each.get("names_you_as"), each.get("name")) == ("Mira", "Yorick") for each in records)
    assert retainer["retainer_of"] == "Mira"
    assert retainer["loyalty"] == 8
    assert retainer["wisdom"] == 5
    assert {"ill_will_towards": "Mira", "game": str(table.game)} in records

    before = await table.log()
    await table.press(mira, await table.do(mira, "privacy delete"), "Erase my data")
    stored = str(table.dump())
    assert [
        word for word in ("Mira", "Quillon", "Xerxes", "Yorick", "Marzipan", str(mira.id)) if word in stored
    ] == []
    assert [(e["dice"], e["total"]) for e in await table.log()] == [(e["dice"], e["total"]) for e in before]
    assert table.sql("SELECT * FROM ill_will") == []
    assert table.sql("SELECT * FROM open_offers") == []
    assert (await table.file(await table.do(ref, "log export", format="markdown")))[1]


UNDECIDED, ILL_WILL, REFUSES = (3, 4), (1, 1), (2, 3)


async def test_an_offer_is_improved_only_once(table):
    await table.start()
    form = await table.press(table.mira, await hire(table, rolls(hiring=UNDECIDED)), "Improve the offer")
    improved = await table.fill(table.mira, form, rolls(hiring=UNDECIDED), offer="More")
    assert "does not decide them" in text(improved)
    assert labels(improved) == []


@pytest.mark.parametrize(("name", "faces"), [("Odo", ILL_WILL), ("wat", REFUSES)])
async def test_ill_will_or_a_new_offer_closes_an_old_one(table, name, faces):
    await table.start()
    first = await hire(table, rolls(hiring=UNDECIDED), who=table.brand)
    await hire(table, rolls(hiring=faces), who=table.brand, name=name)
    assert "no longer open" in refusal(await table.press(table.brand, first, "Improve the offer"))


async def test_an_offer_to_somebody_else_leaves_an_old_one_open(table):
    await table.start()
    first = await hire(table, rolls(hiring=UNDECIDED))
    await hire(table, rolls(hiring=UNDECIDED), name="Odo")
    assert (await table.press(table.mira, first, "Improve the offer")).modal


async def test_hiring_from_a_preparation_channel_reaches_the_players(table):
    await table.start()
    den = await table.den()
    question = await hire(table, who=table.ref, at=den, character="Mira", agreed=True)
    await table.press(table.ref, question, "The game's first channel")
    assert "Wat is hired" in text(table.latest())
    assert not table.messages(den)
