"""Dice in running text, as in a table's `2d4 goblins with 1d6 x 10 gp`, and which of them to roll."""

import re
from collections.abc import Iterator
from contextlib import suppress

from rules.dice.reading import parse_amount
from rules.dice.rolling import Expression
from rules.dice.spelling import DIE_LETTERS, dice_for_range, fold, whole
from rules.errors import Refusal, quoted

_DICE = rf"(?:\d*d|\d+[{DIE_LETTERS}])(?:\d+|%)(?:(?:k[hl]?|d[hl]|ro|mi|ma)\d+)*"
_NUMBER = r"\d{1,3}(?:[,'\u202f]\d{3}|[ .]000)+(?!\d)|\d+(?![.,]?\d)"
# `1d6+1 arrows` is a sum, but `1d6 +1 arrows` are magic ones.
# A slash divides only in halves, thirds and quarters; elsewhere it parts attacks or means "per".
_MORE = rf"(?:[-+]|\s[-+]\s|\s?[x×*÷]\s?)(?:{_DICE}|{_NUMBER})|/[234](?![-\w'\"/]|\s*(?:rounds|turns|levels))"
_SUM = rf"{_DICE}(?:{_MORE})*"
_RANGE = rf"(?<![-+/#.,])(?P<low>{_NUMBER})-(?P<high>{_NUMBER})(?![\w-])"
_FOUND = re.compile(rf"`[^`]*`|(?<!\w)(?:(?P<dice>\({_SUM}\)(?:{_MORE})+|{_SUM})|{_RANGE})", re.ASCII)
_CONTEXT = 40  # characters before some dice that can say what they are

_ATTACK = (
    r"\b(?:(?:bite|claw|sting|talon|slam|gore|kick|peck|trample|attack)s?|beak|tail|horns?|tusks?|fists?|hooves"
    r"|hug|tentacle|touch|butt|breath|weapon|att|atk"
    r"|\w*sword|\w*axe|spear|club|mace|dagger|\w*bow|sling|hammer|staff)\b"
)
_BEFORE_DAMAGE = re.compile(
    rf"(?:{_ATTACK}(?:\s*[+-]\d+)?|\b(?:damage|dmg|dam|d|hd|hit dice)\b\.?|\d*d\d+(?:[-+]\d+)?\s*/)[\s:(]*$"
)
_AFTER_DAMAGE = re.compile(r"\s*/\s*\d*d\d|\s+(?:\w+ )?(?:damage|dmg)\b(?:\s*\)| each\b)")
_DAMAGE_WORD = re.compile(r"\s+(?:\w+ |points of )?(?:damage|dmg)\b")
_STAT = re.compile(r"\b(?:ac|hd|thac0|ml|mv|atk|att)\b[:\s]*[-+\d]")
_COUNTS = re.compile(r"\b(?:na|no|number|appearing|lair|treasure|hp)\b[\s.:(]*$")
_A_THING = re.compile(r"\s*(?!(?:or|per|each|plus|and)\b)[^\W\d]")

_BEFORE_A_CHANCE = re.compile(r"\d\+? (?:on|in) (?:an? )?$")
_BEFORE_NO_COUNT = re.compile(
    r"\b(?:levels?|lvl|rooms?|pages?|pp?|areas?|hex(?:es)?|ac|on(?: an?)?|roll(?:s|ed)?(?: of)?(?: an?)?"
    r"|aged?|days?|turns?|rounds?|years?|tables?|rows?|entries|results?|range|chance)[\s.:(]*$"
)
_AFTER_A_COUNT = re.compile(
    r"\s+(?!(?:on|in|or|to|and|chance|hd|hit dice|levels?|is|means|it|the|they|an?)\b)[^\W\d]"
)


def dice_in(text: str, header: str = "") -> Iterator[str | Expression]:
    """The text in pieces, with the dice to roll parsed. `header` is that of the column that it is in.

    A creature's damage stays as text, and so does anything between backticks.
    """
    lead = f"{header}: " if header else ""
    folded, text, end = fold(lead + text), lead + text, len(lead)
    for found in _FOUND.finditer(folded, end):
        piece: str | Expression | None = None
        if found[0][0] == "`":
            piece = text[found.start() + 1 : found.end() - 1]
        elif not (_is_damage(folded, found) or _BEFORE_A_CHANCE.search(folded[: found.start()][-_CONTEXT:])):
            piece = _dice(folded, found, end) if found["dice"] else _range(folded, found)
        if piece is not None:
            yield text[end : found.start()]
            yield piece
            end = found.end()
    yield text[end:]


def _is_damage(folded: str, found: re.Match[str]) -> bool:
    """By the words beside it; or in a stat line, if it counts nothing."""
    before, after = folded[max(found.start() - _CONTEXT, 0) : found.start()], folded[found.end() :]
    if _BEFORE_DAMAGE.search(before) or _AFTER_DAMAGE.match(after):
        return True
    sentence = folded[: found.start()].rpartition(". ")[2]
    if _DAMAGE_WORD.match(after):
        return bool(_STAT.search(sentence) or re.search(_ATTACK, sentence))
    return bool(_STAT.search(sentence)) and not (_COUNTS.search(before) or _A_THING.match(after))


def _dice(folded: str, found: re.Match[str], start: int) -> Expression | None:
    dice = found["dice"]
    if dice[0] == "d" and (count := re.search(r"(?<![\w.])\d+ $", folded[start : found.start()])):
        raise Refusal(
            f"{quoted(count[0] + dice)} could be one roll or two things. Close the gap, or write `1{dice}`."
        )
    try:
        return parse_amount(dice)
    except Refusal:
        if re.match(r"\(?\d*d", dice):
            raise
        return None  # with another letter, it may be no dice at all


def _range(folded: str, found: re.Match[str]) -> Expression | None:
    """It is a count if a thing follows it or it stands alone, and it is not one band of a little table."""
    low, high = whole(found["low"]), whole(found["high"])
    before, after = folded[: found.start()], folded[found.end() :]
    alone = (not before or before.endswith(("(", ": "))) and after[:1] in "),;."
    bands = re.search(rf"(?<![\w-])(?:{high + 1}-\d|\d+-{low - 1}(?!\d))|[,;]\s+{high + 1}[\s:]", folded)
    if low >= high or bands or _BEFORE_NO_COUNT.search(before[-_CONTEXT:]):
        return None
    dice = dice_for_range(low, high)
    if (alone or _AFTER_A_COUNT.match(after)) and (low <= 30 or "x" in dice):  # 1066-1087 are years
        with suppress(Refusal):
            return parse_amount(dice)
    return None
