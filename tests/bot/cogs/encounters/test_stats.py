"""Stat lines are read from commands and tables, and the referee can correct an encounter afterwards."""

import json

import pytest

from tests.dice import rolls
from tests.table import asked, filled_in, labels, refusal, text

WITCH = (
    "2d4 mill witches: AC 9, HD 3** (11hp), Att 1 × broom (1d4), SV D11 W12 P11 B14 S12 (Magic-user 6), ML 9"
)
WOODS = b"""# Woods
| d2 | Encounter |
|---|---|
| 1 | 2d4 goblins: HD 1-1, Att 1 x knife (1d4), ML 7, faction Mudfoot, wants food |
| 2 | Birdsong |

# Cave
| d1 | Monster | No. | HD | ML |
|---|---|---|---|---|
| 1 | Cave bear | 1d2 | 7 | 9 |
"""


async def correct(table, card, button, /, **changes):
    form = await table.press(table.ref, await table.press(table.ref, card, "Referee"), button)
    return await table.fill(table.ref, form, **filled_in(form) | changes)


async def test_a_pasted_stat_line_is_read_and_kept_for_the_referee(table):
    await table.start()
    told = await table.do(
        table.ref, "reaction", rolls(number=(2, 3), reaction=4), stats=WITCH, notes="They hold the key"
    )
    assert told.response.ephemeral
    assert "mill witches · number 2d4 · 3 HD · morale 9 · save 12" in text(told)
    assert "Saves on 12 (as printed)" in text(told)
    card = table.latest()
    assert "5 mill witches: Trusting" in text(card)
    assert "broom" not in text(card)
    assert "key" not in text(card)
    assert "12" not in text(card)
    assert "morale" not in text(card)
    panel = text(await table.press(table.ref, card, "Referee"))
    assert "broom" in panel
    assert "They hold the key" in panel
    assert "5 of them" in panel
    mine, theirs = (await table.log())[-1], (await table.log(table.mira))[-1]
    assert mine["count"] == 5
    assert mine["save"] == 12
    assert mine["morale"] == 9
    assert {"count", "save", "morale"} & set(theirs) == set()
    assert "vs 12+" in text(await table.press(table.mira, card, "Befriend", rolls(check=2, save=11)))


@pytest.mark.parametrize(
    ("system", "options", "said"),
    [
        ("bx", {"stats": "Weir serpent: HD 5 to 8, ML 9"}, ("Saves on 14 (5 HD)", "took the lowest")),
        (
            "bx",
            {"stats": WITCH, "creature": "Crones", "hd": "9", "morale": 4},
            ("Crones", "12 (9 HD) · morale 4"),
        ),
        ("bx", {"stats": "Imp: AC 2, ML 7, best giddy"}, ("saves as 1 HD", "no mood called `giddy`")),
        ("bx", {"stats": "GHOST AC 12, W +1, LV 4"}, ("Saves on 14 (4 HD)", "no use for its Wisdom")),
        ("bx", {"stats": "Dragon: HD 9, mood hostile"}, ("Hostile", "with no roll")),
        ("basic-fantasy", {"stats": "5 Tollmen: AC 13, HD 2, Sv F2, ML 8"}, ("5 Tollmen", "16 (fighter 2)")),
        ("swords-wizardry", {"stats": "Eel Priest: HD 4; Save 13"}, ("Saves on 13", "no morale")),
        ("shadowdark", {"stats": "GHOST AC 12, W +1, LV 2"}, ("Saves on 12 at +1 · Wisdom +1",)),
        ("shadowdark", {"stats": WITCH}, ("Saves on 12 · Wisdom +0", "go by Wisdom")),
    ],
)
async def test_the_referee_is_told_what_was_made_of_it(table, system, options, said):
    await table.do(table.ref, "game start", system=system)
    told = text(await table.do(table.ref, "reaction", **options))
    assert all(part in told for part in said), told


async def test_what_is_no_stat_line_is_refused(table):
    assert "no Hit Dice, morale or save" in refusal(
        await table.do(table.ref, "reaction", stats="Three goblins")
    )
    assert "no kind of offer" in refusal(await table.do(table.ref, "reaction", wants="blood"))
    assert table.sql("SELECT * FROM scenes") == []


