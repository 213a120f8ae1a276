"""Games, referees, characters and house rules."""

from pathlib import Path

import pytest

from bot.play import sheets
from tests.table import labels, refusal, text

FIXTURES = Path(__file__).parents[2] / "fixtures"


def upload(name):
    return name, (FIXTURES / name).read_bytes()


async def test_which_places_share_a_game(table):
    forum = table.guild.create_forum_channel("tales")
    places = [
        table.thread(),
        table.channel,
        table.thread(private=True),
        table.thread(forum),
        table.thread(forum),
    ]
    numbers = [
        (await table.do(table.mira, "roll", dice="d6", at=at)).response.embeds[0].footer.text for at in places
    ]
    assert numbers == ["#1", "#2", "#1", "#1", "#1"]


async def test_a_linked_channel_shares_the_log_but_players_read_their_own(table):
    await table.start()
    den, busy = (table.guild.create_text_channel(name) for name in ("den", "busy"))
    await table.do(table.mira, "roll", dice="d6", at=busy)
    assert "game of its own" in refusal(await table.do(table.ref, "game link", channel=busy))
    await table.do(table.ref, "game link", channel=den)
    await table.post("reaction", 3, creature="Lich", at=den)
    assert (await table.log(table.mira))[-1] == {"number": 6}
    assert "Lich" not in text(await table.do(table.mira, "log show")) + text(
        await table.do(table.mira, "encounter list")
    )
    assert refusal(await table.do(table.mira, "encounter show", encounter="#6"))
    assert "Lich" in text(await table.do(table.ref, "log show"))
    await table.do(table.ref, "influence", aim="provoke", character="Brand", says="treason", at=den)
    _, mine = await table.file(await table.do(table.brand, "privacy export"))
    assert (b"Lich" in mine, b"treason" in mine, b'"names_you_as":"Brand"' in mine) == (False, False, True)
    await table.do(table.ref, "encounter show", encounter="#6")
    assert "Lich" in text(await table.do(table.mira, "influence", aim="befriend"))


async def test_starting_over_others_scenes_and_what_stays_with_its_maker(table):
    moderator = table.join("mod", manages=True)
    chest = await table.post("trap set", name="Chest")
    wolf = await table.post("reaction", creature="Wolf")
    seal = await table.post("roll", dice="d20", secret=True)
    assert "Manage Channels" in refusal(await table.do(table.mira, "game start"))
    assert "/game start" in refusal(await table.do(table.ref, "rules set", setting="tries", value="party"))
    await table.do(moderator, "game start")
    assert refusal(await table.press(moderator, chest, "Referee"))
    assert refusal(await table.press(moderator, seal, "Read"))
    assert [len(entry) for entry in await table.log(moderator)][0:3:2] == [2, 2]
    assert "Referee panel" in text(await table.press(table.ref, chest, "Referee"))
    assert "Referee panel" in text(await table.press(moderator, wolf, "Referee"))
    assert "referee" in refusal(await table.do(table.ref, "reaction"))


async def test_referees_change_and_an_open_panel_is_checked_when_pressed(table):
    await table.start()
    moderator = table.join("mod", manages=True)
    panel = await table.press(table.ref, await table.post("reaction", secret=True), "Referee")
    assert "from 1 to" in refusal(await table.do(table.ref, "game referee", user=table.ref, action="remove"))
    await table.do(table.ref, "game referee", user=table.mira)
    assert f"<@{table.mira.id}>" in text(await table.do(table.tam, "game show"))
    assert "own channel" in refusal(
        await table.do(moderator, "game referee", user=moderator, at=table.thread())
    )
    told = await table.do(moderator, "game referee", user=table.brand, action="replace")
    assert (told.response.ephemeral, "mod replaced" in text(told)) == (False, True)
    assert refusal(await table.press(table.ref, panel, "Inspect"))
    assert set((await table.log(table.ref))[4]) == {"number", "seal"}
    assert "total" in (await table.log(table.brand))[4]


async def test_characters(table, monkeypatch):
    await table.start()
    mira, other = table.mira, table.guild.create_text_channel("other")
    assert "Mira (thief 3)" in text(await table.do(mira, "disarm", 6, 6, at=other))
    assert "level 3 → 4" in text(await table.do(mira, "character set", level=4, at=other))
    assert (await table.log(table.brand))[-1]["changes"] == ["level 3 → 4"]
    await table.do(mira, "character set", name="Pip", class_="halfling", dexterity=9)
    assert "Pip (untrained, Dexterity 9)" in text(await table.do(mira, "disarm", 4, 4))
    assert "Mira (thief 4)" in text(await table.do(mira, "disarm", 6, 6, at=other))
    assert "typed over the sheet's 9" in text(await table.do(mira, "disarm", 4, 4, dex=18))
    await table.do(mira, "character use", name="mira")
    assert "**Mira** · Thief level 4 · in use here\n**Pip**" in text(await table.do(mira, "character list"))

    (brand,) = await table.ref.autocomplete(table.channel, "check", "character", "bra")
    assert await mira.autocomplete(table.channel, "check", "character", "bra") == []
    for name in ("Brand", brand["value"]):
        assert "can't act" in refusal(await table.do(mira, "check", ability="charisma", character=name))
        assert "Brand" in text(await table.do(table.ref, "check", ability="charisma", character=name))
    monkeypatch.setattr(sheets, "MAX_CHARACTERS_PER_USER", 2)
    assert "limit" in refusal(await table.do(mira, "character set", name="Third"))
    await table.do(mira, "character delete", name="Pip")
    assert "no character called" in refusal(await table.do(mira, "character use", name="Pip"))


