"""Every number of every system is written out here as its rules print it."""

from fractions import Fraction

import pytest

from bot.cogs.characters import Sheet
from config.overrides import rulebook
from rules import exploring, hiring, morale, reactions, saves
from rules.checks import check
from rules.odds import chances
from rules.saves import MAGICAL_COLUMNS, TrapSave
from tests.dice import rolls, showing

SCORES = range(3, 19)
LIKE_BX = ("classic", "bx", "swords-wizardry")
BONUS = [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
BX_CHARISMA = [-2, -1, -1, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2]


def system(id_, **sections):
    return rulebook({"system": {"id": id_}, **sections})


def odds(book, task, **stats):
    def rule(dice):
        result = exploring.attempt(book, dice, task, Sheet(**stats))
        return bool(result and result.passed)

    return chances(rule).get(True, 0)


def by_level(book, task, levels):
    return [odds(book, task, class_="thief", level=level) for level in range(1, levels + 1)]


def in_6(*numbers):
    return [Fraction(number, 6) for number in numbers]


def percents(text):
    return [Fraction(int(number), 100) for number in text.split(", ")]


def needed(book, trap=False, **stats):
    """Return the lowest die that saves, for each column."""
    sheet = Sheet(**stats)

    def lowest(column):
        wisdom = sheet.wisdom if column in saves.MAGICAL_COLUMNS else None
        saved = saves.save(
            book,
            showing(10),
            sheet.save_target(
                book, column, trap=TrapSave(column, True, column in MAGICAL_COLUMNS) if trap else None
            ),
            0,
            wisdom,
        )
        return saved.target.number - (saved.total - 10)

    return [lowest(column) for column in saves.COLUMNS]


def test_each_systems_reactions_and_check():
    tables = {id_: each.reactions for id_, each in system("bx").systems.items()}
    assert tables == {
        "classic": "d6",
        "bx": "bx",
        "basic-fantasy": "basic-fantasy",
        "swords-wizardry": "odnd",
        "shadowdark": "shadowdark",
    }
    for id_ in (*LIKE_BX, "basic-fantasy"):
        assert check(system(id_), showing(12), 12).passed
        assert not check(system(id_), showing(13), 12).passed
    for score in SCORES:
        rolled = check(system("shadowdark"), showing(10), score)
        assert rolled.total == 10 + (score - 10) // 2
        assert rolled.target == 12
        assert not rolled.under


def test_classic_is_bx_but_for_its_reactions():
    differing = {
        name for name, value in system("bx").system if value != getattr(system("classic").system, name)
    }
    assert differing == {"id", "name", "note", "reactions"}


@pytest.mark.parametrize("id_", LIKE_BX)
def test_exploring_in_bx(id_):
    book = system(id_)
    folk = [{"class_": "fighter", "ancestry": name} for name in ("human", "dwarf", "elf", "halfling")]
    for who in (folk, [{"class_": name} for name in ("fighter", "dwarf", "elf", "halfling")]):
        assert [odds(book, "listen", **each) for each in who] == in_6(1, 2, 2, 2)
        assert [odds(book, "find_door", **each) for each in who] == in_6(1, 1, 2, 1)
        assert [odds(book, "find_trap", **each) for each in who] == in_6(1, 2, 1, 1)
        assert [odds(book, "pick", **each) for each in who] == [0] * 4
    assert by_level(book, "listen", 15) == in_6(2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5)
    assert [odds(book, "force", strength=score) for score in SCORES] == in_6(
        *[1] * 6, *[2] * 4, *[3] * 3, 4, 4, 5
    )
    assert by_level(book, "pick", 15) == percents(
        "15, 20, 25, 30, 35, 45, 55, 65, 75, 85, 95, 96, 97, 99, 99"
    )
    finding = percents("10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 95, 97, 99, 99")
    assert by_level(book, "find_trap", 15) == [max(each, Fraction(1, 6)) for each in finding]


def test_exploring_in_basic_fantasy():
    book = system("basic-fantasy")
    folk = [{"class_": "fighter", "ancestry": name} for name in ("human", "dwarf", "elf", "halfling")]
    assert [odds(book, "listen", **each) for each in folk] == in_6(1, 1, 1, 1)
    assert [odds(book, "find_trap", **each) for each in folk] == in_6(1, 2, 1, 1)
    for intelligence, expected in ((14, in_6(1, 1, 2, 1)), (15, in_6(2, 2, 3, 2))):
        assert [odds(book, "find_door", intelligence=intelligence, **each) for each in folk] == expected
    for task, sides in (("force", 6), ("force_locked", 10)):
        assert [odds(book, task, strength=score) * sides for score in SCORES] == [
            max(1 + n, 1) for n in BONUS
        ]
    skills = {
        "pick": "25, 30, 35, 40, 45, 50, 55, 60, 65, 68, 71, 74, 77, 80, 83, 84, 85, 86, 87, 88",
        "find_trap": "20, 25, 30, 35, 40, 45, 50, 55, 60, 63, 66, 69, 72, 75, 78, 79, 80, 81, 82, 83",
        "listen": "30, 34, 38, 42, 46, 50, 54, 58, 62, 65, 68, 71, 74, 77, 80, 83, 86, 89, 92, 95",
    }
    for task, row in skills.items():
        assert by_level(book, task, 20) == percents(row)
    dwarf_thief = [odds(book, "find_trap", class_="thief", ancestry="dwarf", level=level) for level in (3, 4)]
    assert dwarf_thief == [Fraction(2, 6), Fraction(35, 100)]


@pytest.mark.parametrize(
    ("task", "ability"),
    [
        ("listen", "wisdom"),
        ("find_trap", "wisdom"),
        ("find_door", "wisdom"),
        ("force", "strength"),
        ("pick", "dexterity"),
    ],
)
def test_exploring_in_shadowdark(task, ability):
    found = [odds(system("shadowdark"), task, **{ability: score}) for score in SCORES]
    assert found == [Fraction(9 + (score - 10) // 2, 20) for score in SCORES]


def test_one_search_serves_for_traps_and_secret_doors():
    def search(id_, faces, **stats):
        found = exploring.search(system(id_), showing(faces), Sheet(**stats))
        return [(task, result.passed) for task, result in found.items()]

    assert search("bx", rolls(both=2), class_="elf") == [("find_door", True), ("find_trap", False)]
    assert search("bx", rolls(both=2), class_="dwarf") == [("find_trap", True), ("find_door", False)]
    assert search("bx", rolls(find_trap=31, find_door=1), class_="thief", level=5) == [
        ("find_trap", False),
        ("find_door", True),
    ]
    assert search("shadowdark", rolls(both=11), wisdom=12) == [("find_trap", True), ("find_door", True)]


BASIC_FANTASY_SAVES = {
    "cleric": "1: 11 12 14 16 15; 2-3: 10 11 13 15 14; 4-5: 9 10 13 15 14; 6-7: 9 10 12 14 13; 8-9: 8 9 "
    "12 14 13; "
    "10-11: 8 9 11 13 12; 12-13: 7 8 11 13 12; 14-15: 7 8 10 12 11; 16-17: 6 7 10 12 11; 18-19: 6 7 9 11 10; "
    "20: 5 6 9 11 10",
    "fighter": "1: 12 13 14 15 17; 2-3: 11 12 14 15 16; 4-5: 11 11 13 14 15; 6-7: 10 11 12 14 15; "
    "8-9: 9 10 12 13 14; 10-11: 9 9 11 12 13; 12-13: 8 9 10 12 13; 14-15: 7 8 10 11 12; 16-17: 7 7 9 10 11; "
    "18-19: 6 7 8 10 11; 20: 5 6 8 9 10",
    "magic-user": "1: 13 14 13 16 15; 2-3: 13 14 13 15 14; 4-5: 12 13 12 15 13; 6-7: 12 12 11 14 13; "
    "8-9: 11 11 10 14 12; 10-11: 11 10 9 13 11; 12-13: 10 10 9 13 11; 14-15: 10 9 8 12 10; "
    "16-17: 9 8 7 12 9; 18-19: 9 7 6 11 9; 20: 8 6 5 11 8",
    "thief": "1: 13 14 13 16 15; 2-3: 12 14 12 15 14; 4-5: 11 13 12 14 13; 6-7: 11 13 11 13 13; "
    "8-9: 10 12 11 12 12; 10-11: 9 12 10 11 11; 12-13: 9 10 10 10 11; 14-15: 8 10 9 9 10; 16-17: 7 9 9 8 9; "
    "18-19: 7 9 8 7 9; 20: 6 8 8 6 8",
    "normal human": "1-20: 13 14 15 16 18",
}


@pytest.mark.parametrize("class_", BASIC_FANTASY_SAVES)
def test_saves_in_basic_fantasy(class_):
    book = system("basic-fantasy")
    bonuses = {
        "human": [0] * 5,
        "dwarf": [4, 4, 4, 3, 4],
        "halfling": [4, 4, 4, 3, 4],
        "elf": [0, 2, 1, 0, 2],
    }
    for row in BASIC_FANTASY_SAVES[class_].split("; "):
        levels, targets = row.split(": ")
        for level in range(int(levels.split("-")[0]), int(levels.split("-")[-1]) + 1):
            for ancestry, bonus in bonuses.items():
                expected = [int(target) - each for target, each in zip(targets.split(), bonus, strict=True)]
                assert needed(book, class_=class_, level=level, ancestry=ancestry, wisdom=18) == expected
            if class_ == "fighter":
                assert saves.creature_target(book, level).number == int(targets.split()[-1])
    assert saves.creature_target(book, 0).number == 18


@pytest.mark.parametrize(
    ("class_", "first", "best", "bonus", "against_traps"),
    [
        ("fighter", 14, 4, [0] * 5, [0] * 5),
        ("cleric", 15, 4, [2, 0, 2, 0, 0], [2, 0, 2, 0, 0]),
        ("magic-user", 15, 5, [0, 2, 0, 0, 2], [0, 2, 0, 0, 2]),
        ("thief", 15, 5, [0, 2, 0, 0, 0], [2] * 5),
    ],
)
def test_saves_in_swords_and_wizardry(class_, first, best, bonus, against_traps):
    book = system("swords-wizardry")
    for level in range(1, 21):
        single = max(first + 1 - level, best)
        assert needed(book, class_=class_, level=level) == [single - each for each in bonus]
        assert needed(book, trap=True, class_=class_, level=level) == [
            single - each for each in against_traps
        ]
    found = [saves.creature_target(book, dice).number for dice in range(14)]
    assert found == [18, 17, 16, 14, 13, 12, 11, 9, 8, 6, 5, 4, 3, 3]


@pytest.mark.parametrize("id_", LIKE_BX)
def test_wisdom_against_magic(id_):
    usual = needed(system(id_), class_="fighter", level=1)
    for score, bonus in zip(SCORES, BONUS, strict=True):
        found = needed(system(id_), class_="fighter", level=1, wisdom=score)
        assert [was - now for was, now in zip(usual, found, strict=True)] == [0, bonus, 0, 0, bonus]


def test_saves_and_morale_in_shadowdark():
    book = system("shadowdark")
    assert needed(book, constitution=18, dexterity=3, wisdom=13, save_death=2) == [8, 16, 8, 16, 11]
    assert Sheet(class_="fighter", level=9).save_target(book, "death") is None
    target = saves.creature_target(book, 9, 2)
    assert not saves.save(book, showing(9), target).made
    assert saves.save(book, showing(10), target).made
    assert morale.morale_by_wisdom(book, showing(13), wisdom=1, passes=0).result == "breaks"
    assert morale.morale_by_wisdom(book, showing(14), wisdom=1, passes=0).result == "holds"


@pytest.mark.parametrize("id_", [*LIKE_BX, "shadowdark", "basic-fantasy"])
def test_hiring(id_):
    book, is_basic = system(id_), id_ == "basic-fantasy"
    most = [4 + n for n in BONUS] if is_basic else [1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 6, 6, 7]
    loyalty = [7 + n for n in BONUS] if is_basic else [4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 8, 8, 8, 9, 9, 10]
    for score, bonus, limit, usual in zip(
        SCORES, BONUS if is_basic else BX_CHARISMA, most, loyalty, strict=True
    ):
        assert hiring.most_retainers(book, score) == limit
        assert reactions.roll_table(book.tables["hiring"], showing(3, 4), score).total == 7 + bonus
        found = [hiring.hire(book, showing(3, 4), score, total - 7 - bonus) for total in range(2, 13)]
        assert [(each.answer.id, each.loyalty) for each in found] == [
            ("ill-will", None),
            *[("refuses", None)] * 3,
            *[("undecided", None)] * 3,
            *[("accepts", usual)] * 3,
            ("accepts-gladly", usual + 1),
        ]


def test_a_games_own_hiring_table_is_used_if_its_rows_have_the_usual_names():
    def answer(rows):
        book = system("bx", tables={"hiring": {"dice": "1d6", "rows": rows}})
        return hiring.hire(book, showing(3, 3), 9).answer.id

    assert answer({"1-2": {"name": "Refuses"}, "3-6": {"name": "Accepts"}}) == "accepts"
    assert answer({"1-6": "A sellsword"}) == "undecided"


def test_the_modifier_on_morale_and_loyalty(book):
    def results(rule):
        return [rule(showing(4, 4), modifier).result for modifier in (0, 1)]

    assert results(lambda dice, n: morale.morale(book, dice, 7, 0, n)) == ["breaks", "holds"]
    assert results(lambda dice, n: morale.loyalty(book, dice, 7, n)) == ["breaks", "holds"]
    assert results(lambda dice, n: morale.morale(book, dice, 2, 0, n)) == ["never_fights"] * 2
    assert results(lambda dice, n: morale.morale(book, dice, 12, 0, -n)) == ["never_checks"] * 2
