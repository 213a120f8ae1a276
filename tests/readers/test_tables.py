"""Tables are read as referees keep them: in Markdown, CSV and pasted text."""

import csv
import io
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from config import files
from config.overrides import rulebook
from readers.plans import plan_file, plan_import
from readers.uploads import Source
from rules.errors import Refusal

MARKDOWN = (Path(__file__).parents[1] / "fixtures" / "tables.md").read_text("utf-8")


def plan(text, name="t.md", switched=()):
    return plan_import({}, Source(name, text, pasted="." not in name, switched=switched))


def read(text, name="t.md", switched=()):
    upload = plan(text, name, switched).upload
    tables = (rulebook(upload).tables[id_] for id_ in upload["tables"])
    return {
        each.id: " | ".join([each.dice.text, *(f"{b.span} {b.words}" for b in each.bands)]) for each in tables
    }


def test_the_four_shapes():
    assert read(MARKDOWN) == {
        "cellar-encounters-level-1": "1d4 | 1 Rats (3d6) | 2–3 Goblins (2d4) | 4 Nothing",
        "cellar-encounters-level-2": "1d4 | 1 Newts (1d4) | 2–3 Ghouls (1d3) | 4 Nothing",
        "cellar-encounters-level-3": "1d4 | 1 Eels (1d6) | 2–3 Eel priest | 4 Weir serpent",
        "sack-contents": "1d100 | 1–70 Contents: Flour; Worth: 1d6 sp | 71–100 Contents: Smuggled salt; "
        "Worth: 2d6 x 10 gp; Note: The reeve is looking for it",
        "rumours": "1d3 | 1 The miller never sleeps. (T) | 2 The weir is haunted. (F) | "
        "3 2-8 bandits camp upstream. (T)",
        "weather": "1d6 | 1 Fog | 2 Drizzle | 3 Rain | 4 Clear | 5 Windy | 6 Thunder",
    }


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("section", MARKDOWN.split("## ")[1:], ids=lambda text: text.split()[0])
def test_the_same_shapes_as_csv(section, delimiter):
    name, *lines = section.splitlines()
    rows = [line.strip("|- ").split(" | ") for line in lines if re.match(r"[-|] [^-:]", line)]
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    assert read(out.getvalue(), f"{name}.csv") == read(f"## {section}")


def test_each_choice_can_be_switched():
    assert [tuple(choice) for choice in plan(MARKDOWN).choices] == [
        ("Cellar encounters", 3, True),
        ("Sack contents", 3, False),
    ]
    switched = read(MARKDOWN, switched=(0, 1))
    assert switched["cellar-encounters"].startswith(
        "1d4 | 1 Level 1: Rats (3d6); Level 2: Newts (1d4); Level 3"
    )
    assert switched["sack-contents-note"] == "1d100 | 1–70 – | 71–100 The reeve is looking for it"


@pytest.mark.parametrize(
    ("header", "first", "second", "separate"),
    [
        ("1-3 HD,4-6 HD", "Rat,Ogre", "Bat,Troll", True),
        ("Day,Night", "Deer,Wolves", "Wolves,Ghost", True),
        ("Forest,Hills,Swamp", "Deer,Goat,Toad", "Wolf,Bear,Hydra", True),
        ("Monster,No.,AC", "Rat,2d6,7", "Bat,1d4,6", False),
        ("Gem,Worth", "Jet,10 gp", "Opal,50 gp", False),
        ("Who,Why", "A monk,Lost", "A thief,Hiding", False),
    ],
)
def test_what_is_proposed(header, first, second, separate):
    assert plan(f"d2,{header}\n1,{first}\n2,{second}", "t.csv").choices[0].separate is separate


