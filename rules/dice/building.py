"""From the grammar's rules to terms, checking each as it is built."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from lark import Token, Transformer

from rules.dice.pools import fault, limits, read_pool
from rules.dice.rolling import NOTE_MARK, POOL_MARK
from rules.dice.spelling import whole
from rules.dice.terms import ARITHMETIC, Keep, Negative, Number, Operation, Pool, Term

LARGEST = 10**12
TOO_LARGE = f"Numbers and totals may reach {LARGEST:,} at most."

_SIGNS = {
    **dict.fromkeys(("+", "plus"), "+"),
    **dict.fromkeys(("-", "minus"), "−"),
    **dict.fromkeys(("*", "x", "×", "times"), "×"),
    **dict.fromkeys(("/", "÷"), "÷"),
}
_COMPARISONS = {">=": "≥", "=>": "≥", "<=": "≤", "=<": "≤", "==": "="}


class Built(NamedTuple):
    """A term, with its tidy spelling, its pools and the totals that it cannot go beyond."""

    term: Term
    form: str
    pools: tuple[Pool, ...]
    low: int
    high: int
    bounded: bool = False  # it ends in a minimum or a maximum


class Test(NamedTuple):
    left: Built
    sign: str
    right: Built


Parsed = tuple[str | None, Built | Test, str | None]  # a repeat, the dice and a label


def _of_number(value: int, token: Token) -> Built:
    if value > LARGEST:
        raise fault(token, TOO_LARGE)
    return Built(Number(value), str(value), (), value, value)


@lru_cache(maxsize=1024)
def _of_pool(pool: Pool) -> Built:
    return Built(pool, pool.text + POOL_MARK, (pool,), *limits(pool))


def _joined(left: Built, sign: str, right: Built, token: Token) -> Built:
    if sign == "÷" and right.low <= 0 <= right.high:
        raise fault(
            token, "That is division by zero." if right.low == right.high else "That could divide by zero."
        )
    work = ARITHMETIC[sign]
    a, b, c, d = left.low, left.high, right.low, right.high
    ends = work(a, c), work(a, d), work(b, c), work(b, d)
    low, high = min(ends), max(ends)
    if max(-low, high) > LARGEST:
        raise fault(token, TOO_LARGE)
    form = f"{left.form} {sign} {right.form}"
    return Built(Operation(left.term, sign, right.term), form, left.pools + right.pools, low, high)


def _swapped(term: Term, old: Pool, new: Pool) -> Term:
    if isinstance(term, Operation):
        return Operation(_swapped(term.left, old, new), term.sign, _swapped(term.right, old, new))
    if isinstance(term, Negative):
        return Negative(_swapped(term.term, old, new))
    return new if term is old else term


class Builder(Transformer[Token, Any]):
    """One method for each rule of grammar.lark."""

    def start(self, parts: list[Any]) -> Parsed:
        repeat = parts.pop(0) if isinstance(parts[0], str) else None
        return repeat, parts[0], parts[1] if len(parts) > 1 else None

    def number(self, parts: list[Token]) -> Built:
        return _of_number(whole(parts[0]), parts[0])

    def pool(self, parts: list[Token]) -> Built:
        return _of_pool(read_pool(parts[0], parts[1:]))

    def brackets(self, parts: list[Built]) -> Built:
        return parts[0]._replace(form=f"({parts[0].form})", bounded=False)

    def note(self, parts: list[Any]) -> Built:
        inner: Built = parts[0]
        if re.fullmatch(r"\[(?:[-+x×*/\sd%]*\d[-+x×*/\sd%\d]*|dis|(?:dis)?adv(?:antage)?)\]", parts[1]):
            raise fault(parts[1], "Square brackets hold a note, which would change nothing.", parts[1][1:-1])
        return inner._replace(form=inner.form + NOTE_MARK)

    def sign(self, parts: list[Any]) -> Built:
        inner: Built = parts[1]
        if _SIGNS[parts[0]] == "+":
            return inner
        return Built(Negative(inner.term), f"−{inner.form}", inner.pools, -inner.high, -inner.low)

    def operation(self, parts: list[Any]) -> Built:
        left, sign, right = parts
        if left.bounded:
            raise fault(sign, "A minimum or maximum is for the whole total, so it goes last.")
        return _joined(left, _SIGNS[sign], right, sign)

    def bound(self, parts: list[Any]) -> Built:
        inner, token = parts
        limit = _of_number(whole(token), token)
        return _joined(inner, "min" if "min" in token else "max", limit, token)._replace(bounded=True)

    def edge(self, parts: list[Any]) -> Built:
        """Advantage doubles the one d20, or else the one die, and keeps the better."""
        inner: Built = parts[0]
        token = parts[1]
        places = [n for n, pool in enumerate(inner.pools) if pool.die.sides == 20] or range(len(inner.pools))
        old = inner.pools[places[0]] if len(places) == 1 else None
        if old is None or old.count > 1 or old.keeps or old.explode or old.hits:
            raise fault(
                token, "Advantage needs one single die. Say what to keep, as in `2d20kh1` or `3d6kh2`."
            )
        highest = "dis" not in token
        text = f"2{old.text[1:]}k{'h' if highest else 'l'}1"
        new = replace(old, count=2, keeps=(Keep(True, highest, 1),), text=text)
        pieces = inner.form.split(POOL_MARK)
        pieces[places[0]] = pieces[places[0]].removesuffix(old.text) + text
        pools = tuple(new if pool is old else pool for pool in inner.pools)
        return inner._replace(term=_swapped(inner.term, old, new), form=POOL_MARK.join(pieces), pools=pools)

    def compare(self, parts: list[Any]) -> Test:
        left, sign, right = parts
        return Test(left, _COMPARISONS.get(sign, str(sign)), right)

    def test_edge(self, parts: list[Any]) -> Test:
        test: Test = parts[0]
        return test._replace(left=self.edge([test.left, parts[1]]))

    def chance(self, parts: list[Token]) -> Test:
        """`2-in-6`, `1-2 on d6` or `30%`."""
        token = parts[0]
        ways, _, sides = re.sub(r"^1\s*-\s*(?=\d)", "", re.sub(r"out of|on|1?d", "in", token)).partition("in")
        # The leading zeros keep 1-in-66 from rolling a d66.
        die = token.update(value=f"d00{whole(sides)}" if sides else "d%")
        return Test(_of_pool(read_pool(die, [])), "≤", _of_number(whole(ways), token))
