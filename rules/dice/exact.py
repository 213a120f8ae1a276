"""The exact odds of an expression, worked out by icepool from the same terms that are rolled."""

from math import ceil, log

import icepool

from rules.dice.rolling import Expression
from rules.dice.spreads import Spread
from rules.dice.terms import ARITHMETIC, COMPARISONS, Negative, Number, Operation, Pool, Term

# A die is followed through its explosions until going further is less likely than this.
NEGLIGIBLE = 1e-6


def spread(expression: Expression) -> Spread:
    die = _die(expression.term)
    passes = None
    if expression.comparison:
        sign, other, _ = expression.comparison
        passes = icepool.map(COMPARISONS[sign], die, _die(other)).probability(True)
    depth = max((_depth(pool) for pool in expression.pools), default=0)
    return Spread(dict(die.items()), passes, depth)


def _die(term: Term) -> "icepool.Die[int]":
    match term:
        case Number(value):
            return icepool.Die([value])
        case Negative(inner):
            return -_die(inner)
        case Operation(left, sign, right):
            return _die(left).binary_operator(_die(right), ARITHMETIC[sign])
    return _total(term)


def _single(pool: Pool) -> "icepool.Die[int]":
    """One die of the pool, after any reroll."""
    die: icepool.Die[int] = icepool.Die(pool.die.values)
    if again := pool.reroll:
        return die.reroll(lambda value: value in again, depth=1 if pool.reroll_once else "inf")
    return die


def _depth(pool: Pool) -> int:
    if not (faces := pool.explode):
        return 0
    chance = _single(pool).map(lambda value: value in faces).probability(True)
    return ceil(log(NEGLIGIBLE) / log(chance)) if chance else 0


def _total(pool: Pool) -> "icepool.Die[int]":
    def worth(value: int) -> int:
        return value if pool.hits is None else int(value in pool.hits)

    def total(dice: "list[icepool.Die[int]]") -> "icepool.Die[int]":
        ranks = pool.kept(len(dice))
        kept = icepool.Pool([die.map(pool.bounded) for die in dice])[ranks.start : ranks.stop]
        return (
            kept.sum() if pool.hits is None else kept.keep_outcomes(lambda value: bool(worth(value))).size()
        )

    def once_more(more: "icepool.Die[int]") -> "icepool.Die[int]":
        return single.map(
            lambda value: worth(pool.bounded(value)) + (more if value in faces else 0)
        ).simplify()

    single, faces, depth = _single(pool), pool.explode or (), _depth(pool)
    if not pool.keeps:
        chain = single.map(lambda value: worth(pool.bounded(value)))
        for _ in range(depth):
            chain = once_more(chain)
        return pool.count @ chain
    if not depth:
        return total([single] * pool.count)
    # Each explosion puts one more die on the table, so first count the explosions.
    stops = single.reroll(lambda value: value in faces, depth="inf")
    bursts = single.reroll(lambda value: value not in faces, depth="inf")
    explosions = pool.count @ single.map(lambda value: int(value in faces)).explode([1], depth=depth - 1)
    most = max(depth, min(many for many in explosions if explosions.probability(">", many) < NEGLIGIBLE))
    return explosions.clip(0, most).map(lambda many: total([stops] * pool.count + [bursts] * many))