async def test_the_speakers_charisma_comes_from_their_sheet(table):
    await table.start()
    card = text(await table.post("reaction", rolls(reaction=(3, 4)), table="bx", speaker="mira"))
    assert "Mira speaks" in card
    assert "+ 1 (Charisma 14) = **8**" in card
    assert "(Charisma 14)" in text(await table.do(table.mira, "odds reaction", table="bx", speaker="Mira"))
    await table.do(table.ref, "hire", name="Wat", character="Mira", agreed=True)
    assert "has no Charisma" in refusal(await table.do(table.ref, "reaction", speaker="Wat"))
    await table.press(table.mira, await table.do(table.mira, "privacy delete"), "Erase my data")
    assert "Mira" not in str(table.dump())


async def test_meet_them(table):
    await table.start()
    ref = table.ref
    await table.press(ref, await table.do(ref, "rules import", file=("a.md", WOODS)), "Import")
    assert labels(await table.post("table roll", rolls(row=2), name="woods")) == ["Read", "Reveal"]
    told = await table.do(ref, "table roll", rolls(row=1, number=(2, 3)), name="woods", secret=False)
    row = table.latest()
    assert "5 goblins" in text(row)
    assert "ML 7" not in text(row)
    assert "ML 7" in text(told)
    assert "Mudfoot" not in json.dumps(await table.log(table.mira))
    assert "referee" in refusal(await table.press(table.mira, row, "Meet them"))
    await table.restart()
    met = await table.press(ref, row, "Meet them", rolls(reaction=3, surprise=(1, 5), distance=(2, 2)))
    assert "Wants food" in text(met)
    assert "5 goblins: Suspicious" in text(table.latest())
    assert "party is surprised" in text(table.latest())
    assert "40 feet" in text(table.latest())
    assert "Mudfoot" in text(table.latest())
    assert "met already" in refusal(await table.press(ref, told, "Meet them outdoors"))

    await table.press(
        ref, await table.do(ref, "table roll", rolls(row=1, number=2), name="cave"), "Meet them"
    )
    assert "Mood" in text(table.latest())

    secret = await table.do(ref, "table roll", rolls(row=1, number=2), name="cave", secret=True)
    met = text(await table.press(ref, secret, "Meet them outdoors"))
    assert "Cave bear ×2" in met
    assert "yards" in met
    assert "(7 HD) · morale 9" in met
    assert "Cave bear\nOnly the referee knows the mood" in text(table.latest())


async def test_everything_can_be_corrected_from_the_panel(table):
    await table.start()
    ref = table.ref
    card = await table.post(
        "reaction",
        rolls(number=(2, 3), reaction=4, surprise=(6, 6), distance=(1, 1)),
        stats=WITCH,
        place="dungeon",
        best="trusting",
        mindless=True,
    )
    before = table.sql("SELECT state, user_text FROM scenes")
    for button in ("Edit creature", "Terms and notes", "Edit meeting"):
        assert (await correct(table, card, button)).followups == []
    assert table.sql("SELECT state, user_text FROM scenes") == before

    quiet = await correct(table, card, "Edit creature", stats="Hag: HD 7 to 9, ML 11")
    assert quiet.followups == []
    assert "12 (7 HD) · morale 11" in text(quiet)
    assert "took the lowest" in text(quiet)
    renamed = await correct(table, card, "Edit creature", creature="Hags", count="2", save="5")
    assert "2 Hags: Trusting" in text(renamed.followups[0])
    assert "Saves on 5" in text(renamed)
    assert "2 Hags" in text(await table.do(table.mira, "encounter show", encounter="hags"))

    terms = await correct(table, card, "Terms and notes", wants="news", mindless=False, notes="Sisters")
    assert "Wants news · at best trusting" in text(terms)
    assert "Sisters" in text(terms)
    assert "no mood called" in refusal(await correct(table, card, "Terms and notes", best="giddy"))

    moved = await correct(
        table, card, "Edit meeting", table="bx", faction="Coven", surprised=["the party"], distance="5"
    )
    assert "Open to a deal" in text(moved.followups[0])
    assert "Coven" in text(moved.followups[0])
    assert "party is surprised" in text(moved.followups[0])
    assert "5 feet" in text(moved.followups[0])
    assert "at best open to a deal (11)" in text(moved)
    assert "Hags" in text(await table.do(ref, "faction show", name="Coven"))
    assert "Sisters" not in json.dumps(await table.log(table.mira))


