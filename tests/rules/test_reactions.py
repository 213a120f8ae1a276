from itertools import product

import pytest

from rules import meetings
from rules.morale import morale
from rules.reactions import mood, roll_table, shift
from tests.dice import house, rolls, showing

D6, TWO_D6 = [(face,) for face in range(1, 7)], list(product(range(1, 7), repeat=2))
BASIC = {2: "immediate-attack", 7: "unfavorable", 11: "favorable", 12: "very-favorable"}
BX = [-2, -1, -1, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2]
# Each entry gives every throw, each band by its highest total, and the modifiers for Charisma 3 to 18.
TABLES = {
    "d6": (D6, {1: "hostile", 3: "suspicious", 5: "trusting", 6: "friendly"}, None),
    "wildfire": (D6, {2: "hostile", 5: "suspicious", 6: "trusting"}, None),
    "plenty": (D6, {1: "suspicious", 4: "trusting", 6: "friendly"}, None),
    "averaging-die": (D6, {1: "hostile", 3: "suspicious", 5: "trusting", 6: "friendly"}, None),
    "suit-die": (D6, {1: "hostile", 3: "suspicious", 5: "trusting", 6: "friendly"}, None),
    "odnd": (TWO_D6, {6: "attack", 9: "wait-and-see", 12: "positive"}, None),
    "moldvay": (TWO_D6, BASIC, BX),
    "bx": (TWO_D6, {2: "attack", 5: "hostile", 8: "undecided", 11: "open-to-a-deal", 12: "friendly"}, BX),
    "basic-fantasy": (TWO_D6, BASIC, [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]),
    "cairn": (TWO_D6, {2: "hostile", 5: "guarded", 8: "inquisitive", 11: "kindly", 12: "helps"}, None),
    "odnd-1974": (TWO_D6, {5: "bad", 8: "undecided", 12: "good"}, None),
    "labyrinth-lord": (
        TWO_D6,
        {2: "friendly", 5: "uninterested", 8: "undecided", 11: "unfriendly", 12: "attack"},
        [-bonus for bonus in BX],
    ),
    "adnd": (
        [(face,) for face in range(1, 101)],
        {
            5: "attack",
            25: "hostile",
            45: "leaning-bad",
            55: "neutral",
            75: "leaning-good",
            95: "friendly",
            100: "very-friendly",
        },
        [-25, -20, -15, -10, -5, 0, 0, 0, 0, 0, 5, 10, 15, 25, 30, 35],
    ),
    "shadowdark": (
        TWO_D6,
        {6: "hostile", 8: "distrustful", 9: "neutral", 11: "inquisitive", 12: "friendly"},
        [(score - 10) // 2 for score in range(3, 19)],
    ),
    "mork-borg": (
        TWO_D6,
        {3: "murderous", 6: "angry", 8: "uninterested", 10: "nearly-friendly", 12: "helps"},
        None,
    ),
}


def test_there_are_fifteen(book):
    assert set(book.reactions) == set(TABLES)
    assert len(TABLES) == 15


@pytest.mark.parametrize("name", TABLES)
def test_every_face_at_every_charisma(book, name):
    table, (throws, bands, scale) = book.reactions[name], TABLES[name]
    for faces, charisma in product(throws, [None, *range(3, 19)]):
        total = sum(faces) + (scale[charisma - 3] if scale and charisma else 0)
        rolled = roll_table(table, showing(*faces), charisma)
        assert (
            table.band(rolled.number).id
            == bands[min((top for top in bands if total <= top), default=max(bands))]
        )
        assert rolled.charisma_unused == bool(charisma and not scale)


def test_odd_dice_show_their_own_faces(book):
    averaging, suits = book.reactions["averaging-die"], book.reactions["suit-die"]
    assert [roll_table(averaging, showing(*face)).number for face in D6] == [2, 3, 3, 4, 4, 5]
    numbers = [roll_table(suits, showing(*face)).number for face in D6]
    assert numbers == [1, 2, 2, 3, 3, 4]
    assert "".join(suits.band(n).symbol[0] for n in numbers) == "♠♣♣♦♦♥"


def test_a_positive_modifier_favours_the_party_and_the_mood_stops_at_the_ends(book):
    assert roll_table(book.reactions["labyrinth-lord"], showing(3, 4), modifier=2).number == 5
    assert roll_table(book.reactions["bx"], showing(6, 6), 18, 3).number == 12
    assert roll_table(book.reactions["d6"], showing(1), modifier=-4).number == 1


@pytest.mark.parametrize(
    ("step", "name", "start", "steps", "end"),
    [
        ("table", "d6", 2, 1, 3),
        ("table", "wildfire", 5, 2, 6),
        ("table", "plenty", 2, -2, 1),
        ("table", "bx", 7, 1, 9),
        ("table", "bx", 7, -1, 5),
        ("table", "bx", 4, 2, 9),
        ("table", "bx", 7, 0, 7),
        ("table", "odnd", 11, 1, 11),
        ("table", "odnd", 8, -2, 6),
        ("table", "labyrinth-lord", 7, 1, 5),
        ("table", "adnd", 50, 1, 56),
        ("number", "bx", 7, 1, 8),
        ("number", "labyrinth-lord", 7, 1, 6),
        ("band", "d6", 2, 1, 4),
    ],
)
def test_steps(step, name, start, steps, end):
    book = house(step=step)
    assert shift(book.reactions[name], book.house, start, steps) == end


def test_the_track_runs_from_worst_to_best(book):
    found = mood(book.reactions["labyrinth-lord"], book.house, 4)
    assert found.worse == ("attack", "bad", "neutral")
    assert found.better == ("best",)


@pytest.mark.parametrize(
    ("place", "faces", "party_surprised", "creature_surprised", "distance", "unit"),
    [
        ("dungeon", rolls(surprise=(2, 3), distance=(4, 5)), True, False, 90, "feet"),
        ("outdoors", rolls(surprise=(3, 6), distance=(1, 2, 3, 4)), False, False, 100, "yards"),
        ("outdoors", rolls(surprise=(3, 1), distance=4), False, True, 40, "yards"),
    ],
)
def test_surprise_and_distance(book, place, faces, party_surprised, creature_surprised, distance, unit):
    met = meetings.meet(book, showing(faces), place)
    assert met.party.passed == party_surprised
    assert met.creature.passed == creature_surprised
    assert met.distance.total == distance
    assert met.unit == unit


@pytest.mark.parametrize(
    ("score", "passes", "faces", "result"),
    [
        (7, 0, (3, 4), "holds"),
        (7, 1, (4, 4), "breaks"),
        (7, 2, (), "steadfast"),
        (2, 0, (), "never_fights"),
        (12, 0, (), "never_checks"),
    ],
)
def test_morale(book, score, passes, faces, result):
    assert morale(book, showing(*faces), score, passes).result == result


def test_hiring_and_wandering_monsters(book):
    hiring, wandering = book.tables["hiring"], book.tables["wandering-monsters"]
    assert [(band.low, band.high) for band in hiring.bands] == [(2, 2), (3, 5), (6, 8), (9, 11), (12, 12)]
    assert roll_table(hiring, showing(5, 5), 18).number == 12
    assert [wandering.band(face).id for face in (1, 2, 6)] == ["encounter", "quiet", "quiet"]
