"""Are the dice cursed? A chi-squared test of each die, judged together."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import erfc, exp, gamma, sqrt
from typing import Literal

from rules.dice import Thrown

MAX_BARS = 20
MIN_EXPECTED = 5  # in each bar, for the test to mean anything
SURPRISING = 0.01


@dataclass(frozen=True, slots=True)
class Bar:
    faces: str
    seen: int
    expected: float


@dataclass(frozen=True, slots=True)
class Tally:
    die: str
    rolls: int
    mean: float
    fair_mean: float
    bars: tuple[Bar, ...]
    needed: int  # rolls, before it can be judged
    chance: float | None  # that a fair die looks this uneven or worse


@dataclass(frozen=True, slots=True)
class Fairness:
    tallies: tuple[Tally, ...]  # the most rolled first
    verdict: Literal["no rolls", "too few", "fair", "uneven"]
    oddest: Tally | None = None
    chance: float = 1.0  # that fair dice give a die as odd as the oddest, among this many kinds


def judge(seen: Mapping[Thrown, int]) -> Fairness:
    by_die: dict[int | tuple[int, ...], Counter[int]] = {}
    for (die, value), count in seen.items():
        by_die.setdefault(die, Counter())[value] += count
    tallies = tuple(sorted((_tally(*item) for item in by_die.items()), key=lambda t: (-t.rolls, t.die)))
    judged = [(tally.chance, tally) for tally in tallies if tally.chance is not None]
    if not judged:
        return Fairness(tallies, "too few" if tallies else "no rolls")
    least, oddest = min(judged, key=lambda pair: pair[0])
    chance = 1 - (1 - least) ** len(judged)
    return Fairness(tallies, "uneven" if chance < SURPRISING else "fair", oddest, chance)


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The upper tail, by the closed form for whole degrees of freedom."""
    half, odd = statistic / 2, freedom % 2
    series = sum(half ** (k + odd / 2) / gamma(k + odd / 2 + 1) for k in range(freedom // 2))
    return float(min(odd * erfc(sqrt(half)) + exp(-half) * series, 1.0))


def _tally(die: int | tuple[int, ...], seen: Counter[int]) -> Tally:
    rolls = seen.total()
    if isinstance(die, int):
        name, sides, fair_mean = f"d{die}", die, (die + 1) / 2
        width = -(-die // MAX_BARS)
        groups = [(low, min(low + width - 1, die)) for low in range(1, die + 1, width)]
        weights = [high - low + 1 for low, high in groups]
    else:
        name = "dF" if die == (-1, 0, 1) else "d{" + ",".join(map(str, die)) + "}"
        sides, fair_mean = len(die), sum(die) / len(die)
        groups = [(face, face) for face in sorted(set(die))]
        weights = [die.count(face) for face, _ in groups]
    bars = tuple(
        Bar(
            str(low) if low == high else f"{low}–{high}",
            sum(count for value, count in seen.items() if low <= value <= high),
            rolls * weight / sides,
        )
        for (low, high), weight in zip(groups, weights, strict=True)
    )
    needed = -(-MIN_EXPECTED * sides // min(weights))
    chance = None
    if rolls >= needed and 1 < len(bars) <= MAX_BARS:
        chance = chi_squared_tail(sum((b.seen - b.expected) ** 2 / b.expected for b in bars), len(bars) - 1)
    mean = sum(value * count for value, count in seen.items()) / rolls
    return Tally(name, rolls, mean, fair_mean, bars, needed, chance)
