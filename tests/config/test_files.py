from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from config import files
from config.defaults import shipped
from config.house import SETTINGS, values_of
from config.overrides import rulebook
from readers.plans import plan_file
from rules import rows
from rules.dice import Dice
from rules.errors import Refusal
from rules.tables import Band
from tests.dice import house, rolls, showing

FIXTURES = Path(__file__).parents[1] / "fixtures"
YAML, CSV = ((FIXTURES / name).read_text("utf-8") for name in ("house-rules-1.yaml", "forest.csv"))


def read(data, name="rules.yaml"):
    return files.merged({}, plan_file({}, name, data.encode() if isinstance(data, str) else data).upload)


def table(*lines, dice="d6"):
    return f"version: 1\ntables:\n  t:\n    dice: {dice}\n    rows:\n" + "".join(
        f"      {line}\n" for line in lines
    )


def test_the_first_released_format_opens():
    book = rulebook(read(YAML))
    assert book.house.thief_bonus == "up"
    assert book.house.margin_other == "off"
    assert book.house.check_dice == "2d10"
    assert [grade.name for grade in book.grades.values()] == ["Ruinous", "Middling", "Deft"]
    assert [(band.span, band.id) for band in book.reactions["goblins"].bands] == [
        ("2–5", "furious"),
        ("6–11", "wary"),
        ("12", "fawning"),
    ]
    woods = book.tables["woods"]
    assert [band.span for band in woods.bands] == ["1–5", "6–7", "8", "9–99", "100"]
    assert woods.band(3).text == "no"
    assert book.wording["trap_armed"] == "It holds, for now."


@pytest.mark.parametrize("own", [{}, read(YAML), read(CSV, "forest.csv")])
def test_export_then_import_changes_nothing(own):
    exported = files.export(own)
    assert read(exported) == own
    assert files.merged(own, plan_file(own, "rules.yaml", exported.encode()).upload) == own
    assert read(yaml.safe_dump(yaml.safe_load(exported), sort_keys=False)) == own


@settings(max_examples=100)
@given(
    st.text(
        st.characters(codec="utf-8", exclude_categories=["Cc"], exclude_characters="dD<\ufffe\uffff"),
        max_size=20,
    )
)
def test_any_row_text_survives_an_export(words):
    own = {"tables": {"t": {"rows": {"1": "x" + words, "2": words + "x"}}}}
    assert rulebook(read(files.export(own))).tables["t"] == rulebook(own).tables["t"]


@settings(max_examples=200)
@given(
    st.integers(0, len(YAML)),
    st.integers(0, 12),
    st.text("-:[]{}&*#!\"'\n\t 019a<>|?%", max_size=4),
    st.booleans(),
)
def test_a_damaged_file_is_read_or_refused(at, cut, junk, sheet):
    text, name = (CSV, "a.csv") if sheet else (YAML, "a.yaml")
    at %= len(text)
    try:
        own = read(text[:at] + junk + text[at + cut :], name)
    except Refusal:
        return
    assert rulebook(read(files.export(own))) == rulebook(own)


def test_the_shipped_tables_are_a_house_rules_file():
    shipped_file = Path(__file__).parents[2] / "config" / "data" / "tables.yaml"
    assert rulebook(read(shipped_file.read_bytes())) == shipped()


@pytest.mark.parametrize("setting", SETTINGS)
def test_every_setting_takes_each_of_its_values(setting):
    words, numbers = values_of(setting)
    for value in [*words, *numbers[:1], *numbers[-1:]] or ["3d8"]:
        assert getattr(house(**{setting: value}).house, setting) == value
    with pytest.raises(Refusal):
        house(**{setting: "purple"})


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
        lambda text: text.rstrip().encode(),
    ],
)
@pytest.mark.parametrize(("name", "text"), [("a.yaml", YAML), ("a.csv", CSV)], ids=["yaml", "csv"])
def test_as_editors_save_it(name, text, saved):
    assert read(saved(text), name) == read(text, name)


