import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cogs.keys import CHECKS
from readers.keys.preview import preview_of
from readers.keys.reading import exported, read_key, read_key_file, sample_text
from rules.errors import Refusal
from tests.table import FIXTURES

SAMPLES = ("mill.md", "mill.txt", "module.txt")


def key(text):
    return read_key(text, "Unheaded", CHECKS)


def fixture(name):
    return read_key_file(name, (FIXTURES / name).read_bytes(), CHECKS)


def outline(read):
    return preview_of(read).rooms


def room(text):
    return key(f"## 1. Hall\n{text}\n## 2. Cell\n").rooms[0]


def public_text(found):
    names = (each.name for each in (*found.exits, *found.traps, *found.creatures))
    return " ".join([found.title, found.told, found.noise, *found.hidden, *names])


def test_a_referees_markdown():
    read = fixture("mill.md")
    assert read.name == "The Mill Cellars"
    assert preview_of(read).counts == "4 rooms, 2 creatures, 2 traps, 1 table"
    assert read.doubts == []
    assert outline(read) == [
        "1. Foot of the stairs: to 2",
        "2. Goblin larder: 4 goblins; to 3, 1, 4 (secret)",
        "3. Counting room: Iron chest (trap); Desk; to 2",
        "4. Sluice shrine: Eel priest; Hinged grating (trap); to 2 (secret)",
    ]
    larder, counting = (each.room for each in read.rooms[1:3])
    assert larder.creatures[0].stats.endswith(
        "THAC0 19 [0], SV D14 W15 P16 B17 S18 (NH), ML 7, faction Mudfoot"
    )
    assert larder.level == 1
    assert larder.noise == "Chewing, and a whispered quarrel."
    assert larder.exits[1].shut == "stuck"
    assert counting.traps[0].options["save_against"] == "death"
    assert read.factions["mudfoot"]["rival"] == "Eel Cult"


def test_text_from_a_pdf():
    read = fixture("mill.txt")
    assert outline(read) == [
        "1. Loading floor: 2 Toll Collectors",
        "2. Stone floor",
        "3. Loft: Miller",
        "3a. Dovecote",
    ]
    assert (
        read.rooms[1].notes
        == "The millstones still turn. A trap in the third step drops a sack (1d6 damage) "
        "on whoever is first."
    )
    assert read.tables[read.wandering[0]]["rows"]["1"].startswith("1d4 Wandering Rats: AC 13")


def test_a_module_with_contents_lists_page_breaks_and_two_levels():
    read = fixture("module.txt")
    assert outline(read) == [
        "1. Gate Arch",
        "2. Well Room: 3 Diggers; Boss Grindle",
        "3. Empty",
        "4. This narrow cell has been picked",
        "5. Pit Hall",
        "5a. Pit Bottom: 4 giant leeches; mother",
        "1/2. Landing",
        "2/2. Foreman's Den: The Foreman",
    ]
    assert "Mv 20', Sv F1, Ml 7" in read.rooms[1].room.creatures[0].stats
    assert {id_: len(tree["rows"]) for id_, tree in read.tables.items()} == {
        "rumors": 4,
        "wandering-monsters": 4,
        "anyone-who-drinks-must": 3,
    }
    assert [each.room.level for each in read.rooms[-3:]] == [1, 2, 2]
    assert [line.partition(": ")[2][:40] for line in preview_of(read).to_check] == [
        "5",
        "1",
        "This `Trap:` line is kept as notes. It r",
        "This `Trap:` line is kept as notes. It r",
        "The stat lines under this heading are in",
    ]


@pytest.mark.parametrize("name", ["mill.txt", "module.txt"])
def test_no_word_after_the_first_room_is_lost(name):
    def words(text):
        return Counter(re.findall(r"[^\W\d]+", text.casefold()))

    read = fixture(name)
    source = "\n".join(read.source.split("\n")[read.rooms[0].lines.start :])
    kept = words(" ".join(f"{each.room.heading} {each.notes} {each.after}" for each in read.rooms))
    page_headers = {"the", "upper", "mill", "ss", "salt", "stair"}
    assert set(words(source) - kept) <= page_headers


