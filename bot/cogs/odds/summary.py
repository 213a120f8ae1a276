"""The odds of one roll, reduced to what a card and a chart need."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Summary:
    mean: float
    low: int
    high: int
    passes: float | None  # the chance that the comparison holds
    depth: int  # how many explosions of one die were followed; 0 if none explodes
    width: int  # the distance from one bar's lowest total to the next one's
    totals_in_a_bar: int
    bars: dict[int, float]  # each bar's chance, by its lowest total
    passing: list[float]  # how much of each bar passes, if there is a comparison
