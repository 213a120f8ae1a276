"""Dice in running text, as in a table's `2d4 goblins with 1d6 x 10 gp`, and which of them to roll."""

import re
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

from rules.dice.reading import parse_amount
from rules.dice.rolling import Expression
from rules.dice.spelling import DIE_LETTERS, dice_for_range, fold, whole
from rules.errors import Refusal, quoted

MAX_DICE_IN_A_TEXT = 50  # any more stay as text

_DICE = rf"(?:\d*d|\d+[{DIE_LETTERS}])(?:\d+|%)(?:(?:k[hl]?|d[hl]|ro|mi|ma)\d+)*"
_NUMBER = r"\d{1,3}(?:[,'\u202f]\d{3}|[ .]000)+(?!\d)|\d+(?![.,]?\d)"
# What may continue a sum. `1d6+1 arrows` is a sum, but in `1d6 +1 arrows` the arrows are magic. A slash
# divides only by 2, 3 or 4; elsewhere it separates attacks or means "per".
_MORE = rf"(?:[-+]|\s[-+]\s|\s?[x×*÷]\s?)(?:{_DICE}|{_NUMBER})|/[234](?![-\w'\"/]|\s*(?:rounds|turns|levels))"
_SUM = rf"{_DICE}(?:{_MORE})*"
_RANGE = rf"(?<![-+/#.,])(?P<low>{_NUMBER})-(?P<high>{_NUMBER})(?P<times>\s?[x×*]\s?(?:{_NUMBER}))?(?![\w-])"
_FOUND = re.compile(rf"`[^`]*`|(?<!\w)(?:(?P<dice>\({_SUM}\)(?:{_MORE})+|{_SUM})|{_RANGE})", re.ASCII)
_WORD_BEFORE = re.compile(r"(\w+(?: of)?(?: an?| dice)?)(?:\s*[+-]\d+)?[\s.:(]*$")
_CONTEXT = 30  # characters on each side of some dice that can say what they are

_ATTACK = re.compile(
    r"\b(?:(?:bite|claw|sting|talon|slam|gore|kick|peck|trample|attack)s?|beak|tail|horns?|tusks?|fists?|hooves"
    r"|hug|tentacle|touch|butt|breath|weapon|att|atk"
    r"|\w*sword|\w*axe|spear|club|mace|dagger|\w*bow|sling|hammer|staff)\b"
)
_HARM = re.compile(
    r"\s+(?:(?:\w+ |points of )?(?:damage|dmg)\b"
    r"|(?:bite|claws?|sting|poison|fire|cold|acid|slashing|piercing|bludgeoning)\b(?!\s+(?!each)\w))"
)
_STAT = re.compile(r"\b(?:ac|hd|thac0|ml|mv|atk|att)\b[:\s]*[-+\d]")
_A_THING = re.compile(r"\s*(?!(?:or|per|each|plus|and)\b)[^\W\d]")
_LEADS_DAMAGE = {"damage", "dmg", "dam", "d", "hd", "hit dice"}
_LEADS_A_COUNT = {"na", "no", "number", "appearing", "lair", "treasure", "hp"}
# Words after which `D4` is a name and not dice, as in "room D4".
_LEADS_A_NAME = re.compile(r"(?:level|lvl|room|page|pp?|area|hex|hexe|table|sv|save|throw)s?")
_LEADS_NO_COUNT = re.compile(
    r"ac|ml|morale|on(?: an?)?|roll(?:s|ed)?(?: of)?(?: an?)?|aged?|entries|range|chance"
    r"|(?:day|turn|round|year|row|result)s?"
)
_FOLLOWS_A_COUNT = re.compile(
    r"\s+(?!(?:on|in|or|to|and|chance|hd|hit dice|levels?|is|means|it|the|they|an?)\b)[^\W\d]"
)
_AMONG_ATTACKS_OR_A_CHANCE = re.compile(
    r"\dd\d+(?:[-+]\d+)?\s*/\s*¦|¦\s*/\s*\d*d\d|\d\+? (?:on|in) (?:an? )?¦"
)
_MORE_SAVES = re.compile(r",?\s?[a-z]\d+,?\s?[a-z]\d+,?\s?b\d")  # after the D14 of D14 W15 P16 B17 S18
_COLUMN_OF_STATS = re.compile(
    r"\b(?:damage|dmg|attacks?|att|hd|hit dic?e|surprise|morale|ml|sv|saves?|chance|range)\b"
)


class _Surroundings(NamedTuple):
    """The text on each side of some dice, and what it shows about them."""

    before: str
    after: str
    word: str  # the last word before the dice
    in_stat_line: bool
    after_an_attack: bool  # an attack is named earlier in the same sentence


