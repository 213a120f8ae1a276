"""Building terms from what the grammar parses, checking each as it is built."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from lark import Token, Transformer

from rules.dice.pools import fault, limits, read_pool
from rules.dice.rolling import NOTE_MARK, POOL_MARK
from rules.dice.spelling import dice_for_range, whole
from rules.dice.terms import ARITHMETIC, Constant, Keep, Negative, Operation, Pool, Term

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
    """A term, with its tidy spelling, its pools, and bounds on its total."""

    term: Term
    form: str
    pools: tuple[Pool, ...]
    low: int
    high: int
    bounded: bool = False  # it ends in a minimum, a maximum or Hit Dice, so no arithmetic may follow


class Comparison(NamedTuple):
    """Dice compared with something, as in `d20 >= 15`."""

    left: Built
    sign: str
    right: Built


Parsed = tuple[str | None, Built | Comparison, str]  # any repeat count, the dice, and the label


def _build_number(value: int, token: Token) -> Built:
    if value > LARGEST:
        raise fault(token, TOO_LARGE)
    return Built(Constant(value), str(value), (), value, value)


@lru_cache(maxsize=1024)
def _build_pool(pool: Pool) -> Built:
    return Built(pool, pool.text + POOL_MARK, (pool,), *limits(pool))


def _build_dice(text: str, token: Token) -> Built:
    return _build_pool(read_pool(token.update(value=text), []))


def _comparison_for(left: Built, span: str, token: Token) -> Comparison:
    """Build a comparison from the totals that pass, written as `5`, `1-2`, `5+` or `2 or less`."""
    numbers = [int(digits) for digits in re.findall(r"\d+", span)]
    low, high = numbers[0], numbers[-1]
    if re.search("less|under|lower|below", span):
        sign, target = "≤", high
    elif re.search(r"\+|or\s+[a-z]", span):
        sign, target = "≥", low
    elif not low <= high <= left.high or high < left.low or ("or" in span and high != low + 1):
        raise fault(token, f"Give totals in a row that those dice can show, from {left.low} to {left.high}.")
    elif low <= left.low:
        sign, target = "≤", high
    elif high == left.high or low == high:
        sign, target = "≥" if high == left.high else "=", low
    else:
        raise fault(
            token, "A chance covers the lowest totals or the highest, as `1-2 on d6` or `5-6 on d6` does."
        )
    return Comparison(left, sign, _build_number(target, token))


def _joined(left: Built, sign: str, right: Built, token: Token) -> Built:
    """Join two terms with an operator, refusing a total that could be too large or divide by zero."""
    if sign == "÷" and right.low <= 0 <= right.high:
        raise fault(
            token, "That is division by zero." if right.low == right.high else "That could divide by zero."
        )
    work = ARITHMETIC[sign]
    a, b, c, d = left.low, left.high, right.low, right.high
    low, _, _, high = sorted((work(a, c), work(a, d), work(b, c), work(b, d)))
    if low < -LARGEST or high > LARGEST:
        raise fault(token, TOO_LARGE)
    form = f"{left.form} {sign} {right.form}"
    return Built(Operation(left.term, sign, right.term), form, left.pools + right.pools, low, high)


def _replace_pool(term: Term, old: Pool, new: Pool) -> Term:
    """Rebuild a term with one of its pools replaced."""
    if isinstance(term, Operation):
        return Operation(_replace_pool(term.left, old, new), term.sign, _replace_pool(term.right, old, new))
    if isinstance(term, Negative):
        return Negative(_replace_pool(term.term, old, new))
    return new if term is old else term


class Builder(Transformer[Token, Any]):
    """The parser's transformer, with one method for each rule of grammar.lark."""

    def start(self, parts: list[Any]) -> Parsed:
        label = parts.pop() if isinstance(parts[-1], Token) and parts[-1].type == "LABEL" else ""
        if len(parts) == 1:
            return None, parts[0], label
        return (parts[0], parts[1], label) if isinstance(parts[0], Token) else (parts[1], parts[0], label)

    def number(self, parts: list[Token]) -> Built:
        return _build_number(whole(parts[0]), parts[0])

    def pool(self, parts: list[Token]) -> Built:
        return _build_pool(read_pool(parts[0], parts[1:]))

    def hit_dice(self, parts: list[Token]) -> Built:
        """Build the roll for hit points: a d8 for each Hit Die or a d4 for a half, with a minimum of 1."""
        token = parts[0]
        if "/" in token or "½" in token:
            return _build_dice("1d4", token)
        count, *more = re.findall(r"\d+", token)
        dice = _build_dice(f"{count}d8", token)
        if not more:
            return dice
        if "-" in token and int(count) < int(more[0]):
            offer = f"{dice_for_range(int(count), int(more[0]))} HD"
            raise fault(token, "That looks like a range from a book, so say which dice.", offer)
        total = _joined(dice, "−" if "-" in token else "+", _build_number(int(more[0]), token), token)
        total = _joined(total, "min", _build_number(1, token), token) if total.low < 1 else total
        return total._replace(bounded=True)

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
            raise fault(
                sign, "A minimum, a maximum or Hit Dice must come last. Put brackets round what is before."
            )
        return _joined(left, _SIGNS[sign], right, sign)

    def bound(self, parts: list[Any]) -> Built:
        inner, token = parts
        limit = _build_number(whole(token), token)
        return _joined(inner, "min" if "min" in token or "least" in token else "max", limit, token)._replace(
            bounded=True
        )

    def edge(self, parts: list[Any]) -> Built:
        """Apply advantage or disadvantage: roll the one d20, or else the only die, twice and keep one."""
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
        return inner._replace(
            term=_replace_pool(inner.term, old, new), form=POOL_MARK.join(pieces), pools=pools
        )

    def compare(self, parts: list[Any]) -> Comparison:
        left, sign, right = parts
        return Comparison(left, _COMPARISONS.get(sign, str(sign)), right)

    def test_edge(self, parts: list[Any]) -> Comparison:
        test: Comparison = parts[0]
        return test._replace(left=self.edge([test.left, parts[1]]))

    def goal(self, parts: list[Any]) -> Comparison:
        return _comparison_for(parts[0], parts[1], parts[1])

    def chance_on(self, parts: list[Any]) -> Comparison:
        return _comparison_for(parts[1], parts[0], parts[0])

    def chance(self, parts: list[Token]) -> Comparison:
        """Build a comparison from a chance such as `2-in-6`, `5-6 in 6`, `1:6` or `30%`."""
        token = parts[0]
        ways, sides = re.split(r"[-\s]*(?:in|out of|[:/%])[-\s]*(?:1?d)?", token)
        # The leading zeros keep 1-in-66 from rolling a d66.
        die = _build_dice(f"d00{whole(sides)}" if sides else "d%", token)
        if "-" in ways:
            return _comparison_for(die, ways, token)
        if re.search("[:/]", token):
            return _comparison_for(die, f"1-{ways}", token)
        return Comparison(die, "≤", _build_number(whole(ways), token))