@pytest.mark.parametrize(
    "text",
    [
        "d6;Encounter\n1-2;2d4 wolves, hungry\n3;A naïve pedlar\n4-5;Nothing\n6;An ogre\n",
        "sep=;\nForest, by day;;\n;;\nRoll (d6);What;\n1–2;2d4 wolves, hungry;\n3;A naïve "
        "pedlar;\n;;\n4 - 5;Nothing;\n6;An ogre;\n",
        'What,d6\n"2d4 wolves, hungry\0",1-2\nA naïve pedlar,3\nNothing,4-5\nAn ogre,6',
        "1-2\t2d4 wolves, hungry\n3\tA naïve pedlar\n4-5\tNothing\n6\tAn ogre",
        'Table 3\n,Roll,Result\n,"1-2","2d4 wolves, hungry"\n'
        ",3.0, A naïve pedlar \n,'4-5,Nothing\n,6,An ogre\n",
    ],
)
def test_as_spreadsheets_save_it(text):
    assert rulebook(read(text, "forest.csv")) == rulebook(read(CSV, "Forest.CSV"))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (table("1-2: a", "4-6: b"), ["Line 7", "gap", "covers 3"]),
        (table("1-3: a", "3-6: b"), ["Line 7", "overlaps", "line 6"]),
        (table("1-5: a"), ["Line 6", "can roll 6"]),
        (table("1-6: a", "1-6: b"), ["Line 7", "twice", "line 6"]),
        (table("many: a"), ["Line 6", "no roll"]),
        (table("1-6:"), ["Line 6", "no result"]),
        (table("1-6: Room #3"), ["Line 6", "double quotes"]),
        (table("1-6: Trap: a pit"), ["Line 6", "double quotes"]),
        (table("1-6: 1d4+1 x 10 gp"), ["Line 6", "`(1d4+1) x 10`"]),
        (table("1-6: 3 d6 bats"), ["Line 6", "Close the gap"]),
        ("version: 1\nreactions:\n  r:\n    bands: {4-6: Attacks, 1-3: Friendly}", ["Line 3", "low_is_good"]),
        (table("1-6: 1d0 rats"), ["Line 6", "side"]),
        (table("1-6: <roll hirring>"), ["Line 6", "`hiring`"]),
        (table("1-6: a", dice="d6!"), ["Line 4", "explode"]),
        (table(*(f"{n}: a" for n in range(1, 1002)), dice="d1001"), ["1,000"]),
        ("version: 1\ntables:\n" + "".join(f"  t{n}: {{rows: [a]}}\n" for n in range(101)), ["100 at most"]),
        ("version: 1\nsettings:\n  thief_bonsu: up", ["Line 3", "`thief_bonus`"]),
        ("version: 1\nsettings:\n  tries: twice", ["Line 3", "`unlimited`"]),
        ("version: 1\nsettings:\n\ttries: party", ["Line 3", "spaces"]),
        ("version: 1\nsettings: !!python/object:os.system {}", ["Line 2", "tags"]),
        ("version: 1\ntables:\n  bx: {rows: [a]}", ["`bx`", "Rename"]),
        ("settings:\n  tries: party", ["`version: 1`"]),
        ("version: 2", ["Line 1", "upgrade"]),
        ("version: 1\n[a]: b", ["Line 2", "plain text"]),
        (
            "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
            ["10,000 values"],
        ),
        ("a: &a [*a]", ["alias"]),
        ("[" * 100_000, ["Line 1"]),
        ("[" * 20 + "]" * 20, ["10 deep"]),
        ("#" * (256 * 1024 + 1), ["256 KiB"]),
        ("", ["empty"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_errors_give_the_line_and_the_cure(text, said):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert all(part in str(refused.value) for part in said), refused.value


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Roll,Result\n02-Jan,Rats\n3-6,Bats", "Line 2.*date"),
        ("1-3,Rats, big ones\n4-6,Bats", "Line 1.*no header"),
        ("3-5,Rats\n6-9,Bats", "which dice"),
        ("1,Rats\n1,Bats", "Line 2.*overlaps"),
        ("Roll,Result\n1,\n2,Bats", "Line 2.*no result"),
        ('1,Rats\n2,"Bats\n3,Cats\n', "quote"),
        ("Roll,Result\nl,Rats\n2-8,Bats", "Line 2.*no roll"),
        ("2-10,Rats\n11-20,Bats", "which dice"),
    ],
)
def test_sheets_that_are_ambiguous(text, said):
    with pytest.raises(Refusal, match=said):
        read(text, "t.csv")


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("Monsters (1d6 appear)\n1-4,a\n5-8,b", "1d8"),
        ("Roll d8+d12\n2-9,a\n10-20,b", "1d8 + 1d12"),
        ("1. Rats\n2-4. Bats", "1d4"),
        ("00-49,a\n50-99,b", "1d100 − 1"),
    ],
)
def test_a_sheets_dice(text, dice):
    assert rulebook(read(text, "t.csv")).tables["t"].dice.text == dice


def test_yaml_pasted_from_a_web_page():
    assert read(YAML.replace("  ", "\u00a0 ").replace(": ", ":\u00a0")) == read(YAML)


def test_a_d66_may_skip_what_it_cannot_roll():
    text = table(*(f"{tens}1-{tens}6: a" for tens in range(1, 7)), dice="d66")
    assert len(rulebook(read(text)).tables["t"].bands) == 6


def test_rows_roll_their_dice_and_call_tables_to_a_bounded_depth():
    book = rulebook(read(YAML))
    _, filled = rows.fill(
        book, showing(rolls(row=6, goblins=(1, 2), gp=3)), Band(1, 1, "", "", "<roll woods>!")
    )
    assert "".join(map(str, filled.pieces)) == "3 goblins with 30 gp!"
    _, endless = rows.fill(book, Dice(lambda sides: sides), Band(1, 1, "", "", "<roll woods>"))
    assert endless.cut
    assert len(endless.rolls) == rows.MAX_TABLE_CALLS