def dice_in(text: str, header: str = "") -> Iterator[str | Expression]:
    """Split text into plain words and parsed dice to roll. `header` is that of the text's column.

    A creature's damage stays as text, and so does anything between backticks.
    """
    folded, header, end = fold(text), header.casefold(), 0
    matches = list(islice(_FOUND.finditer(folded), MAX_DICE_IN_A_TEXT))
    is_a_stat = bool(_COLUMN_OF_STATS.search(header))
    for found, around in zip(matches, _surroundings(folded, matches, header), strict=True):
        piece: str | Expression | None = None
        if found[0][0] == "`":
            piece = text[found.start() + 1 : found.end() - 1]
        elif not (
            is_a_stat or _is_damage(around) or (_LEADS_A_NAME.fullmatch(around.word) and found[0][0] == "d")
        ):
            piece = (
                _read_dice(found["dice"], around) if found["dice"] else _read_range(found, around, matches)
            )
        if piece is not None:
            yield text[end : found.start()]
            yield piece
            end = found.end()
    yield text[end:]


def _surroundings(folded: str, matches: list[re.Match[str]], header: str) -> Iterator[_Surroundings]:
    stats, attacks = (
        [each.start() for each in sign.finditer(folded)] if matches else [] for sign in (_STAT, _ATTACK)
    )
    for found in matches:
        start, stop = found.span()
        before, sentence = folded[max(start - _CONTEXT, 0) : start], folded.rfind(". ", 0, start)
        word = _WORD_BEFORE.search(before or header[-_CONTEXT:])
        earlier = (bisect(places, start) > bisect(places, sentence) for places in (stats, attacks))
        yield _Surroundings(before, folded[stop : stop + _CONTEXT], word[1] if word else "", *earlier)


def _is_damage(around: _Surroundings) -> bool:
    """Tell whether dice are a creature's damage or another of its stats, and so stay as text.

    The words beside them decide. In a stat line, dice that count nothing stay too, and the die of a chance,
    as in `1 on 1d6`, stays anywhere.
    """
    before, after, word, in_stat_line, after_an_attack = around
    if (
        word in _LEADS_DAMAGE
        or _MORE_SAVES.match(after)
        or _AMONG_ATTACKS_OR_A_CHANCE.search(f"{before[-14:]}¦{after}")
    ):
        return True
    if harm := _HARM.match(after):
        return in_stat_line or after_an_attack or after[harm.end() :].lstrip().startswith((")", "each"))
    return not _A_THING.match(after) and bool(
        _ATTACK.fullmatch(word) or (in_stat_line and word not in _LEADS_A_COUNT)
    )


def _read_dice(dice: str, around: _Surroundings) -> Expression | None:
    """Parse dice that were found in text, or return None if they turn out not to be dice."""
    if dice[0] == "d" and (count := re.search(r"(?<![\w.+-])\d+ $", around.before)):
        raise Refusal(
            f"{quoted(count[0] + dice)} could be one roll or two things. Close the gap, or write `1{dice}`."
        )
    try:
        return parse_amount(dice)
    except Refusal:
        if re.match(r"\(?\d*d", dice):
            raise
        return None  # with a letter other than `d`, it may not be dice at all


def _read_range(
    found: re.Match[str], around: _Surroundings, matches: list[re.Match[str]]
) -> Expression | None:
    """Turn a range such as `2-8` into dice if it is a count: if a thing follows it, or it stands alone."""
    low, high = whole(found["low"]), whole(found["high"])
    before, after, word, *_ = around
    if (
        low >= high
        or _LEADS_NO_COUNT.fullmatch(word)
        or _LEADS_A_NAME.fullmatch(word)
        or _is_a_band(found, matches)
    ):
        return None
    alone = (not before or before.endswith(("(", ": "))) and after.lstrip()[:1] in "(),;."
    dice = dice_for_range(low, high)
    if (alone or _FOLLOWS_A_COUNT.match(after)) and (low <= 30 or "x" in dice):  # 1066-1087 are years
        with suppress(Refusal):
            return parse_amount(f"({dice}){found['times']}" if found["times"] else dice)
    return None


def _is_a_band(found: re.Match[str], matches: list[re.Match[str]]) -> bool:
    """Tell whether a range is a row of a little table within the text, as in `1-3 male, 4-6 female`."""
    place = matches.index(found)
    for low, high in pairwise(matches[max(place - 1, 0) : place + 2]):
        is_listed = found.string[low.end() : high.start()].rstrip().endswith((",", ";", "/"))
        if is_listed and low["high"] and high["low"] and whole(low["high"]) + 1 == whole(high["low"]):
            return True
    return False