@pytest.mark.parametrize("name", ["t.txt", "t"])
@pytest.mark.parametrize(
    "text",
    [
        "1. Rats, big\n2-3. 2d4 bats\n4. Cats",
        "1) Rats,\n   big\n2–3) 2d4 bats\n4) Cats",
        "- 1: Rats, big\n- 2-3: 2d4 bats\n- 4: Cats",
        "* **1** Rats, big\n* **2-3** 2d4 bats\n* **4** _Cats_",
        "• 1 - Rats, big\n• 2-3 - 2d4 bats\n• 4 - Cats",
        "d4\n1 Rats,\nbig\n2-3 2d4 bats\n4 Cats",
        "1 Rats, big\n\n2-3 2d4 bats\n\n4 Cats",
        "d4\tWhat\n1\tRats, big\n2-3\t2d4 bats\n4\tCats",
        'd4,What\n1,"Rats, big"\n2-3,2d4 bats\n4,Cats',
        "d4 | What\n1 | Rats, big\n2-3 | 2d4 bats\n4 | Cats",
        "```\n| d4 | What |\n|--|--|\n| 1 | Rats, big |\n| 2-3 | 2d4 bats |\n| 4 | Cats |\n```",
        "> | `dice: 1d4` | What |\n> |--|--|\n> | 1 | Rats,<br>big |\n> | 2-3 | 2d4 [[Bat\\|bats]] |\n> "
        "| 4 | Cats |",
        "| Roll | What |\n|--|--|\n| 1 | Rats, big |\n\n| 2-3 | 2d4 bats |\n| 4 | "
        "[Cats](https://example.org) |",
        "| 1 | Rats, big |\n|--|--|\n| 2-3 | 2d4 bats |\n| 4 | Cats |",
        "| d4 | 1 | 2-3 | 4 |\n|--|--|--|--|\n| What | Rats, big | 2d4 bats | Cats |",
        "---\ntags:\n- osr\n- mill\n---\n<!-- 9. no -->\n    1. Rats, big\n    2-3. 2d4 bats\n    4. Cats",
    ],
)
def test_one_table_as_people_write_it(text, name):
    assert read(text, name) == {"t": "1d4 | 1 Rats, big | 2–3 2d4 bats | 4 Cats"}


@pytest.mark.parametrize(
    ("text", "name", "tables"),
    [
        ("```csv\nMy notes\n\na\nb\n```\n", "t.csv", {"t": "1d2 | 1 a | 2 b"}),
        ("# Mood (2d2)\n| Wert | Was |\n|-|-|\n| 2-4 | a |", "t.md", {"mood": "2d2 | 2–4 a"}),
        ("B: d2,X: d2,What\n–,1,a\n1-2,2,b", "t.csv", {"t-b": "1d2 | 1–2 b", "t-x": "1d2 | 1 a | 2 b"}),
        (
            "Wood,Fen,What\n1,-,a\n2,1,b\n-,2,c",
            "t.csv",
            {"t-wood": "1d2 | 1 a | 2 b", "t-fen": "1d2 | 1 b | 2 c"},
        ),
        ("Min,Max,What\n1,3,a\n4,,b", "t.csv", {"t": "1d4 | 1–3 a | 4 b"}),
        ("d10,What\n1-9,a\n0,b", "t.csv", {"t": "1d10 | 1–9 a | 10 b"}),
        ("# A {#a}\n| d2 | B |\n|-|-|\n| 1-2 | ~~a~~ b |\n^id\n\\* Note", "t.md", {"a": "1d2 | 1–2 ~~a~~ b"}),
        ("# Mood\n2-7. a\n8-12. b", "t.md", {"mood": "2d6 | 2–7 a | 8–12 b"}),
        ("1. a\n1. b", "t.md", {"t": "1d2 | 1 a | 2 b"}),
        ("- 2-8 bandits\n- 1-4 wolves", "t.md", {"t": "1d2 | 1 2-8 bandits | 2 1-4 wolves"}),
        ("Rats\n3 ogres\n1,000 gp", "t", {"t": "1d3 | 1 Rats | 2 3 ogres | 3 1,000 gp"}),
        (
            "Rumour\nHe lies\nShe lies, too\nNo",
            "rumours.csv",
            {"rumours": "1d3 | 1 He lies | 2 She lies, too | 3 No"},
        ),
        ("1. 2d6*10 gp, 1d4*5 sp\n2. `1d8`", "t.md", {"t": "1d2 | 1 2d6×10 gp, 1d4×5 sp | 2 `1d8`"}),
        ("# Mood (2d2)\n- a\n- b\n- c", "t.md", {"mood": "2d2 | 2 a | 3 b | 4 c"}),
        ("1,Fog,3,Sun\n2,Rain,,", "t.csv", {"t": "1d3 | 1 Fog | 2 Rain | 3 Sun"}),
        ("W2,Was\n1,a\n2,b\n3+,c", "t.csv", {"t": "1d2 | 1 a | 2 b | 3 c"}),
        (
            "#,What,Worth\n1,Jet,1/2\n2,Opal,50",
            "t.csv",
            {"t": "1d2 | 1 What: Jet; Worth: 1/2 | 2 What: Opal; Worth: 50"},
        ),
        (
            "d3,Sky,d2,Wind\n1,Fog,1-2,Calm\n2-3,Sun,,",
            "t.csv",
            {"t-sky": "1d3 | 1 Fog | 2–3 Sun", "t-wind": "1d2 | 1–2 Calm"},
        ),
        (
            "B: d2,X: d4,What\n1,1,a\n–,2,b\n2,3-4,c",
            "t.csv",
            {"t-b": "1d2 | 1 a | 2 c", "t-x": "1d4 | 1 a | 2 b | 3–4 c"},
        ),
        (
            "**Day**\n1. a\n2. b\n\nNight:\n1. c\n2. d",
            "t",
            {"day": "1d2 | 1 a | 2 b", "night": "1d2 | 1 c | 2 d"},
        ),
        ("# A\n## Day\n- a\n# B\n## Day\n- b", "t.md", {"a-day": "1d1 | 1 a", "b-day": "1d1 | 1 b"}),
        ("# A\n- <roll b>\n# B\n- b", "t.md", {"a": "1d1 | 1 <roll b>", "b": "1d1 | 1 b"}),
    ],
)
def test_other_shapes(text, name, tables):
    assert read(text, name) == tables


