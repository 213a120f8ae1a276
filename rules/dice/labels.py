"""Reading the label after some dice. Text that could have been meant as part of the roll is refused."""

import re
from collections.abc import Callable

from rules.dice.spelling import A_NUMBER, DICE, Misread

# A label that is marked as one, by `#` or by quotes.
MARKED_LABEL = re.compile(r'(?:(?<=\s)#|#(?!d?\d))\s*(.*)|"([^"]*)"', re.DOTALL)
# These three find what looks like part of a roll: at a label's start, touching the dice, or anywhere in it.
_AT_THE_START = re.compile(
    rf"""[(,;:.#\s]*(?:
      (?P<number>[\d²³½¼¾](?!\d*(?:(?:st|nd|rd|th)\b|-[a-z]{{2}})))
    | [!^\\≠~] | (?:[^\w\s'"(\[$£€,;:.#]|mod\b)\s*\d
    | (?:[kdp][hl]?|r[or]?|i?e|cs|m[ia]|t|f|ir|cf)\d+\b | (?:k[hl]?|[dp][hl]|r[or]|cs|xo)\b
    | explod(?:e|ing)\s+\d
    | (?:plus|minus|times|best|worst|add|less|subtract|count|(?:divided|multiplied)\ by)\s+{A_NUMBER}
    | (?:highest|lowest|best|worst|half|halved|doubled?|tripled?)(?:\ damage)?\W*$
    )""",
    re.VERBOSE,
)
_GLUED = re.compile(r"(?:[a-ln-z]|o+)(?![a-z])|[^\W\d]+\d")
_ANYWHERE = re.compile(
    rf"""(?:\b|(?=[\W\d]|(?<=x)d|[a-z]\d))(?:  # so that the middle of a word is passed over quickly
      (?P<dice>{DICE})
    | (?P<number>(?<![\d+])[-+]\s*\d)
    | (?<![\d+])(?:[*×÷±]|\b(?:x|plus|minus|times))\s*[\d(] | (?<![\d+])(?:/\s*\d|\+\s*[\w(]|-\s*\()
    | [a-z]\d+[-+]\d | \d\s+[-+*×/x]\s*\d | (?:[<>=≥≤]|\b(?:min|max)(?:imum)?)\s*\d
    | \b\d+(?:\+(?!\s*\w)|\ or\ (?:less|under|lower|more|higher|better)\b) | \b{A_NUMBER}\ times\b
    | \b(?:with\s+)?(?:disadvantage|advantage|disadv|adv|dis)\b(?!\s+of\b|[-']) | \b(?:k[hl]|dl)\d
    | \b(?:keep|drop|discard|remove|ignore|minus|re-?roll|take|best|highest|lowest)\w*\s+
      (?:(?:the|all|any|of)\ )?(?:\d|(?:high|low)(?:est|er)?\b|best\b|worst\b|ones\b)
    )""",
    re.VERBOSE,
)
_A_WORD = re.compile(r"(?<![-+])\b[^\W\d]{2}")
# An amount with a unit of its own, as in `- 2 arrows`, which can't be moved into the dice.
_AN_AMOUNT = re.compile(r"-\s+\w+\s+[^\W\d]")
_ADVICE = (
    "Write an option as in `4d6kh3`, `4d6ro1`, `3d6!` or `1d6/2`. If it is only a label, put `#` before it."
)


def read_label(typed: str, folded: str, at: int, dice_end: Callable[[str], int]) -> str:
    """Read the label that begins at `at`, raising `Misread` if some of it looks like part of the roll.

    `dice_end` tells how much of some text the grammar reads as dice.
    """
    if marked := MARKED_LABEL.fullmatch(folded, at):
        return typed[slice(*marked.span(marked.lastindex or 0))].strip()
    rest = folded[at:]
    opening = _AT_THE_START.match(rest) or (_GLUED.match(rest) if not folded[at - 1].isspace() else None)
    found = _ANYWHERE.search(rest)
    if opening and not (found and found["dice"] and found.start() < opening.end()):
        found = opening
    if found is None:
        return typed[at:].lstrip(",;:. ").strip()

    dice, words, part = typed[:at].rstrip(), typed[at : at + found.start()], typed[at + found.start() :]
    if found.lastgroup == "dice":
        separators = (
            [f" {words.rstrip()}, "] if words else ["", " + ", ", "] if part[0].isalpha() else [" + ", ", "]
        )
        offers = [] if "(" in words else [dice + separator + part for separator in separators]
        reason = "These dice would not be rolled. If they are only a label, put `#` before it."
        raise Misread(reason, at + found.start(), *offers)
    offers, is_a_number = [], found.lastgroup == "number"
    if words and not _AN_AMOUNT.match(rest, found.start()):
        if words.count("(") > words.count(")"):
            words, part = words.strip("(, "), part.removesuffix(")")
        cut = dice_end(joined := f"{dice} {part}")
        moved = f"{joined[:cut].rstrip()} {words.strip(', ')} {joined[cut:]}".rstrip()
        offers += [moved] if cut > len(dice) + 1 else []
    elif not words and is_a_number and not re.match(r"\d+(?:%|-\d)", rest):
        offers.append(f"{dice} + {part}")
    if not is_a_number:
        raise Misread(f"That looks like part of the roll. {_ADVICE}", at + found.start(), *offers)
    if all(each.lastgroup == "number" for each in _ANYWHERE.finditer(rest)) and _A_WORD.search(rest):
        offers.append(f"{dice} # {typed[at:]}")
    raise Misread("Is that number part of the roll, or of the label?", at + found.start(), *offers)
