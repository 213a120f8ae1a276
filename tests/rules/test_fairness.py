import random

import pytest

from rules.fairness import chi_squared_tail, judge


@pytest.mark.parametrize(("statistic", "freedom"), [(3.841, 1), (5.991, 2), (11.070, 5), (30.144, 19)])
def test_the_five_percent_points(statistic, freedom):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(0.05, abs=1e-4)


def test_verdicts():
    assert judge([]).verdict == "no rolls"
    assert judge([(20, [1] * 12)]).verdict == "too few"
    assert judge([(6, range(1, 7))] * 50).verdict == "fair"
    assert judge([(6, [1] * 120), (6, [2, 3, 4, 5, 6] * 40)]).verdict == "uneven"
    averaging = (2, 3, 3, 4, 4, 5)
    assert judge([(averaging, averaging)] * 50).oddest.chance == pytest.approx(1)


def test_a_die_of_many_sides_is_counted_in_bars():
    (tally,) = judge([(100, range(1, 101)), (100, [5, 6])]).tallies
    assert [bar.seen for bar in tally.bars] == [6, 6] + [5] * 18
    assert tally.mean == 5061 / 102


def test_fair_dice_of_many_kinds_are_seldom_accused():
    generator = random.Random(1)
    games = (
        [(s, [generator.randint(1, s) for _ in range(120)]) for s in (4, 6, 8, 12, 20, 100)]
        for _ in range(300)
    )
    assert sum(judge(seen).verdict == "uneven" for seen in games) <= 8
