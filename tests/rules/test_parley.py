from itertools import product

import pytest

from rules import parley, reactions
from rules.checks import check
from rules.errors import Refusal
from rules.influence import after_check
from rules.parley import NO_TERMS, Terms
from rules.saves import Target
from tests.dice import house, rolls, showing


@pytest.mark.parametrize("aim", ["befriend", "provoke"])
def test_with_no_terms_every_branch_is_the_plain_rule(book, aim):
    for check_die, save_die, bonus in product(range(1, 21), range(1, 21), (0, 3)):
        tried = check(book, showing(check_die), 11)
        plain = after_check(book, showing(save_die), aim, tried, Target(16), bonus)
        assert parley.respond(book, showing(save_die), aim, tried, Target(16), bonus, NO_TERMS) == plain
    for table in book.reactions.values():
        for mood, steps in product(range(table.low, table.high + 1), range(-2, 3)):
            assert parley.moved(table, book.house, mood, steps, None) == reactions.shift(
                table, book.house, mood, steps
            )


@pytest.mark.parametrize(("size", "totals"), [(2, [8, 12, 10, 10]), (4, [6, 14, 10, 10])])
def test_what_an_offer_does_to_the_save(size, totals):
    book, terms = house(offer_bonus=size), Terms(wants=("food",), scorns=("coin",))
    verdicts = [parley.verdict_on(terms, offer, offered_before=False) for offer in ("food", "coin", "news")]
    verdicts.append(parley.verdict_on(terms, "food", offered_before=True))
    tried = check(book, showing(rolls(check=2)), 11)
    found = [
        parley.respond(book, showing(rolls(save=10)), "befriend", tried, Target(16), 0, terms, each)
        for each in verdicts
    ]
    assert [each.save.total for each in found] == totals


def test_any_term_rules_at_once_and_none_waits():
    for terms in (Terms(best=0), Terms(mindless=True), Terms(scorns=("help",))):
        assert parley.verdict_on(terms, "food", offered_before=False) == "neutral"
    assert parley.verdict_on(NO_TERMS, "food", offered_before=False) is None


def test_nothing_moves_the_mindless_even_backwards(book):
    for face in range(1, 21):
        tried = check(book, showing(face), 11)
        assert (
            parley.respond(book, showing(), "befriend", tried, Target(16), 0, Terms(mindless=True)).steps == 0
        )


@pytest.mark.parametrize(
    ("id_", "best", "mood", "steps", "after"),
    [
        ("d6", "trusting", 4, 2, 5),
        ("d6", "4", 3, 2, 4),
        ("d6", "Suspicious", 6, 1, 6),
        ("d6", "suspicious", 6, -1, 5),
        ("bx", "open to a deal", 7, 2, 11),
        ("bx", "undecided", 8, 1, 8),
        ("labyrinth-lord", "undecided", 12, 3, 6),
    ],
)
def test_the_best_mood_stops_it_rising_and_never_lowers_it(book, id_, best, mood, steps, after):
    table = book.reactions[id_]
    assert parley.moved(table, book.house, mood, steps, parley.read_mood(table, best)) == after


def test_standing_is_ten_times_on_d100_and_favours_the_party(book):
    def total(id_, *faces):
        table = book.reactions[id_]
        return reactions.roll_table(
            table, showing(*faces), None, 0, ("standing", parley.standing_bonus(table, 2))
        ).total

    assert total("d6", 3) == 5
    assert total("adnd", 50) == 70
    assert total("labyrinth-lord", 3, 4) == 5


def test_offers_as_people_type_them():
    assert parley.read_offers("Gold, FOOD and rumours.") == ("coin", "food", "news")
    assert parley.read_offers("none") == ()
    assert parley.read_offers(None) is None
    with pytest.raises(Refusal, match="`blood` is no kind of offer"):
        parley.read_offers("food, blood")
    with pytest.raises(Refusal, match="both want and scorn food"):
        NO_TERMS.overruled(("food",), ("food",))