@pytest.mark.parametrize(
    ("button", "theirs", "mine"),
    [
        ("Edit creature", {"creature": "Bog hag"}, {"morale": "11"}),
        ("Terms and notes", {"notes": "They hold the key"}, {"wants": "food"}),
        ("Edit meeting", {"faction": "Mudfoot"}, {"distance": "40"}),
    ],
)
async def test_a_form_left_open_keeps_newer_corrections(table, button, theirs, mine):
    await table.start()
    card = await table.do(table.ref, "reaction", creature="Hag", hd="3", morale=8)
    panel = await table.press(table.ref, card, "Referee")
    left_open = await table.press(table.ref, panel, button)
    await correct(table, card, button, **theirs)
    await table.fill(table.ref, left_open, **filled_in(left_open) | mine)
    now = await table.press(table.ref, await table.press(table.ref, card, "Referee"), button)
    assert filled_in(now) == filled_in(left_open) | theirs | mine


async def test_a_newer_correction_that_is_replaced_is_shown(table):
    await table.start()
    card = await table.do(table.ref, "reaction", creature="Hag")
    left_open = await table.press(table.ref, await table.press(table.ref, card, "Referee"), "Terms and notes")
    await correct(table, card, "Terms and notes", notes="She holds the key")
    panel = await table.fill(table.ref, left_open, notes="She lies")
    assert "`notes` was changed to `She holds the key`" in text(panel)
    assert "She lies" in text(panel)


async def test_a_correction_is_erased_with_whoever_typed_it(table):
    await table.start()
    card, first = await table.post("reaction", creature="Ogre"), table.ref
    await table.do(first, "game referee", user=table.tam, action="replace")
    table.ref = table.tam
    await correct(table, card, "Terms and notes", notes="Marzipan")
    _, first_export = await table.file(await table.do(first, "privacy export"))
    _, tams_export = await table.file(await table.do(table.tam, "privacy export"))
    assert b"Marzipan" not in first_export
    assert b"Marzipan" in tams_export
    await table.press(table.tam, await table.do(table.tam, "privacy delete"), "Erase my data")
    assert "Marzipan" not in str(table.dump())
    assert "Ogre" in text(await table.do(table.mira, "encounter show"))


async def test_changing_the_faction_brings_its_terms_and_outdates_the_old_panel(table):
    await table.start()
    ref = table.ref
    await table.do(ref, "faction set", name="Mudfoot", wants="food", rival="Eel Cult")
    await table.do(ref, "faction set", name="Eel Cult", scorns="coin")
    card = await table.post("reaction", faction="Mudfoot")
    old = await table.press(ref, await table.press(ref, card, "Referee"), "End encounter")
    assert "Type `Eel Cult`" in refusal(await correct(table, card, "Edit meeting", faction="Eel Cultt"))
    new = await correct(table, card, "Edit meeting", faction="eel cult")
    assert "Scorns coin" in text(new)
    assert "Wants" not in text(new)
    assert "Standing +1" in labels(new)
    assert "nothing was moved" in text(await table.press(ref, old, "+1, and rival −1"))
    await correct(table, card, "Edit meeting", faction="none")
    assert table.sql("SELECT standing FROM factions") == [(0,), (0,)]
    assert "Mindless" in text(await correct(table, card, "Edit creature", stats="Bones: HD 1, mindless"))


