import pytest

from config.overrides import rulebook
from rules import delving
from rules.delving import EVERYONE, Clock, Light
from rules.meetings import meet
from tests.dice import rolls, showing


def numbers(system):
    return rulebook({"system": {"id": system}}).system.delve


def after(turns, clock, every=0, now=0):
    due = []
    for _ in range(turns):
        clock, is_due = delving.next_turn(clock, every, now, rested=False)
        due += [clock.turn - 1] if is_due else []
    return clock, due


@pytest.mark.parametrize(
    ("system", "checks", "until_rest"),
    [
        ("classic", [2, 4, 6], 5),
        ("bx", [2, 4, 6], 5),
        ("swords-wizardry", [2, 4, 6], 5),
        ("basic-fantasy", [3, 6], None),
        ("shadowdark", [3, 6], 5),
    ],
)
def test_when_checks_and_rest_are_due(system, checks, until_rest):
    own = numbers(system)
    assert after(6, Clock(), own.wandering_every)[1] == checks
    assert own.wandering_in_6 == 1
    assert Clock().turns_until_rest(own) == until_rest


def test_one_turn_in_six_is_a_rest():
    clock, _ = after(5, Clock())
    assert clock.turn == 6
    assert clock.minutes == 50
    assert clock.turns_until_rest(numbers("bx")) == 0
    assert after(1, clock)[0].turns_until_rest(numbers("bx")) == -1
    assert delving.next_turn(clock, 0, 0, rested=True)[0].turns_until_rest(numbers("bx")) == 5


@pytest.mark.parametrize(
    ("system", "kind", "faces", "turns"),
    [
        ("bx", "torch", rolls(), 6),
        ("bx", "lantern", rolls(), 24),
        ("basic-fantasy", "torch", rolls(duration=3), 7),
        ("basic-fantasy", "lantern", rolls(duration=6), 24),
        ("shadowdark", "lantern", rolls(), 24),
    ],
)
def test_a_light_burns_for_its_turns(system, kind, faces, turns):
    clock = Clock(lights=(delving.light(numbers(system), showing(faces), kind, 0),))
    assert after(turns - 1, clock)[0].lights == (Light(kind, 1),)
    out, _ = after(turns, clock)
    assert not out.has_light(0)
    assert out.gone_out == (kind,)


def test_a_shadowdark_torch_burns_for_a_real_hour():
    clock = Clock(lights=(delving.light(numbers("shadowdark"), showing(), "torch", 100),))
    assert after(50, clock, now=3_699)[0].has_light(3_699)
    assert not clock.has_light(3_700)
    assert after(1, clock, now=3_700)[0].gone_out == ("torch",)


@pytest.mark.parametrize(
    ("busy", "who", "ends"),
    [
        ((), "a", False),
        (("b",), "a", False),
        (("b", "a"), "a", True),
        ((EVERYONE,), "a", True),
        ((), EVERYONE, False),
        (("a",), EVERYONE, True),
        ((EVERYONE,), EVERYONE, False),
    ],
)
def test_characters_act_side_by_side(busy, who, ends):
    assert delving.is_second_task(Clock(busy=busy), who) == ends


@pytest.mark.parametrize(("giveaway", "surprised"), [("", True), ("light", False), ("noise", False)])
def test_a_party_that_gives_itself_away_can_still_be_surprised(book, giveaway, surprised):
    met = meet(book, showing(rolls(surprise=(1, 1), distance=(3, 3))), "dungeon", giveaway)
    assert met.party.passed
    assert met.creature.passed == surprised
