from fractions import Fraction
from itertools import product

import pytest

from rules import saves
from rules.checks import check
from rules.errors import Refusal
from rules.odds import chances
from rules.parley import Terms, respond
from rules.saves import Target
from tests.dice import house, rolls, showing


def influence(book, dice, aim, charisma, target, save_bonus=0):
    """Roll the check and the save, as the bot does when no terms are set."""
    return respond(book, dice, aim, check(book, dice, charisma), target, save_bonus, Terms())


@pytest.mark.parametrize(("aim", "sign"), [("befriend", 1), ("provoke", -1)])
def test_every_branch_of_the_usual_rule(book, aim, sign):
    for charisma, first, second, bonus in product((3, 10, 18), range(1, 21), range(1, 21), (0, 2)):
        if first > charisma:
            steps = -1 if first == 20 or first - charisma >= 10 else 0
        else:
            short = 16 - second - bonus
            steps = 0 if short <= 0 else 2 if short >= 10 else 1
        result = influence(
            book, showing(rolls(check=first, save=second)), aim, charisma, Target(16), save_bonus=bonus
        )
        assert result.steps == sign * steps
        assert result.check.margin == abs(first - charisma)
        assert (result.save is None) == (first > charisma)


def test_charisma_eleven_against_a_save_of_sixteen(book):
    odds = chances(lambda dice: influence(book, dice, "befriend", 11, Target(16)).steps > 0)
    assert odds[True] == Fraction(33, 80)


@pytest.mark.parametrize(
    ("settings", "score", "modifier", "faces", "passed", "margin", "badly"),
    [
        ({}, 10, 0, (14,), False, 4, False),
        ({}, 10, 4, (14,), True, 0, False),
        ({}, 3, -5, (1,), True, 3, False),
        ({}, 18, 5, (20,), False, 3, True),
        ({"margin_d20": "off"}, 3, 0, (20,), False, 17, False),
        ({"margin_d20": 4}, 10, 0, (14,), False, 4, True),
        ({"check": "3d6"}, 10, 0, (3, 3, 4), True, 0, False),
        ({"check": "3d6"}, 10, 0, (5, 5, 4), False, 4, False),
        ({"check": "3d6"}, 10, 0, (5, 5, 5), False, 5, True),
        ({"check": "3d6"}, 18, 0, (6, 6, 6), True, 0, False),
        ({"check": "4d6", "margin_other": "off"}, 10, 0, (6, 6, 6, 6), False, 14, False),
        ({"check": "d20+bonus"}, 13, 0, (11,), True, 0, False),
        ({"check": "d20+bonus"}, 8, 0, (3,), False, 10, True),
        ({"check": "d20+bonus"}, 10, 2, (1,), False, 9, False),
        ({"check": "2d6+bonus"}, 18, 0, (3, 3), True, 0, False),
        ({"check": "2d6+bonus"}, 10, 0, (1, 2), False, 5, True),
        ({"check": "custom", "check_dice": "2d10"}, 12, 0, (9, 8), False, 5, True),
        (
            {"check": "custom", "check_direction": "over", "check_target": 20, "check_bonus": "score"},
            12,
            0,
            (8,),
            True,
            0,
            False,
        ),
    ],
)
def test_every_check_method(settings, score, modifier, faces, passed, margin, badly):
    result = check(house(**settings), showing(*faces), score, modifier)
    assert result.passed == passed
    assert result.margin == margin
    assert result.badly == badly


@pytest.mark.parametrize(
    ("settings", "faces", "result", "steps"),
    [
        ({"steps": 2}, rolls(check=5, save=15), "swayed", 2),
        ({"large_steps": 3}, rolls(check=5, save=6), "overwhelmed", 3),
        ({"margin_d20": "off"}, rolls(check=5, save=1), "swayed", 1),
        ({"backfire_steps": 2}, rolls(check=20), "backfired", -2),
        ({"backfire_steps": 0}, rolls(check=20), "failed", 0),
        ({"check": "3d6"}, rolls(check=(1, 1, 1), save=9), "swayed", 1),
    ],
)
def test_house_steps(settings, faces, result, steps):
    found = influence(house(**settings), showing(faces), "befriend", 10, Target(16))
    assert found.result == result
    assert found.steps == steps


@pytest.mark.parametrize(
    ("hit_dice", "typed"),
    [
        (0, ["1-1", "1–1", "1 - 1", "1/2", "½", "½*", "0.5", "1hp", "1-4 hp", "1d4", "0"]),
        (1, ["1", "1+1", "1*", "1½", "1 1/2", "HD 1", "1 (4hp)"]),
        (4, ["4", "4+1*", "4 + 1**", "4+1 (19hp)", "4HD", "4 hit dice", "4d8+1", "4-1"]),
        (22, ["22"]),
    ],
)
def test_hit_dice_as_printed(hit_dice, typed):
    assert [saves.read_hit_dice(text) for text in typed] == [hit_dice] * len(typed)


@pytest.mark.parametrize("typed", ["lots", "7-9", "-1", "1 2", "3 to 7", "100", "*"])
def test_hit_dice_that_say_nothing_certain(typed):
    with pytest.raises(Refusal, match="hd:"):
        saves.read_hit_dice(typed)


def test_creatures_saves(book):
    usual = [18, 16, 16, 16, 14, 14, 14, 12, 12, 12, 10, 10, 10, 8, 8, 8, 6, 6, 6, 4, 4, 4, 2, 2]
    assert [saves.creature_target(book, dice).number for dice in range(24)] == usual
    single = house(monster_saves="swords-wizardry")
    assert [saves.creature_target(single, dice).number for dice in range(14)] == [
        18,
        17,
        16,
        14,
        13,
        12,
        11,
        9,
        8,
        6,
        5,
        4,
        3,
        3,
    ]


DWARF = "1-3: 8 9 10 13 12; 4-6: 6 7 8 10 10; 7-9: 4 5 6 7 8; 10-36: 2 3 4 4 6"


@pytest.mark.parametrize(
    ("class_", "rows"),
    [
        ("normal human", "0-36: 14 15 16 17 18"),
        (
            "fighter",
            "1-3: 12 13 14 15 16; 4-6: 10 11 12 13 14; 7-9: 8 9 10 10 12; 10-12: 6 7 8 8 10; 13-36: "
            "4 5 6 5 8",
        ),
        ("thief", "1-4: 13 14 13 16 15; 5-8: 12 13 11 14 13; 9-12: 10 11 9 12 10; 13-36: 8 9 7 10 8"),
        ("cleric", "1-4: 11 12 14 16 15; 5-8: 9 10 12 14 12; 9-12: 6 7 9 11 9; 13-36: 3 5 7 8 7"),
        ("magic-user", "1-5: 13 14 13 16 15; 6-10: 11 12 11 14 12; 11-36: 8 9 8 11 8"),
        ("dwarf", DWARF),
        ("halfling", DWARF),
        ("elf", "1-3: 12 13 13 15 15; 4-6: 10 11 11 13 12; 7-9: 8 9 9 10 10; 10-36: 6 7 8 8 8"),
    ],
)
def test_class_saves(book, class_, rows):
    for row in rows.split("; "):
        levels, targets = row.split(": ")
        low, high = map(int, levels.split("-"))
        for level in range(low, high + 1):
            assert (
                " ".join(str(saves.class_target(book, class_, level, c).number) for c in saves.COLUMNS)
                == targets
            )
