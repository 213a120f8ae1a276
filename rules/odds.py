"""Odds, found by running the real rule over every way that its dice can fall."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import lcm, prod

from rules.dice import Dice, Expression, Roll, Source, parse
from rules.dice.terms import ARITHMETIC, Constant, Negative, Operation, Pool, Term, Tray


def chances[T: Hashable](rule: Callable[[Dice], T]) -> dict[T, Fraction]:
    """Work out the chance of each result of a rule.

    Rules read only totals, so the rule is run for each total and not for each set of faces.
    """

    def run(source: Source) -> tuple[T, int, int]:
        dice = _DiceByTotal(source)
        return rule(dice), dice.ways, dice.out_of

    return _sum_chances(weighed for weighed, _ in _every_way(run))


@lru_cache(maxsize=32)
def totals(text: str) -> Mapping[int, int]:
    """Map each total of a table's dice, lowest first, to the number of equally likely ways to roll it."""
    return dict(sorted(_ways(parse(text).term).items()))


def _ways(term: Term) -> Mapping[int, int]:
    match term:
        case Constant(value):
            return {value: 1}
        case Negative(inner):
            return {-total: ways for total, ways in _ways(inner).items()}
        case Operation(left, sign, right):
            found: Counter[int] = Counter()
            for (one, ways), (other, more) in product(_ways(left).items(), _ways(right).items()):
                found[ARITHMETIC[sign](one, other)] += ways * more
            return found
    return _ways_of_a_pool(term)


@lru_cache(maxsize=32)
def _ways_of_a_pool(pool: Pool) -> Mapping[int, int]:
    results = list(_every_way(lambda source: pool.roll(Tray(source))))
    common, found = lcm(*{out_of for _, out_of in results}), Counter[int]()
    for total, out_of in results:
        found[total] += common // out_of
    return found


@lru_cache(maxsize=32)
def _totals_and_ways(text: str) -> tuple[list[tuple[int, int]], int]:
    """List each total with its number of ways, and count the ways in all."""
    return list(totals(text).items()), sum(totals(text).values())


class _DiceByTotal(Dice):
    """Dice whose source picks a total instead of a face. `ways` in `out_of` is the chance of the picks."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._pick = source
        self.ways = self.out_of = 1

    def roll(self, expression: Expression) -> Roll:
        possible, out_of = _totals_and_ways(expression.text)
        total, ways = possible[self._pick(len(possible)) - 1]
        self.ways *= ways
        self.out_of *= out_of
        return Roll(total, expression.form)


def _every_way[T: Hashable](run: Callable[[Source], T]) -> Iterator[tuple[T, int]]:
    """Call `run` once for each way that its dice can fall. Yield each result and N, for a 1-in-N chance."""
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


def _sum_chances[T: Hashable](results: Iterator[tuple[T, int, int]]) -> dict[T, Fraction]:
    """Add up the chances of equal results. Each item is a result and its chance, as `count` in `out_of`."""
    ways: dict[tuple[T, int], int] = {}
    for result, count, out_of in results:
        ways[result, out_of] = ways.get((result, out_of), 0) + count
    found: dict[T, Fraction] = {}
    for (result, out_of), count in ways.items():
        found[result] = found.get(result, 0) + Fraction(count, out_of)
    return found
