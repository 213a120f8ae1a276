"""A referee chooses a system, and can add a class to it."""

import pytest

from bench.members import Member, launch
from tests.dice import rolls
from tests.project import copy_project
from tests.table import REFUSED, labels, refusal, text

ASSASSIN = b"version: 1\nclasses:\n  Assassin: {saves_as: Thief, thief: yes, levels_lower: 2}"


async def load(table, data, button="Import"):
    return await table.press(
        table.ref, await table.do(table.ref, "rules import", file=("a.yaml", data)), button
    )


async def offered(table, option):
    return [
        each["value"] for each in await table.mira.autocomplete(table.channel, "character set", option, "")
    ]


async def test_one_choice_sets_everything_and_the_odds_follow(table):
    ref, mira = table.ref, table.mira
    assert "The system is now Shadowdark" in text(await table.do(ref, "game start", system="shadowdark"))
    assert await offered(table, "class") == ["fighter", "thief", "priest", "wizard", "normal human"]
    assert "half-orc" in await offered(table, "ancestry")
    await table.do(mira, "character set", class_="Magic User", dexterity=14, wisdom=8, charisma=16)
    assert "Wizard" in text(await table.do(mira, "character show"))
    assert "+ 2 (score 14) = **12** vs 12+, passed" in text(
        await table.do(mira, "check", 10, ability="dexterity")
    )
    assert "vs 15+, failed" in text(await table.do(mira, "check", 10, ability="dexterity", target=15))
    assert "+ 2 (Dexterity 14) = **12** vs 12+" in text(await table.do(mira, "save", 10, against="breath"))
    assert "/character set name:mira constitution:12" in refusal(
        await table.do(mira, "save", against="death")
    )

    assert "`wisdom:1`" in refusal(await table.do(ref, "reaction", morale=7))
    odds = text(await table.do(mira, "odds influence", aim="befriend"))
    assert "40.0%` Check fails" in odds
    assert "27.0%` Resisted" in odds
    assert "Saves on 12" in odds
    assert "Odds on Shadowdark" in text(await table.do(mira, "odds reaction"))
    card = await table.post("reaction", rolls(reaction=(4, 4)), creature="Beastman", wisdom=2)
    assert "1d20 (9) + 2 (Wisdom) = **11** vs 12+" in text(
        await table.press(mira, card, "Befriend", rolls(check=9, save=9))
    )
    assert "+ 2 (Wisdom) = **15** vs 15+" in text(await table.do(ref, "morale", rolls(morale=13)))
    chest = await table.post("trap set", name="Chest")
    assert "Found a trap" in text(await table.press(mira, chest, "Search", rolls(search=13)))
    form = await table.press(table.brand, await table.post("trap set", name="Door"), "Search")
    assert "Found nothing" in text(await table.fill(table.brand, form, rolls(search=11), wisdom="10"))


async def test_a_dwarf_thief(table):
    await table.do(table.ref, "game start", system="basic-fantasy")
    mira = table.mira
    assert "`class:fighter ancestry:dwarf`" in refusal(await table.do(mira, "character set", class_="dwarf"))
    assert "Did you mean `dwarf`" in refusal(await table.do(mira, "character set", ancestry="dwraf"))
    sheet = text(await table.do(mira, "character set", class_="thief", ancestry="Dwarf", level=1, wisdom=18))
    sheet = sheet.replace("\xa0", " ")
    assert "Dwarf thief level 1" in sheet
    assert "breath **16** at +3" in sheet
    assert "trap **2 in 6**" in sheet
    assert "+ 4 (dwarf) = **14** vs 15+ (thief 1)" in text(await table.do(mira, "save", 10, against="spells"))
    assert "(thief 1)" in text(await table.do(mira, "disarm"))


async def test_a_sheet_that_does_not_fit_is_kept_and_says_what_it_lacks(table):
    await table.start()
    ref, tam = table.ref, table.tam
    sheets = table.sql("SELECT * FROM characters")
    assert "One sheet does not fit" in text(await table.do(ref, "game set", system="basic-fantasy"))
    assert "dwarf is an ancestry and not a class" in text(await table.do(tam, "character show"))
    assert "dwarf is an ancestry and not a class" in refusal(await table.do(tam, "save", against="death"))
    assert "Tam ⚠️" in text(await table.do(tam, "party show"))
    sprung = text(
        await table.do(
            tam, "disarm", rolls(disarm=(1, 1), damage=3, save=8), damage="1d6", save_against="death"
        )
    )
    assert "+ 4 (dwarf) = **12** vs 12+ (fighter 1)" in sprung
    assert "assumed" in sprung
    assert "3 sheets do not fit" in text(await table.do(ref, "game set", system="shadowdark"))
    assert "needs Constitution and Wisdom" in text(await table.do(table.mira, "character show"))
    await table.do(ref, "game set", system="classic")
    assert "lacks" not in text(await table.do(tam, "character show"))
    assert table.sql("SELECT * FROM characters") == sheets


