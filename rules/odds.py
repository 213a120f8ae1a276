"""Odds, found by running the real rule over every way that its dice can fall."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import TypeVar

from rules.dice import Dice, Expression, Roll, Source, parse

T = TypeVar("T", bound=Hashable)


def chances(rule: Callable[[Dice], T]) -> dict[T, Fraction]:
    """The chance of each result of a rule. Rules read only totals, so equal totals are run once."""

    def run(source: Source) -> tuple[T, int, int]:
        dice = _EachTotal(source)
        return rule(dice), dice.ways, dice.out_of

    return _summed(weighed for weighed, _ in _every_way(run))


@lru_cache(maxsize=256)
def totals(text: str) -> tuple[tuple[int, Fraction], ...]:
    """Each total of some table dice, with its chance."""
    expression = parse(text)
    ways = _every_way(lambda source: Dice(source).roll(expression).total)
    return tuple(sorted(_summed((total, 1, out_of) for total, out_of in ways).items()))


class _EachTotal(Dice):
    """Dice whose source picks among totals, not faces."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._pick = source
        self.ways = self.out_of = 1

    def roll(self, expression: Expression) -> Roll:
        possible = totals(expression.text)
        total, chance = possible[self._pick(len(possible)) - 1]
        self.ways *= chance.numerator
        self.out_of *= chance.denominator
        return Roll(total, expression.form)


def _every_way(run: Callable[[Source], T]) -> Iterator[tuple[T, int]]:
    """Call `run` once for each sequence of dice. Yields its result and 1 in how many that sequence is."""
    faces: list[int] = []
    sides: list[int] = []
    depth = 0

    def source(many: int) -> int:
        nonlocal depth
        if depth == len(faces):
            faces.append(1)
            sides.append(many)
        depth += 1
        return faces[depth - 1]

    while True:
        depth = 0
        yield run(source), prod(sides)
        while faces and faces[-1] == sides[-1]:
            del faces[-1], sides[-1]
        if not faces:
            return
        faces[-1] += 1


def _summed(results: Iterator[tuple[T, int, int]]) -> dict[T, Fraction]:
    ways: dict[tuple[T, int], int] = {}
    for result, count, out_of in results:
        ways[result, out_of] = ways.get((result, out_of), 0) + count
    found: dict[T, Fraction] = {}
    for (result, out_of), count in ways.items():
        found[result] = found.get(result, 0) + Fraction(count, out_of)
    return found