@pytest.mark.parametrize(
    "stats", ["SV D14 W15 P16 B17 S18 (NH)", "Saving Throws D14, W15, P16, B17, S18", "D14 W15 P16 B17 S18"]
)
async def test_a_rows_saves_are_not_rolled_as_dice(table, stats):
    await table.start()
    ref = table.ref
    file = ("lair.txt", f"2d4 goblins: AC 6 [13], HD 1 (3hp), {stats}, ML 7\nBirdsong".encode())
    await table.press(ref, await table.do(ref, "rules import", file=file), "Import")
    row = await table.do(ref, "table roll", rolls(row=1), name="lair")
    assert len((await table.log())[-1]["dice"]) == 3
    assert "Saves on 18 (as printed)" in text(await table.press(ref, row, "Meet them"))


@pytest.mark.parametrize(
    ("row", "seen"),
    [
        ("|d1|Monster|Faction|Wants|Notes|HD|\n|-|-|-|-|-|-|\n|1|Orc|Cult|food|a spy|1|", "Orc"),
        ("|d1|Who|\n|-|-|\n|1|Ghoul: Save F2, Dmg 1d4 + paralysis, Treasure B, HD 2|", "Ghoul"),
        ("|d1|Who|\n|-|-|\n|1|2 ogres: HD 4, hp 4d8, with 3d6 gems|", "2 ogres"),
    ],
)
async def test_a_private_row_that_is_rolled_in_the_open_tells_only_the_name_and_number(table, row, seen):
    await table.start()
    ref = table.ref
    await table.press(
        ref, await table.do(ref, "rules import", file=("a.md", f"# Lair\n{row}".encode())), "Import"
    )
    assert "Lair" not in text(await table.post("table roll", name="lair"))
    card = await table.post("table roll", name="lair", secret=False)
    assert text(card).splitlines()[1:-1] == ["📖 Lair", "1d1 (**1**)", seen]
    assert set((await table.log(table.mira))[-1]) == {"number", "seal"}
    assert ("Wants food" in text(await table.press(ref, card, "Meet them"))) == (seen == "Orc")
    assert "Mood" in text(table.latest())


async def test_what_is_done_to_an_unseen_encounter_stays_unseen(table):
    await table.start()
    await table.post("reaction", at=await table.den(), creature="Vampire", secret=True, speaker="Mira")
    panel = await table.forge(table.ref, f"panel:{table.game}:6")
    await table.fill(table.ref, await table.press(table.ref, panel, "Terms and notes"), notes="Asleep")
    await table.press(table.ref, panel, "Better")
    for command in ("catchup", "log show"):
        assert "Vampire" not in text(await table.do(table.mira, command))
    assert b"names_you_as" not in (await table.file(await table.do(table.mira, "privacy export")))[1]


DISGUISED = "1d4 changelings posing as monks: AC 5, HD 4, ML 10"


async def test_a_name_in_doubt_is_asked_about_before_anything_is_posted(table):
    question = await table.do(table.ref, "reaction", stats=DISGUISED)
    assert asked(question) == [
        "changelings",
        "monks",
        "changelings posing as monks",
        "Creatures",
        "Another name",
    ]
    assert not table.messages()
    await table.press(table.ref, question, "monks", rolls(number=3, reaction=4))
    assert "3 monks: Trusting" in text(table.latest())
    assert "hangeling" not in json.dumps(await table.log(table.mira))


async def test_another_name_can_be_typed_for_a_tables_row(table):
    await table.start()
    ref = table.ref
    await table.press(
        ref, await table.do(ref, "rules import", file=("a.md", f"- {DISGUISED}".encode())), "Import"
    )
    row = await table.post("table roll", rolls(row=1, number=2), name="a", secret=False)
    assert "hangeling" not in text(row)
    form = await table.press(ref, await table.press(ref, row, "Meet them"), "Another name")
    await table.fill(ref, form, rolls(reaction=4), creature="pilgrims")
    assert "2 pilgrims: Trusting" in text(table.latest())


async def test_terms_straight_after_the_name_are_applied_kept_and_never_posted(table):
    await table.start()
    told = await table.do(
        table.ref,
        "reaction",
        rolls(number=(1, 1), reaction=4),
        stats="2d4 imps faction Soot wants food AC 6, HD 1-1",
    )
    assert "Wants food" in text(told)
    assert "2 imps: Trusting" in text(table.latest())
    assert "food" not in text(table.latest())
    assert "**Wants:** food" in text(await table.do(table.ref, "faction show", name="Soot"))


