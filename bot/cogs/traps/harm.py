"""Reading what a trap does, from its `damage` and its `effect` as they were typed or copied from a book."""

import re
from typing import NamedTuple

from rules.dice import Expression, parse, parse_amount
from rules.dice.spelling import tidy
from rules.errors import Refusal, quoted
from rules.trap_saves import SAVE

_NO_DAMAGE = re.compile(r"0(?:[\s,:;]+(?![\s+*×]|x\s*\d)(?:damage\b[\s,:;]*)?(.*))?", re.IGNORECASE)
_DURATION = re.compile(r"\b(?:rounds?|turns?|minutes?|hours?|days?|weeks?)\b", re.IGNORECASE)
_NEXT_CLAUSE = re.compile(
    rf"\s*[,;.]\s+(?:and |plus )?|\s+(?:and|plus|\+)\s+(?=[a-z]{{2}})|\s+(?=\(?(?:no )?{SAVE})", re.IGNORECASE
)
_MENTIONS_SAVE = re.compile(SAVE, re.IGNORECASE)
# A clause that says how to save, with no "or" to say what happens otherwise.
_ONLY_A_SAVE = re.compile(
    rf"\(?(?:no |cannot |can't )?{SAVE}(?!.*(?:\bor\b(?! take (?:full|half))|[,;])).*", re.IGNORECASE
)
_WORD_DAMAGE = re.compile(r"\s*\b(?:(?:hit )?points? of )?(?:damage|dmg)\b", re.IGNORECASE)
_ADVICE = "`damage` is in hit points and begins with its dice, as in `2d6 fire`."


class TypedHarm(NamedTuple):
    damage: Expression | None = None  # None if the usual damage applies
    label: str = ""  # of the damage, such as "fire"
    effect: str = ""
    words: str = ""  # all of them, which may name a save


def read_harm(damage: str | None, effect: str | None) -> TypedHarm:
    """An effect with no damage beside it does none."""
    if not (damage or effect):
        return TypedHarm()
    dice, label, rest = _read_damage(damage) if damage else (None, "", "")
    clauses = [each for each in (rest, effect) if each]
    if (dice is None or not dice.high) and any(re.search(r"\bhalf\b.*\dd\d", each) for each in clauses):
        raise Refusal("A save halves only the dice in `damage`. Give them there: `damage:3d6 save for half`.")
    effects = "; ".join(each for each in clauses if not _ONLY_A_SAVE.fullmatch(each))
    return TypedHarm(dice or (parse("0") if effects else None), label, effects, "; ".join([*clauses, label]))


def _read_damage(typed: str) -> tuple[Expression, str, str]:
    """The dice, their label, and any clause after them that is about a save or a lasting effect."""
    if none := _NO_DAMAGE.fullmatch(typed):
        return parse("0"), "", none[1] or ""
    if typed[0].isalpha() and not re.match(r"\d|d[\d%f{]", tidy(typed), re.IGNORECASE):
        raise _not_damage(typed)
    head, rest = [*_NEXT_CLAUSE.split(typed, maxsplit=1), ""][:2]
    if not (_MENTIONS_SAVE.search(rest) or _DURATION.search(rest)):
        head, rest = typed, ""
    try:
        dice = parse_amount(head)
    except Refusal:
        if re.search(r"[a-z]{3}.*\d", head, re.IGNORECASE):  # the dice reader would offer to add up the prose
            raise Refusal(f"{_ADVICE} Put the rest of {quoted(typed)} in `effect`.") from None
        raise
    kinds = [_WORD_DAMAGE.sub("", words).strip() for words in (*dice.notes, dice.label)]
    if any(map(_DURATION.match, kinds)):
        raise _not_damage(typed)
    return dice, ", ".join(filter(None, kinds)), rest


def _not_damage(typed: str) -> Refusal:
    return Refusal(f"{_ADVICE} For something that is not damage, use {quoted(f'effect:{typed}')}.")
