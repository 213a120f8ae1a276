"""Are the dice cursed? A chi-squared test of each die, judged together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest
from math import erfc, exp, gamma, sqrt
from typing import Literal

MAX_BARS = 20
MIN_EXPECTED = 5  # rolls expected in each bar, for the test to mean anything
SURPRISING = 0.01  # a chance below this makes the verdict "uneven"
MAX_KINDS = 50  # only this many kinds of die are judged, the most rolled first
_MAX_KINDS_COUNTED = 10_000

Kind = int | tuple[int, ...]  # a die's sides, or its faces


@dataclass(frozen=True, slots=True)
class Bar:
    """One bar of a die's histogram: a face or a range of faces, and how often it came up."""

    faces: str
    seen: int
    expected: float


@dataclass(frozen=True, slots=True)
class Tally:
    """How the rolls of one kind of die fell."""

    die: str
    rolls: int
    mean: float
    fair_mean: float
    bars: tuple[Bar, ...]
    needed: int  # how many rolls it takes before the die can be judged
    chance: float | None  # the chance that a fair die looks at least this uneven; None if not judged


@dataclass(frozen=True, slots=True)
class Fairness:
    tallies: tuple[Tally, ...]  # the most rolled die first
    verdict: Literal["no rolls", "too few", "fair", "uneven"]
    oddest: Tally | None = None
    chance: float = 1.0  # the chance that, of this many kinds of fair die, one looks as odd as `oddest`


@dataclass(slots=True)
class _Histogram:
    """A running count of one die's rolls. A numbered die's faces share bars, to keep the count small."""

    width: int  # how many faces share a bar
    bars: Counter[int]  # the rolls in each bar, keyed by its lowest face
    sum: int = 0

    def add(self, values: Sequence[int]) -> None:
        self.sum += sum(values)
        for value in values:
            self.bars[value - (value - 1) % self.width] += 1


def judge(runs: Iterable[tuple[Kind, Sequence[int]]]) -> Fairness:
    """Judge whether the dice look fair. Each run is a kind of die and some values that it showed."""
    seen: dict[Kind, _Histogram] = {}
    for die, values in runs:
        if die in seen or len(seen) < _MAX_KINDS_COUNTED:
            if die not in seen:
                seen[die] = _Histogram(-(-die // MAX_BARS) if isinstance(die, int) else 1, Counter())
            seen[die].add(values)
    most_rolled = nlargest(MAX_KINDS, seen, lambda die: seen[die].bars.total())
    tallies = tuple(sorted((_tally(die, seen[die]) for die in most_rolled), key=lambda t: (-t.rolls, t.die)))
    judged = [(tally.chance, tally) for tally in tallies if tally.chance is not None]
    if not judged:
        return Fairness(tallies, "too few" if tallies else "no rolls")
    least, oddest = min(judged, key=lambda pair: pair[0])
    chance = 1 - (1 - least) ** len(judged)
    return Fairness(tallies, "uneven" if chance < SURPRISING else "fair", oddest, chance)


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """Compute the chance of a statistic at least this large, by the closed form for whole `freedom`."""
    half, odd = statistic / 2, freedom % 2
    series = sum(half ** (k + odd / 2) / gamma(k + odd / 2 + 1) for k in range(freedom // 2))
    return float(min(odd * erfc(sqrt(half)) + exp(-half) * series, 1.0))


def _tally(die: Kind, seen: _Histogram) -> Tally:
    rolls, width = seen.bars.total(), seen.width
    if isinstance(die, int):
        name, sides, fair_mean = f"d{die}", die, (die + 1) / 2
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
            seen.bars[low],
            rolls * weight / sides,
        )
        for (low, high), weight in zip(groups, weights, strict=True)
    )
    needed = -(-MIN_EXPECTED * sides // min(weights))
    chance = None
    if rolls >= needed and 1 < len(bars) <= MAX_BARS:
        chance = chi_squared_tail(sum((b.seen - b.expected) ** 2 / b.expected for b in bars), len(bars) - 1)
    return Tally(name, rolls, seen.sum / rolls, fair_mean, bars, needed, chance)
