"""The odds of an expression, reduced to what a card and a chart need."""

from dataclasses import dataclass
from fractions import Fraction

MAX_BARS = 100
_UNSEEN = 0.002  # a bar this small beside the tallest is left off the ends of the chart


@dataclass(frozen=True, slots=True)
class Spread:
    ways: dict[int, int]  # in how many equally likely ways each total comes up
    passes: Fraction | None  # the chance that the comparison holds
    depth: int  # how many explosions of one die were followed; 0 if none explodes


@dataclass(frozen=True, slots=True)
class Summary:
    mean: float
    low: int
    high: int
    passes: Fraction | None
    depth: int
    width: int  # how many totals each bar stands for
    bars: dict[int, float]  # by each bar's lowest total


def summary(spread: Spread) -> Summary:
    ways = {total: count for total, count in spread.ways.items() if count}
    out_of, tallest = sum(ways.values()), max(ways.values())
    shown = [total for total, count in ways.items() if len(ways) <= 30 or count / tallest >= _UNSEEN]
    low, high = min(shown), max(shown)
    width = 1 if len(shown) <= MAX_BARS else -(-(high - low + 1) // MAX_BARS)
    bars: dict[int, float] = {}
    for total, count in ways.items():
        if low <= total <= high:
            start = total - (total - low) % width
            bars[start] = bars.get(start, 0) + count / out_of
    mean = sum(total * count for total, count in ways.items()) / out_of
    return Summary(mean, min(ways), max(ways), spread.passes, spread.depth, width, bars)
