from fractions import Fraction
from itertools import product

import pytest

from rules import traps
from rules.dice import parse
from rules.errors import Refusal
from rules.harm import TypedHarm
from rules.odds import chances
from rules.saves import Target
from rules.traps import Disarmer, Level
from tests.dice import house, rolls, showing

ROLLS = list(product(range(1, 7), repeat=2))


def outcomes(book, disarmer, level, modifier=0):
    return {roll: traps.disarm(book, showing(*roll), disarmer, level, modifier).outcome for roll in ROLLS}


@pytest.mark.parametrize(
    ("training", "scores", "needs"),
    [
        (0, [11], lambda level: 13),
        (0, range(12, 19), lambda level: 12),
        (2, [11], lambda level: 9 if level == 1 else 13),
        (2, range(12, 19), lambda level: 9 if level == 1 else 12),
        (5, range(12, 19), lambda level: 9 if level <= 4 else 12),
    ],
)
def test_the_five_worked_examples(book, training, scores, needs):
    for dex, level in product(scores, range(1, 8)):
        for roll, outcome in outcomes(book, Disarmer(False, training, dex), level).items():
            assert outcome == (
                "triggered" if sum(roll) <= 5 else "removed" if sum(roll) >= needs(level) else "armed"
            )


@pytest.mark.parametrize(
    ("levels", "low", "other"),
    [
        ([1], 26, 10),
        ([2, 3], 30, 15),
        ([4, 5], 33, 21),
        ([6, 7], 35, 26),
        ([8, 9], 35, 30),
        ([10, 11], 35, 33),
        ([12, 14, 36], 35, 35),
    ],
)
def test_the_odds_table(book, levels, low, other):
    for level in levels:
        for trap, ways in ((level - 1, low), (level, other)):
            found = list(outcomes(book, Disarmer(True, level), trap).values())
            assert found.count("removed") == ways
            assert found.count("triggered") == 1
            odds = chances(
                lambda dice, level=level, trap=trap: (
                    traps.disarm(book, dice, Disarmer(True, level), trap).outcome
                )
            )
            assert odds["removed"] == Fraction(ways, 36)


def test_the_dexterity_cap(book):
    assert set(outcomes(book, Disarmer(False, 9, 5), 1).values()) == {"triggered"}
    assert "removed" not in outcomes(book, Disarmer(False, 9, 8), 1, modifier=5).values()
    decided = traps.disarm(book, showing(6, 6), Disarmer(False, 0, 11), 1)
    assert decided.total == 11
    assert decided.uncapped == 12
    assert decided.cap_decided
    assert not traps.disarm(book, showing(4, 4), Disarmer(False, 0, 7), 1).cap_decided
    assert traps.disarm(book, showing(6, 6), Disarmer(True, 2, 3), 1).total == 13


def test_a_natural_two_always_triggers(book):
    assert traps.disarm(book, showing(1, 1), Disarmer(True, 14), 1, 50).outcome == "triggered"
    assert traps.disarm(book, showing(1, 2), Disarmer(True, 1), 1, -1).outcome == "triggered"


def test_house_rules_on_who_tries():
    assert traps.disarm(house(thief_bonus="up"), showing(3, 3), Disarmer(True, 3), 9).total == 8
    with pytest.raises(Refusal, match="only a thief"):
        traps.disarm(house(non_thieves="may not"), showing(), Disarmer(False, 5, 18), 1)


@pytest.mark.parametrize(
    ("prefer", "stated", "dungeon", "damage", "level"),
    [
        ("dungeon", 7, 2, "4d6", Level(7, "stated")),
        ("dungeon", None, 2, "4d6", Level(2, "dungeon")),
        ("damage", None, 2, "4d6", Level(4, "damage")),
        ("damage", None, 2, None, Level(2, "dungeon")),
        ("dungeon", None, None, "4d6+2", Level(4, "damage")),
        ("dungeon", None, None, "10", Level(1, "assumed")),
        ("dungeon", None, None, None, Level(1, "assumed")),
    ],
)
def test_a_traps_level(prefer, stated, dungeon, damage, level):
    assert traps.trap_level(house(trap_level=prefer), stated, dungeon, damage and parse(damage)) == level


@pytest.mark.parametrize(
    ("settings", "prepared", "faces", "taken"),
    [
        ({}, False, rolls(damage=(3, 4)), 7),
        ({}, True, rolls(damage=(3, 4), save=13), 3),
        ({}, True, rolls(damage=(3, 4), save=12), 7),
        ({"saved_damage": "none"}, True, rolls(damage=(3, 4), save=13), 0),
        ({"trap_save": "always"}, False, rolls(damage=(3, 4), save=20), 3),
        ({"trap_save": "never"}, True, rolls(damage=(3, 4)), 7),
    ],
)
def test_damage_and_the_save(settings, prepared, faces, taken):
    book = house(**settings)
    harm = traps.spring(
        book,
        showing(faces),
        parse("2d6"),
        Target(13) if TypedHarm().saving_throw(book).is_allowed(book, prepared=prepared) else None,
    )
    assert harm.full == 7
    assert harm.taken == taken


def test_damage_never_heals(book):
    assert traps.spring(book, showing(1), parse("1d4-3"), None).taken == 0
