"""Deciding which labelled amounts add up, as `1d8 slashing + 1d6 fire` do, and summing them."""

import re
from collections.abc import Sequence
from functools import reduce

from rules.dice.building import LARGEST, TOO_LARGE
from rules.dice.rolling import NOTE_MARK, Expression
from rules.dice.terms import Operation, Term
from rules.errors import Refusal

_END = r"(?:$|\s+(?:vs|to|on|at|against|from)\b)"
DAMAGE_WORDS = (
    r"\b(?:damage|dmg|slashing|piercing|bludgeoning|crushing|fire|flame|cold|frost|acid|poison"
    r"|lightning|shock|electric(?:al|ity)?|thunder|sonic|force|holy|radiant|necrotic|psychic"
    r"|backstab|sneak(?: attack)?|smite)"
)
_DAMAGE = re.compile(DAMAGE_WORDS + _END)
_BONUS = re.compile(
    r"\b(?:bonus|mod(?:ifier)?|magic(?:al)?|bless|guidance|inspiration|str(?:ength)?|dex(?:terity)?"
    rf"|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?){_END}"
)
_COUNTED = re.compile(r"(?:\b[cspge]p|[^su]s|men)$")


def adds_to(first: Expression, later: Expression) -> bool:
    """Tell whether an amount after a plus is added to the first, or is a roll of its own.

    An unknown unit stays apart, since a reader can add two numbers but can't split one.
    """
    unit = later.label.casefold()
    if not unit or unit == first.label.casefold() or _BONUS.search(unit):
        return True
    if is_damage(unit):
        return not is_attack(first)
    if later.pools or _COUNTED.search(first.label.casefold()):
        return False
    return is_attack(first) or is_damage(first.label)  # a flat number is a bonus, whatever it is called


def is_damage(words: str) -> bool:
    return bool(_DAMAGE.search(words.casefold()))


def is_attack(expression: Expression) -> bool:
    """Tell whether a roll has a d20, which is taken to mean that it is an attack."""
    return any(pool.die.sides == 20 for pool in expression.pools)


def summed(parts: Sequence[Expression]) -> Expression:
    """Add several amounts into one roll, which keeps each part's total if their units differ."""
    units = tuple(part.label for part in parts)
    alike = len({unit.casefold() for unit in units}) == 1
    if not alike:
        parts = [
            part._replace(form=part.form + NOTE_MARK, notes=(*part.notes, part.label)) if part.label else part
            for part in parts
        ]
    low, high = sum(part.low for part in parts), sum(part.high for part in parts)
    if max(-low, high) > LARGEST:
        raise Refusal(TOO_LARGE)
    terms: list[Term] = [part.term for part in parts]
    has_parts = all(units) and not alike
    return Expression(
        reduce(lambda left, right: Operation(left, "+", right), terms),
        " + ".join(f"({part.form})" if " m" in part.form else part.form for part in parts),
        tuple(pool for part in parts for pool in part.pools),
        low,
        high,
        parts[-1].comparison,
        parts[0].repeats,
        tuple(note for part in parts for note in part.notes),
        units[0] if alike else "",
        tuple(terms) if has_parts else (),
        units if has_parts else (),
    )