async def test_a_reaction_never_borrows_the_referees_sheet(table):
    await table.do(table.ref, "character set", charisma=18)
    assert "2d6 (3, 4) = **7**" in text(await table.do(table.ref, "reaction", 3, 4, table="bx"))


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


async def test_a_scene_keeps_the_rules_that_it_was_made_under(table):
    await table.start()
    await table.press(
        table.ref, await table.do(table.ref, "rules import", file=upload("house-rules-1.yaml")), "Import"
    )
    await table.do(table.ref, "game set", table="goblins")
    card = await table.post("reaction", 4, 4)
    await table.press(table.ref, await table.do(table.ref, "rules reset"), "Reset")
    await table.do(table.ref, "rules set", setting="check", value="3d6")
    await table.restart()
    shown = text(await table.press(table.mira, card, "Befriend", 5, 5, 15))
    assert all(part in shown for part in ("2d10 (5, 5)", "now fawning"))
    assert "Plain d6" in text(await table.post("reaction", 4))


async def test_setting_showing_and_resetting_one_rule(table):
    await table.start()
    ref, channel = table.ref, table.channel
    assert (await ref.autocomplete(channel, "rules set", "setting", "tri"))[0]["value"] == "tries"
    values = await ref.autocomplete(channel, "rules set", "value", "", setting="tries")
    assert [each["value"] for each in values] == ["player", "character", "party", "unlimited"]
    assert "`tries`" in refusal(await table.do(ref, "rules set", setting="trys", value="party"))
    assert "`party`" in refusal(await table.do(ref, "rules set", setting="tries", value="lots"))
    told = await table.do(ref, "rules set", setting="Tries", value="Party")
    assert (told.response.ephemeral, "`tries`: `player` → `party`" in text(told)) == (False, True)
    assert "`tries` **party** (usually player)" in text(await table.do(table.mira, "rules show"))
    assert "Who gets one try" in text(await table.do(table.mira, "rules show", setting="tries"))
    assert "`party` → `player`" in text(await table.do(ref, "rules reset", setting="tries"))
    assert [entry["kind"] for entry in await table.log()][-2:] == ["rules", "rules"]


async def test_import_asks_first_and_applies_wholly_or_not_at_all(table):
    await table.start()
    ref = table.ref
    name, data = upload("house-rules-1.yaml")
    assert "Line" in refusal(await table.do(ref, "rules import", file=(name, data.replace(b"6-11", b"7-11"))))
    assert "256 KiB" in refusal(await table.do(ref, "rules import", file=(name, b" " * 300_000)))
    preview = await table.do(ref, "rules import", file=(name, data))
    assert "Table `woods` is new" in text(preview)
    await table.press(ref, preview, "Cancel")
    assert refusal(await table.do(ref, "table roll", name="woods"))

    stale = await table.do(ref, "rules import", file=(name, data))
    await table.press(ref, await table.do(ref, "rules import", file=upload("forest.csv")), "Import")
    assert "changed since" in refusal(await table.press(ref, stale, "Import"))
    preview = await table.do(ref, "rules import", file=(name, data))
    assert ("`forest` is removed" in text(preview), labels(preview)) == (
        True,
        ["Import", "Replace everything", "Cancel"],
    )
    await table.restart()
    assert not (await table.press(ref, preview, "Import")).followups[0].ephemeral

    assert "**5** wolves, hungry" in text(await table.do(table.mira, "table roll", 1, 2, 3, name="forest"))
    assert "A sellsword. Takes the job." in text(
        await table.do(table.mira, "table roll", 50, 5, 5, name="woods")
    )
    assert "It holds, for now." in text(await table.do(table.mira, "disarm", 1, 2, trap_level=9))
    exported = await table.file(await table.do(table.mira, "rules export"))
    assert "Nothing would change" in text(await table.do(ref, "rules import", file=exported))
    await table.press(ref, await table.do(ref, "rules import", file=(name, data)), "Replace everything")
    assert refusal(await table.do(ref, "table show", name="forest"))


async def test_shipped_tables(table):
    assert "Accepts gladly" in text(await table.do(table.ref, "table roll", 5, 5, name="hiring", charisma=18))
    assert "16.7%` **1** Encounter" in text(
        await table.do(table.ref, "table show", name="Wandering monsters")
    )
    seal = await table.post("table roll", 1, name="wandering-monsters", secret=True)
    assert "andering" not in text(seal)
    for who, lines in ((table.mira, 1), (table.ref, 2)):
        assert text(await table.do(who, "log show", kind="table")).count("`#") == lines
    assert "Something is coming" in text(await table.press(table.ref, seal, "Read"))