async def test_house_rules_lie_over_the_system_and_a_scene_keeps_its_own(table):
    await table.start()
    ref = table.ref
    await table.do(ref, "game set", table="wildfire")
    await table.do(ref, "rules set", setting="tries", value="party")
    wolf = await table.post("reaction", rolls(reaction=4))
    changed = text(await table.do(ref, "game set", system="shadowdark"))
    assert "Reactions use the table Shadowdark" in changed
    assert "still lie over it: `tries`" in changed
    assert "already" in refusal(await table.do(ref, "game set", system="shadowdark"))
    assert "vs ≤14" in text(await table.press(table.mira, wolf, "Befriend"))

    shown = await table.do(table.mira, "rules show")
    assert text(shown).startswith(
        "📜 Shadowdark\n**Reactions:** Shadowdark\n**Checks:** 1d20 with the ability's bonus"
    )
    assert "• Who gets one try at each encounter and trap: `tries` **party** (usually player)" in text(shown)
    assert "`steps`" not in text(shown)
    assert labels(shown) == ["All settings"]
    assert "`steps` **1**" in text(await table.press(table.mira, shown, "All settings"))

    exported = await table.file(await table.do(ref, "rules export"))
    assert "Nothing would change" in text(await table.do(ref, "rules import", file=exported))
    await load(table, b"version: 1\nsettings: {steps: 2}", "Replace everything")
    await table.press(ref, await table.do(ref, "rules reset"), "Reset")
    assert "**System:** Shadowdark" in text(await table.do(ref, "game show"))
    assert "has changed**\nNothing." in text(await table.do(ref, "rules show"))
    elsewhere = table.guild.create_text_channel("other")
    await table.do(ref, "game start", at=elsewhere)
    assert "The system is now Shadowdark" in text(
        await table.do(ref, "rules import", file=exported, at=elsewhere)
    )


@pytest.mark.parametrize("way", ["file", "form"])
async def test_an_assassin(table, way):
    await table.start()
    ref, mira = table.ref, table.mira
    assert "/rules class" in refusal(await table.do(mira, "character set", class_="assassin"))
    if way == "file":
        added = (await load(table, ASSASSIN)).followups[0]
    else:
        form = await table.do(ref, "rules class")
        added = await table.fill(ref, form, name="Assassin", saves_as=["thief"], levels_lower="2")
    assert "`assassin` saves as a thief, and has the skills of a thief 2 levels lower" in text(added)
    assert (await offered(table, "class"))[-1] == "assassin"
    await table.do(mira, "character set", class_="assassin", level=6)
    assert "vs 14+ (assassin 6)" in text(await table.do(mira, "save", against="breath"))
    assert "+ 2 (thief 4)" in text(await table.do(mira, "disarm", 4, 4))
    assert "(thief 4)" in text(await table.do(mira, "odds disarm"))
    assert "needing 30 or less" in text(await table.do(mira, "explore", action="pick"))
    await table.do(mira, "character set", level=2)
    assert "(untrained, Dexterity 16)" in text(await table.do(mira, "disarm", 4, 4, trap="Snare"))
    assert "from level 3" in refusal(await table.do(mira, "explore", action="pick"))

    exported = await table.file(await table.do(ref, "rules export"))
    assert "Nothing would change" in text(await table.do(ref, "rules import", file=exported))
    assert "One sheet does not fit" in text(await table.do(ref, "rules reset", setting="Assassin"))
    assert "no class `assassin`" in text(await table.do(mira, "character show"))


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("system: gurps", "Line 2: `system` can't be `gurps`"),
        ("classes: {bard: {thief: yes}}", "needs `saves_as`"),
        ("classes: {bard: {saves_as: theif}}", "Did you mean `thief`"),
        ("classes: {bard: {saves_as: thief, levels_lower: two}}", "a number from 0 to 20"),
        ("classes: {bard: {saves_as: thief, thief: no, levels_lower: 2}}", "`thief: yes`"),
        ("classes: {'**bard**': {saves_as: thief}}", "plain words"),
        ("classes: {half orc: {saves_as: thief}, Half-Orc: {saves_as: thief}}", "twice"),
    ],
)
async def test_a_bad_class_or_system_is_refused(table, lines, said):
    await table.start()
    assert said in refusal(
        await table.do(table.ref, "rules import", file=("a.yaml", f"version: 1\n{lines}".encode()))
    )


NEW_SYSTEM = """\
like: bx
name: Moss and Mire
reactions: {dice: d4, bands: {1-2: Sullen, 3-4: Chatty}}
settings: {check: system}
check: {dice: 2d10, direction: over, target: 11, bonus: system}
classes: {friar: {saves_as: cleric}, mosskin: {saves_as: dwarf, thief: true}}
"""


async def test_a_new_system_is_one_file(discord):
    file = copy_project(discord) / "config" / "data" / "systems" / "moss.yaml"
    file.write_text(NEW_SYSTEM)
    await launch(discord)
    ref = Member(discord)
    assert "Moss and Mire" in (await ref.slash("game start", system="moss")).text
    await ref.slash("character set", level=4, wisdom=16, **{"class": "mosskin"})
    assert "1d4" in (await ref.slash("reaction")).text
    assert "+ 2 (score 16)" in (await ref.slash("check", ability="wisdom")).text
    assert "vs 6+ (mosskin 4)" in (await ref.slash("save", against="death")).text
    assert "(thief 4)" in (await ref.slash("disarm")).text
    await discord.kill()

    file.unlink()
    await launch(discord)
    assert "no longer has that system" in (await ref.slash("reaction")).text
    assert REFUSED not in (await ref.slash("game set", system="bx")).text
    assert "2d6" in (await ref.slash("reaction")).text


async def test_a_class_that_replaces_the_systems_keeps_its_place(table):
    await table.start()
    await load(table, b"version: 1\nclasses: {Fighter: {saves_as: dwarf}}")
    assert "dwarf fighter 2" in text(
        await table.do(table.mira, "hire", name="Gim", level=2, ancestry="dwarf")
    )