def test_the_sample_has_nothing_to_check():
    read = key(sample_text())
    assert preview_of(read).counts == "10 rooms, 4 creatures, 5 traps, 1 table"
    assert preview_of(read).to_check == []
    for each in read.rooms:
        assert each.room.told
        assert each.room.title
        assert each.room.exits


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("1. ", "\x1b[31m1. \x1b[0m").encode(),
        lambda text: text.replace("\n", "  \n").replace(": ", ":\u00a0").encode(),
    ],
)
@pytest.mark.parametrize("name", SAMPLES)
def test_however_it_was_saved(name, saved):
    assert read_key_file(name, saved((FIXTURES / name).read_text("utf-8")), CHECKS) == fixture(name)


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("1. Gate\n2. Hall\n\n1. Gate\nOpen.\n2. Hall\nBare.\n", "1 2"),
        ("12a) Vault\nGold.\n12b) Cell\nBones.\n13) Well\n", "12a 12b 13"),
        ("### Room 1 – Gate\n### Area 02: Hall\n### 3\n", "1 2 3"),
        ("**1. Gate.** Open.\n\n**2. Hall.** Roll 1d2:\n1. Dust\n2. Bats\n\n**3. Well.** Dry.", "1 2 3"),
        ("# 1. Preface\n# 2. The key\n### 1. Gate\n### 2. Hall\n### 3. Well\n", "1 2 3"),
        ("## 1. Gate\nThe levers:\n1. Up\n2. Down\n3. Sideways\n## 5. Hall\n", "1 5"),
        ("A1. GATE: Open.\nA2. HALL: Bare.\nB1. WELL: Dry.\n", "A1 A2 B1"),
        ("1-1. Gate: Open.\n1-2. Hall: Bare.\n2-1. Well: Dry.\n", "1-1 1-2 2-1"),
        ("3. GATE: Open.\n4-6. CELLS: Bare.\n7. WELL: Dry.\n", "3 4-6 7"),
        (
            "1. A dry well leads down here.\n2. 4 rats (HD 1, ML 5) sleep.\n3. Nothing is here at all.\n",
            "1 2 3",
        ),
        (
            "1 Root Cellar\nMud.\n2 Rat Nest\nStraw.\n4 Rats\nLean.\nAC 7, HD 1\n3 Ledge\nWet.\n4 Hall\n",
            "1 2 3 4",
        ),
        ("▶ Area 2: Silver cup.\n▶ Area 3: Crown.\n1 Gate\nOpen.\n2 Hall\nBare.\n3 Well\nDry.\n", "1 2 3"),
        ("1. Gate: They flee to room\n9. Guards follow.\n2. Hall: Bare.\n", "1 2"),
        (
            "1. Gate\n2. Hall\nOPEN GAME LICENSE Version 1.0a\n1. Definitions: A.\n2. Terms: B.\n15 NOTICE\n",
            "1 2",
        ),
        ("Wandering monsters come 1 in 1d6.\n1. Gate: Open.\n2. Hall: Bare.\n", "1 2"),
        ("1. Gate\n=======\nOpen.\n\n<!--\n2. Cut\n=====\n-->\n\n3. Well\n=======\n", "1 3"),
    ],
)
def test_which_lines_are_rooms(text, ids):
    assert [each.room.id for each in key(text).rooms] == ids.split()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ogre: HD 4+1", ["Ogre"]),
        ("Goblin: hp 4, AC 6, HD 1\nOrc: hp 5, AC 6, HD 1", ["Goblin", "Orc"]),
        ("Goblin: HD 1, ML 7\nOgre: AC 5, HD 4", ["Goblin", "Ogre"]),
        ("Under the slab is a ghoul (AL C, MV 90', AC 6, HD 2).", ["ghoul"]),
        ("Anyone who digs disturbs eight centipedes [SZ S; AC 9; HD 1].", ["8 centipedes"]),
        (
            "Orcs (4; AC 6, HD 1) obey their chief Gruk (AL C, MV\n120' (40'), AC 5, HD 2).",
            ["4 Orcs", "Gruk"],
        ),
        ("The innkeeper, secretly a werewolf: AC 5, HD 4", ["The innkeeper"]),
        ("Spectre\nA cold phantom\nAC 2, HD 6, ML 11", ["Spectre"]),
        ("a cold phantom\nAC 2, HD 6, ML 11", ["Unnamed"]),
        ("### Wight\n**AC** 5, **HD** 3*, **ML** 12", ["Wight"]),
        ("> **Wight**\n> AC 5, HD 3, ML 12", ["Wight"]),
        ("Eel\nArmor Class: 13\nHit Dice: 2\nNo. of Attacks: 1\nNo. Appearing: 1d4\nMorale: 8", ["1d4 Eel"]),
        (
            "| Monster | No. | AC | HD |\n|-|-|-|-|\n| Monks | 5 | 7 | 1 |\n| Abbot | 1 | 4 | 3 |",
            ["5 Monks", "1 Abbot"],
        ),
        ("Zelig (AC 8; MV 120 ft; MU5; hp 15; #AT 1) reads.", ["Zelig"]),
        ("Beastman\nAC 12, HP 5, ATK 1 spear +2 (1d6), MV near, W +0, AL C, LV 1", ["Beastman"]),
        ("They move 30' a round. Those of HD 4 or more are immune.", []),
        ("| d2 | Who |\n|-|-|\n| 1 | Rat: HD 1 |\n| 2 | Bat: HD 1 |", []),
    ],
)
def test_which_lines_are_creatures(text, names):
    assert [each.name for each in room(text).room.creatures] == names


