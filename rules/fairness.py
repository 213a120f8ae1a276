"""Are the dice cursed? A chi-squared test of each die, judged together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest
from math import erfc, exp, gamma, sqrt
from typing import Literal

MAX_BARS = 20
MIN_EXPECTED = 5  # in each bar, for the test to mean anything
SURPRISING = 0.01
MAX_KINDS = 50  # of die, the most rolled, that are judged
_MAX_KINDS_COUNTED = 10_000

Kind = int | tuple[int, ...]  # a die's sides, or its faces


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


@dataclass(slots=True)
class _Seen:
    """It stays small however many faces the die has."""

    width: int  # of a bar
    bars: Counter[int]  # by each one's lowest face
    sum: int = 0

    def add(self, values: Sequence[int]) -> None:
        self.sum += sum(values)
        for value in values:
            self.bars[value - (value - 1) % self.width] += 1


def judge(runs: Iterable[tuple[Kind, Sequence[int]]]) -> Fairness:
    """From runs of one kind of die, each with the values that it showed."""
    seen: dict[Kind, _Seen] = {}
    for die, values in runs:
        if die in seen or len(seen) < _MAX_KINDS_COUNTED:
            if die not in seen:
                seen[die] = _Seen(-(-die // MAX_BARS) if isinstance(die, int) else 1, Counter())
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
    """The upper tail, by the closed form for whole degrees of freedom."""
    half, odd = statistic / 2, freedom % 2
    series = sum(half ** (k + odd / 2) / gamma(k + odd / 2 + 1) for k in range(freedom // 2))
    return float(min(odd * erfc(sqrt(half)) + exp(-half) * series, 1.0))


def _tally(die: Kind, seen: _Seen) -> Tally:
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
