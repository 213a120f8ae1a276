import random
from collections import Counter

import pytest

from rules.fairness import chi_squared_tail, judge


@pytest.mark.parametrize(("statistic", "freedom"), [(3.841, 1), (5.991, 2), (11.070, 5), (30.144, 19)])
def test_the_five_percent_points(statistic, freedom):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(0.05, abs=1e-4)


def test_verdicts():
    assert judge({}).verdict == "no rolls"
    assert judge({(20, 1): 12}).verdict == "too few"
    assert judge({(6, face): 50 for face in range(1, 7)}).verdict == "fair"
    assert judge({(6, 1): 120, **{(6, face): 40 for face in range(2, 7)}}).verdict == "uneven"
    averaging = (2, 3, 3, 4, 4, 5)
    assert judge(Counter((averaging, face) for face in averaging * 50)).oddest.chance == pytest.approx(1)


def test_fair_dice_of_many_kinds_are_seldom_accused():
    generator = random.Random(1)
    games = (
        Counter((s, generator.randint(1, s)) for s in (4, 6, 8, 12, 20, 100) for _ in range(120))
        for _ in range(300)
    )
    assert sum(judge(seen).verdict == "uneven" for seen in games) <= 8
