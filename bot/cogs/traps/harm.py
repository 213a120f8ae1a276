"""Reading what a trap does, from its `damage` and its `effect` as they were typed."""

import re
from typing import NamedTuple

from rules.dice import Expression, parse, parse_amount
from rules.dice.spelling import tidy
from rules.errors import Refusal, quoted

_NO_DAMAGE = re.compile(r"0(?:[\s,:;]+(?![\s+*×]|x\s*\d)(?:damage\b[\s,:;]*)?(.*))?", re.IGNORECASE)
_DICE = re.compile(r"(?<![a-z])\d*d[\d%f{]\S*", re.IGNORECASE)
_DURATION = re.compile(r"\b(?:rounds?|turns?|minutes?|hours?|days?|weeks?)\b", re.IGNORECASE)
_SAVE_OR = re.compile(r"\bsav(?:e|ing)\b.*\bor\b(?!\s+(?:take|half))", re.IGNORECASE)


class TypedHarm(NamedTuple):
    damage: Expression | None  # None if the usual damage applies
    label: str  # of the damage, such as "fire"
    effect: str


def read_harm(damage: str | None, effect: str | None) -> TypedHarm:
    """An effect with no damage beside it does none."""
    effect = effect or ""
    if damage is None:
        return TypedHarm(parse("0") if effect else None, "", effect)
    if none := _NO_DAMAGE.fullmatch(damage):
        return TypedHarm(parse("0"), "", "; ".join(filter(None, (none[1], effect))))
    if not re.match(r"[\d(½]|d[\d%f{]", tidy(damage), re.IGNORECASE) and damage[0].isalpha():
        raise _not_damage(damage)
    dice = parse_amount(damage)
    label = ", ".join(filter(None, (*dice.notes, dice.label)))
    if _DURATION.match(label):
        raise _not_damage(damage)
    if _SAVE_OR.search(label):  # as in `1d4 save vs poison or die`
        return TypedHarm(dice, "", "; ".join(filter(None, (label, effect))))
    return TypedHarm(dice, label, effect)


def _not_damage(typed: str) -> Refusal:
    as_effect = f"For something that is not damage, use {quoted(f'effect:{typed}')}."
    dice = _DICE.search(typed)
    if dice is None or _DURATION.search(typed):
        return Refusal(f"`damage` is in hit points, as in `2d6 fire`. {as_effect}")
    return Refusal(f"`damage` begins with its dice, as in `2d6 fire`. {as_effect}")