@pytest.mark.parametrize(
    "text",
    [
        "> A porch, black with soot\nthe SECRET hides here",
        "> A bier.\n> > [!warning] Mine\n> > SECRET",
        "> [!note]- Mine\n> SECRET",
        "> **GM note:** SECRET",
        "> A bier. ||SECRET|| ~~SECRET~~ <!-- SECRET --> %%SECRET%% [[SECRET|The priest]] [kneels](SECRET).",
        "<details>\n\n> SECRET\n\n</details>",
        "If they open the book, read:\n> SECRET",
        "One whose Strength is\n> 15 finds the SECRET",
        "> Trap: SECRET; dammage 1d6",
        "Hidden: A ledger.\nIt is SECRET.",
        "Noise: Dripping. Pool: SECRET.",
        "Thing: Chest; clue A pinhole; the SECRET",
        "Thing: Chest that is really a SECRET",
        "Door: Locked. The SECRET is in 6.",
        "Door: Trapped SECRET door to 2",
        "Door: Arch to the SECRET to 2",
        "Door: Arch to 2, where the SECRET is",
    ],
)
def test_what_may_be_the_referees_stays_in_the_notes(text):
    found = room(text)
    assert "SECRET" not in public_text(found.room)
    assert "SECRET" in found.notes or "<!--" in text or "Arch to the" in text


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("> Cold, *very*\n> cold.\n>\n> A [door](x).", "Cold, very cold.\n\nA door."),
        ("> [!quote] Read aloud\n> Cold.", "Cold."),
        ("When they enter, read:\n> Cold.", "Cold."),
    ],
)
def test_what_the_players_are_told(text, told):
    assert room(text).room.told == told


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("Trap: Pit", {}),
        (
            "- **TRAP:** Pit; 2d6 spikes; hits everyone; chance 3 in 6",
            {"damage": "2d6 spikes", "hits": "all", "chance": "3"},
        ),
        (
            "**Trap**: Pit; trap_level: 3;\n  save vs. breath; resets.",
            {"trap_level": "3", "save_against": "breath", "resets": "True"},
        ),
        ("Trap: Pit; save poison or die", {"effect": "save vs poison or die"}),
        ("Thing: Pit; when safe Gold.", {"when_safe": "Gold.", "decoy": "True"}),
    ],
)
def test_a_traps_options(line, options):
    assert [each.options for each in room(line).room.traps] == [{"name": "Pit", **options}]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Trap: A pit opens, for 1d6 damage.", "reads as a description"),
        ("Trap: Pit; dammage 1d6", "Did you mean `damage`?"),
        ("Trap: Pit; level 99", "from 1 to 50"),
        ("Thing: Urn; open", "Open dice would give a decoy away"),
        ("Faction: Rats; wants cheese", "cheese"),
        ("Level: deep", "from 1 to 50"),
        ("Door: Arch to 7", "`Arch` leads to no room"),
        ("| d6 | What |\n|-|-|\n| 1-2 | Dust |\n| 5-6 | Bats |", "can't be rolled"),
    ],
)
def test_what_is_not_understood_is_listed_with_its_line_and_kept(line, why):
    read = key(f"## 1. Hall\n{line}\n")
    assert any(each.startswith("Line 2: ") and why in each for each in preview_of(read).to_check)
    assert not read.rooms[0].room.traps
    assert line in read.rooms[0].notes or line.startswith("Door")