def test_what_is_no_dice_table_is_left_out_and_said():
    text = "# A\n1. a\n2. b\n\n- See page 3\n"
    text += "# B\n| Item | Cost |\n|--|--|\n| Rope | 1 |\n| Pole | 5 |\n\n3 more follow"
    assert read(text) == {"a": "1d2 | 1 a | 2 b"}
    assert [line.partition(":")[0] for line in plan(text).left_out] == ["Line 5", "Line 7"]


EIGHT = [f"{n},row" for n in range(1, 9)]


@pytest.mark.parametrize(
    ("text", "name", "said"),
    [
        ("\n".join(["d6,What", *EIGHT]), "t.csv", "Line 8: `1d6`, on line 1, can't roll `7`.*`8\\+`"),
        ("d6,What\n1-4,a\n5-8,b", "t.csv", "Line 3.*can't roll `5-8`"),
        ("2d6,What\n1,a\n2-12,b", "t.csv", "Line 2.*`1 or less`"),
        ("# Rumours (d2)\n- a\n- b\n- c", "t.md", "Line 4.*can't roll `3`"),
        ("# d6 rumours\n- a\n- b", "t.md", "Line 3.*can roll 3-6"),
        ("\n".join(["l,Acolyte", *EIGHT[1:]]), "t.csv", "Line 1: `l` is no roll"),
        ("\n".join(["Monsters", ",Acolyte", *EIGHT[1:]]), "t.csv", "Line 2.*no roll"),
        ("\n".join(["l Acolyte", *EIGHT[1:]]), "t.csv", "Line 1.*no roll"),
        ("l. Acolyte\n2-7. Bandit\n8. Cat", "t.md", "Line 1.*no roll"),
        ("1. a\n2. b\nl0. c", "t.md", "Line 3.*no roll"),
        ("| one | Acolyte |\n|--|--|\n| 2-8 | Bandit |", "t.md", "Line 1.*no roll"),
        ("| d2 | What |\n|--|--|\n| 1 | a | b |\n| 2 | c |", "t.md", "Line 3.*more cells"),
        ("d2,What\n1,Rats, big\n2,Bats", "t.csv", "Line 2: `big`.*no header"),
        ("d3,Sky,d3,Sky\n1,Fog,3,Sun\n2,Rain,,Hail", "t.csv", "Line 3.*no roll"),
        ("d2,What,Worth\n1,a,1d0 gp\n2,b,c", "t.csv", "(?s)Line 2.*side"),
        ("d4,Sky,d4,Sky\nl,Fog,3,Sun\n2,Rain,4,Hail", "t.csv", "Line 2: `l` is no roll"),
        ("1,a\n2,b\n#REF!,c", "t.csv", "Line 3.*no roll"),
        ("d2,What\n,Acolyte\n1,a\n2,b", "t.csv", "Line 2.*no roll"),
        ("Acolyte\n2. a\n3-8. b", "t", "Line 1.*no roll"),
        ("1 a\n2 b\nb Wolf", "t", "Line 3.*no roll"),
        ("1. a\n2. b", "", "Line 1.*no name"),
        ("Only prose.\n\n3 tables follow", "t.md", "no table"),
        ("", "t.md", "empty"),
        ("Item,Cost\nRope,1\nPole,5", "t.csv", "no table"),
        ("".join(f"# T{n}x\n- a\n" for n in range(101)), "t.md", "100 at most"),
        ("1" + ",a" * 60, "t.csv", "50 columns"),
    ],
    ids=lambda value: value[:30],
)
def test_refused_by_line(text, name, said):
    with pytest.raises(Refusal, match=said):
        read(text, name)


