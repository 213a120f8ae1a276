"""The odds of an expression, worked out from the same terms that are rolled. Nothing is sampled."""

from math import ceil, log
from typing import Any, NamedTuple

import icepool
import numpy as np
from numpy.typing import NDArray

from rules.dice.rolling import Expression
from rules.dice.terms import ARITHMETIC, Constant, Negative, Operation, Pool, Term
from rules.errors import Refusal

# A die is followed through its explosions until going further is less likely than this.
NEGLIGIBLE = 1e-6
MAX_TOTALS = 2_000_000
TOO_MANY_TOTALS = f"Those dice have too many totals to count: the limit is {MAX_TOTALS:,} at each step."

_ON_ARRAYS: dict[str, Any] = {**ARITHMETIC, "min": np.maximum, "max": np.minimum}


class Spread(NamedTuple):
    """A probability distribution: each possible total, and its chance."""

    totals: NDArray[np.int64]  # from lowest to highest
    chances: NDArray[np.float64]


def spread(term: Term) -> Spread:
    match term:
        case Constant(value):
            return Spread(np.array([value], np.int64), np.ones(1))
        case Negative(inner):
            totals, chances = spread(inner)
            return Spread(-totals[::-1], chances[::-1])
        case Operation(left, "−", right):
            return _combined(spread(left), "+", spread(Negative(right)))
        case Operation(left, sign, right):
            return _combined(spread(left), sign, spread(right))
    return _spread_of_pool(term)


def passing(expression: Expression, totals: NDArray[np.int64]) -> NDArray[np.float64] | None:
    """Work out each total's chance of passing the expression's comparison, or None if it has none.

    A chance is exactly 0 or 1 only where the result is certain.
    """
    if expression.comparison is None:
        return None
    sign, term, _ = expression.comparison
    other = spread(term)
    below, up_to = (np.searchsorted(other.totals, totals, side) for side in ("left", "right"))
    count = len(other.totals)
    beaten: dict[str, Any] = {"≥": (0, up_to), ">": (0, below), "≤": (below, count), "<": (up_to, count)}
    start, stop = beaten.get(sign, (below, up_to))
    running = np.concatenate(([0], np.cumsum(other.chances)))
    shares: NDArray[np.float64] = np.clip(running[stop] - running[start], 1e-12, 1 - 1e-12)
    shares[stop - start == 0] = 0
    shares[stop - start == count] = 1
    return shares


def explosions_followed(pool: Pool) -> int:
    """Count how many explosions in a row the odds follow, before more become negligible."""
    if not (faces := pool.explode):
        return 0
    chance = _one_die(pool).map(lambda value: value in faces).probability(True)
    return ceil(log(NEGLIGIBLE) / log(chance)) if chance else 0


def _combined(left: Spread, sign: str, right: Spread) -> Spread:
    """Combine two spreads with an operator, pair by pair. A sum with many pairs is convolved instead."""
    pairs = len(left.totals) * len(right.totals)
    step = int(np.gcd.reduce(np.concatenate([np.diff(each.totals) for each in (left, right)]))) or 1
    low, high = left.totals[0] + right.totals[0], left.totals[-1] + right.totals[-1]
    length = int(high - low) // step + 1
    if sign == "+" and length <= MAX_TOTALS and pairs > max(10_000, 2 * length):
        size = 1 << length.bit_length()
        one, other = (
            np.fft.rfft(np.bincount((each.totals - each.totals[0]) // step, each.chances), size)
            for each in (left, right)
        )
        return Spread(np.arange(low, high + 1, step), np.fft.irfft(one * other, size)[:length].clip(0))
    if pairs > MAX_TOTALS:
        raise Refusal(TOO_MANY_TOTALS)
    totals, places = np.unique(
        _ON_ARRAYS[sign](left.totals[:, None], right.totals).ravel(), return_inverse=True
    )
    return Spread(
        totals, np.bincount(places, np.outer(left.chances, right.chances).ravel()).astype(np.float64)
    )


def _spread_of_pool(pool: Pool) -> Spread:
    if pool.keeps:
        return _spread_of_die(_total_of_kept(pool))
    if pool == Pool(pool.count, pool.die, pool.text) and isinstance(faces := pool.die.values, range):
        one = Spread(np.arange(faces.start, faces.stop, dtype=np.int64), np.full(len(faces), 1 / len(faces)))
    else:
        one = _spread_of_die(_one_die_exploded(pool))
    if len(one.totals) * pool.count > MAX_TOTALS:
        raise Refusal(TOO_MANY_TOTALS)
    total = one
    for bit in f"{pool.count:b}"[1:]:  # add up `count` dice by repeated doubling
        total = _combined(total, "+", total)
        total = _combined(total, "+", one) if bit == "1" else total
    return total


def _spread_of_die(die: icepool.Die[int]) -> Spread:
    out_of = die.denominator()
    totals, chances = zip(*((total, ways / out_of) for total, ways in die.items() if ways), strict=True)
    return Spread(np.array(totals, np.int64), np.array(chances))


def _one_die(pool: Pool) -> icepool.Die[int]:
    """Model one die of the pool, after any reroll."""
    die: icepool.Die[int] = icepool.Die(pool.die.values)
    if again := pool.reroll:
        return die.reroll(lambda value: value in again, depth=1 if pool.reroll_once else "inf")
    return die


def _one_die_exploded(pool: Pool) -> icepool.Die[int]:
    """Model what one die of the pool is worth, including the dice that its explosions add."""

    def worth(value: int) -> int:
        return pool.bounded(value) if pool.hits is None else int(pool.bounded(value) in pool.hits)

    def once_more(more: icepool.Die[int]) -> icepool.Die[int]:
        return single.map(lambda value: worth(value) + (more if value in faces else 0)).simplify()

    single, faces = _one_die(pool), pool.explode or ()
    chain = single.map(worth)
    for _ in range(explosions_followed(pool)):
        chain = once_more(chain)
    return chain


def _total_of_kept(pool: Pool) -> icepool.Die[int]:
    """Model the total of a pool that keeps or drops dice."""

    def total(dice: list[icepool.Die[int]]) -> icepool.Die[int]:
        ranks = pool.kept(len(dice))
        kept = icepool.Pool([die.map(pool.bounded) for die in dice])[ranks.start : ranks.stop]
        return kept.sum() if hits is None else kept.keep_outcomes(lambda value: value in hits).size()

    single, faces, hits, depth = _one_die(pool), pool.explode or (), pool.hits, explosions_followed(pool)
    if not depth:
        return total([single] * pool.count)
    # Each explosion puts one more die on the table, so first count the explosions.
    stops = single.reroll(lambda value: value in faces, depth="inf")
    bursts = single.reroll(lambda value: value not in faces, depth="inf")
    explosions = pool.count @ single.map(lambda value: int(value in faces)).explode([1], depth=depth - 1)
    most = max(depth, min(many for many in explosions if explosions.probability(">", many) < NEGLIGIBLE))
    return explosions.clip(0, most).map(lambda many: total([stops] * pool.count + [bursts] * many))