def test_both_sides_of_a_door_agree():
    one, two, three = (
        [(each.name, each.id, each.secret, each.shut) for each in keyed.room.exits]
        for keyed in key(
            "## 1. A\nDoor: Door to 2\nSecret door: Panel to 2\nSecret door: Slab to the Vault\n"
            "## 2. B\nSecret door: Mirror -> room 1\nDoor: Door to 3 (locked)\n"
            "## 3. Vault\nDoor: Door to 2\nDoor: Hole to 1\n"
        ).rooms
    )
    assert one == [("Door", "2:0", False, ""), ("Panel", "2:1", True, ""), ("Slab", "3:0", True, "")]
    assert two == [
        ("Door", "3:0", False, "locked"),
        ("Door (2)", "1:0", False, ""),
        ("Mirror", "1:1", True, ""),
    ]
    assert three == [("Door", "2:0", False, "locked"), ("Hole", "1:0", False, "")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("# The Wandering Tower\nRumours (d2)\n1. A\n2. B\n## 1. Hall", "The Wandering Tower"),
        ("---\ntitle: Deep\n---\n## Overview\n## 1. Hall", "Deep"),
        ("## Introduction\n## 1. Hall", "Unheaded"),
    ],
)
def test_its_name(text, name):
    assert key(text).name == name
    assert key(text).wandering == []


def test_a_footer_whose_number_rises_with_the_pages_is_dropped():
    page = "Dust lies thick.\n" * 40
    read = key("".join(f"## {n}. Hall\n{page}{n + 10} The Upper Mill\n" for n in (1, 2, 3)))
    assert [each.room.id for each in read.rooms] == ["1", "2", "3"]
    assert not any("Upper Mill" in each.notes for each in read.rooms)


def test_a_gap_in_the_numbers_is_pointed_out():
    assert preview_of(key("## 1. A\n## 4. B\n## 20. C")).to_check[0].startswith("The numbers skip 2, 3.")


@pytest.mark.parametrize(
    ("text", "why"),
    [("x\n" * 60_001, "60,000 lines"), ("Rat: HD 1, ML 5\n" * 5_001, "5,000 stat lines")],
    ids=["lines", "stat lines"],
)
def test_the_limits(text, why):
    with pytest.raises(Refusal, match=why):
        key(f"## 1. Hall\n{text}")


LINES = sorted({line for name in SAMPLES for line in (FIXTURES / name).read_text("utf-8").splitlines()})


@settings(max_examples=150)
@given(st.lists(st.sampled_from(LINES) | st.text("1a.:;> #|*(d6HD\x02\t", max_size=12), max_size=25))
def test_any_mixture_is_read_or_refused_and_its_export_is_the_same_key(lines):
    try:
        read = key("\n".join(lines))
    except Refusal:
        return
    again = read_key(text := exported(read.name, read.source), "Another", CHECKS)
    assert again.name == read.name
    assert again.tables == read.tables
    assert again.factions == read.factions
    assert [(each.room, each.notes) for each in again.rooms] == [
        (each.room, each.notes) for each in read.rooms
    ]
    assert exported(again.name, again.source) == text


@pytest.mark.parametrize("later", ["", "<!-- closed -->"])
def test_a_comment_that_is_never_closed_ends_with_its_paragraph(later):
    key = read_key(
        f"## 1. Hall\n<!-- to do\n> Not yet told\n\n> Told\n## 2. Den\n{later}\n## 3. Pit", "", CHECKS
    )
    assert [each.room.id for each in key.rooms] == ["1", "2", "3"]
    assert key.rooms[0].room.told == "Told"
    ((line, said),) = key.doubts
    assert line == 1
    assert "never closed" in said