def test_a_house_rules_file_may_have_rows_for_a_modifier_and_the_preview_says_so():
    text = "version: 1\ntables:\n  t: {dice: d2, rows: [a, b, c]}"
    assert plan(text, "pasted").in_words[1].strip() == "1: a (only a modifier reaches 3)"


def test_the_preview_has_a_sample_of_each_table():
    samples = {line.split("`")[1]: sample for line, sample in plan(MARKDOWN).changes}
    assert list(samples) == list(read(MARKDOWN))
    assert samples["weather"] == ("1: ", "Fog")
    _, count, rest = samples["rumours"]
    assert 2 <= count <= 8
    assert rest == " bandits camp upstream. (T)"


@pytest.mark.parametrize("own", [{}, files.merged({}, plan(MARKDOWN).upload)])
def test_the_examples_in_an_export_work_when_uncommented(own):
    uncommented = re.sub(r"(?m)^# (?=  )", "", files.export(own))
    after = files.merged(own, plan(uncommented, "rules.yaml").upload)
    assert list(after["reactions"]) == ["my-goblins"]
    assert set(after["tables"]) - set(own.get("tables", ())) == {"my-woods"}
    assert files.export(after).count("my-") == 2


CELLS = st.lists(
    st.sampled_from(["Rats", "2d4", "no", "08", "é", "#", ":", "-", "'", "2-8", "x:", "1"]), max_size=3
)


@settings(max_examples=100)
@given(
    st.integers(1, 4).flatmap(
        lambda n: st.lists(st.lists(CELLS.map(" ".join), min_size=n, max_size=n), min_size=2, max_size=5)
    ),
    st.booleans(),
)
def test_export_then_import_changes_nothing(rows, switched):
    header, *body = rows
    lines = [
        [f"d0{len(body)}", *header],
        ["-"] * (len(header) + 1),
        *([str(n), *row] for n, row in enumerate(body, 1)),
    ]
    try:
        own = files.merged(
            {}, plan("\n".join(f"| {' | '.join(line)} |" for line in lines), switched=(0,) * switched).upload
        )
    except Refusal:
        return
    again = plan_file(own, "rules.yaml", files.export(own).encode())
    assert again.changes == []
    assert again.changes_if_replacing == []
    assert files.merged({}, again.upload) == own


@settings(max_examples=150)
@given(
    st.integers(0, len(MARKDOWN)),
    st.integers(0, 30),
    st.text('-:|*#>`,"\n\t 019ld.', max_size=4),
    st.sampled_from(["t.md", "t", "t.csv"]),
)
def test_a_damaged_file_is_read_or_refused(at, cut, junk, name):
    try:
        own = files.merged({}, plan(MARKDOWN[:at] + junk + MARKDOWN[at + cut :], name).upload)
    except Refusal:
        return
    assert rulebook(plan(files.export(own), "rules.yaml").upload) == rulebook(own)


def test_a_comment_that_is_never_closed_is_refused_by_its_line():
    with pytest.raises(Refusal, match="Line 3: this comment is never closed"):
        plan_file({}, "a.md", b"# A\n- a\n<!-- to do\n\n# B\n- b")