async def test_a_faction_that_is_nearly_a_known_one_is_asked_about(table):
    await table.start()
    await table.do(table.ref, "faction set", name="Soot")
    question = await table.do(table.ref, "reaction", stats="4 reavers: AC 6, HD 1, ML 8, faction Soots")
    assert asked(question) == ["Make a new faction", "Soot"]
    await table.press(table.ref, question, "Soot")
    assert table.sql("SELECT name FROM factions") == [("Soot",)]


async def test_a_key_makes_no_second_faction_and_its_referee_is_told_why(table):
    await table.start()
    await table.do(table.ref, "faction set", name="Soot")
    key = b"## 1. Hall\n4 reavers: HD 1, faction Soots, mood grumpy\n"
    preview = await table.do(table.ref, "key import", file=("a.md", key))
    assert "may be a slip for `Soot`" in text(preview)
    assert "mood called `grumpy`" in text(preview)
    await table.press(table.ref, preview, "Import")
    await table.do(table.ref, "room", room="1")
    assert table.sql("SELECT name FROM factions") == [("Soot",)]
    assert "mood called `grumpy`" in text(await table.press(table.ref, table.card("Befriend"), "Referee"))


@pytest.mark.parametrize("system", ["classic", "bx", "basic-fantasy", "swords-wizardry", "shadowdark"])
async def test_hostile_and_friendly_work_in_every_system_and_in_a_key(table, system):
    await table.do(table.ref, "game start", system=system)
    await table.import_key("## 1. Hall\n6 bone men: AC 13, HD 1, ML 12, mood hostile, best friendly\n")
    await table.do(table.ref, "room", room="1")
    met = (await table.log())[-1]
    assert met["outcome"] in ("hostile", "attack", "immediate-attack")
    assert met["best"] in (6, 12)


@pytest.mark.parametrize(("stats", "secret"), [("Ogre: HD 11", "HD"), ("Ogre: HD 1, Sv MU4", "magic-user")])
async def test_neither_a_roll_nor_the_odds_tell_where_a_save_comes_from(table, stats, secret):
    await table.do(table.ref, "game start", system="swords-wizardry")
    card = await table.post("reaction", stats=stats)
    rolled = await table.do(table.mira, "influence", rolls(check=2), aim="befriend", charisma=14)
    odds = await table.do(table.brand, "odds influence", aim="befriend", charisma=9)
    assert "Saves on" in text(odds)
    assert secret not in text(card) + text(rolled) + text(odds)


async def test_a_note_after_a_new_factions_name_is_not_posted(table):
    await table.start()
    stats = "Imps HD 1 faction Soot secretly serving the dragon"
    assert "is left out, since a note" in text(await table.do(table.ref, "reaction", stats=stats))
    assert "dragon" not in text(table.latest()) + text(await table.do(table.mira, "faction list"))
    await table.do(table.ref, "faction set", name="Knights with no name")
    assert "with no name" in text(await table.post("reaction", stats="Men HD 1 faction knights with no name"))


async def test_a_stat_line_is_not_taken_for_a_name(table):
    assert "in `stats`" in refusal(await table.do(table.ref, "reaction", creature="Imps HD 1 wants food"))
    assert not table.messages()


async def test_a_spoiler_in_a_corrected_name_goes_to_the_notes(table):
    await table.start()
    card = await table.post("reaction", creature="Hobs")
    await correct(table, card, "Edit creature", creature="Pedlars ||spies||")
    assert "spies" not in text(table.latest())
    assert "spies" in text(await table.press(table.ref, card, "Referee"))


async def test_a_spoiler_in_a_name_makes_the_command_private(table):
    asked = await table.do(table.ref, "reaction", creature="Monks ||changelings||")
    assert asked.response.ephemeral
    assert "Monks" in text(table.latest())
    assert "changelings" not in text(table.latest())
