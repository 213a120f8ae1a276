"""What follows the dice is a label only if it could not have been meant as more dice."""

import re
from fractions import Fraction
from functools import lru_cache

from rules.dice.spelling import NUMBER_WORDS, Misread

_DICE = r"(?<![a-z0-9])\d*d(?:\d|%|f\b)|\b\d+\s+d\s+\d"
_EDGE = r"(?:with\s+)?(?:disadvantage|advantage|disadv|adv|dis)"
_MARKED = re.compile(r'(?:(?<=\s)#|#(?!d?\d))\s*(.*)|"([^"]*)"', re.DOTALL)
_UNIT_THEN_DICE = re.compile(r"([^\W\d_](?:[^\W\d_]| )*?)\s*(?=\+\s*\d*d[\d%])")
_FRACTION = re.compile(r"[.,](\d+)")
_GROUP = re.compile(r"\d{3}(?!\d)")
_SOME_DICE = re.compile(_DICE)
_EDGE_WORD = re.compile(rf"\b{_EDGE}\b(?!\s+of\b|[-'])")
_ARITHMETIC = re.compile(
    r"[a-z]\d+[-+]\d|(?<![\d+])(?:[-+*×÷±]|\bx|\bplus|\bminus|\btimes)\s*[\d(]|(?<!\d)/\s*\d|(?<![\d+])\+\s*\w"
    r"|\d\s+[-+*×/x]\s*\d|(?:[<>=≥≤]|\bmin(?:imum)?|\bmax(?:imum)?)\s*\d"
)
_OPTION = re.compile(r"(?:[kdp][hl]?|r[or]?|e|cs|m[ia]|t|f|i[er]|cf)\d+\b|(?:k[hl]?|r[or]|cs)\b|[!^\\≠~]")
_NUMBER = rf"(?:\d|(?:{'|'.join(NUMBER_WORDS)})\b)"
_OPTION_IN_WORDS = re.compile(
    r"\b(?:keep|drop|discard|remove|ignore|minus|re-?roll|take|best|highest|lowest)\w*"
    r"\s+(?:the |all |any |of )?"
    r"(?:\d|(?:high|low)(?:est|er)?\b|best\b|worst\b|ones\b)|^explod(?:e|ing)(?:\s+\d|$)|\b(?:k[hl]|dl)\d"
    rf"|^\W*(?:(?:plus|minus|add|less|subtract|count|(?:divided|multiplied) by)\s+{_NUMBER}"
    rf"|{_NUMBER}+ times\b)"
    r"|^\W*(?:highest|lowest|half|halved|doubled?|tripled?|twice|thrice)(?: damage)?\W*$"
)
_ROUNDED_UP = re.compile(r"\bround(?:ed|ing)? up\b")
_GLUED = re.compile(r"[a-ln-z](?![a-z])|[a-z]+\d")
_AVERAGE_THEN_DICE = re.compile(r"\d+\s+\((\d*d[^()]+)\).*")
_ORDINAL = re.compile(r"\d+(?:(?:st|nd|rd|th)\b|-[a-z]{2})")
_OR_LESS = re.compile(r"(\d+) or (less|under|lower|more|higher|better)")


def read_label(typed: str, folded: str, at: int) -> str:
    """The label that starts at `at`. Raises `Misread` if it may hold part of the expression."""
    rest = folded[at:]
    if marked := _MARKED.fullmatch(folded, at):
        return typed[slice(*marked.span(marked.lastindex or 0))].strip()
    dice, label = typed[:at].rstrip(), typed[at:]
    glued = not folded[at - 1].isspace()
    as_label = f"{dice} # {label}"
    if glued and folded[at - 1].isdigit() and (fraction := _FRACTION.match(rest)):
        raise _decimal(typed, at, fraction)
    if rest[0] == "k" and glued and not rest[1:2].isalnum():
        raise Misread("Does k mean a thousand?", at, _thousands(dice) + label[1:], as_label)
    if rest[0] == "d" and dice.isdigit() and not rest[1:2].isalnum():
        raise Misread("Say how many sides the dice have.", at + 1, f"{dice}d6{label[1:]}")
    if goal := _OR_LESS.match(rest):
        sign = "<=" if goal[2] in ("less", "under", "lower") else ">="
        raise Misread("Is that a target?", at, f"{dice} {sign} {goal[1]}{label[goal.end() :]}", as_label)
    if "/" in folded[:at] and (found := _ROUNDED_UP.search(rest)):
        raise Misread("Division always rounds down. To round up, add first: `(1d6+1)/2`.", at + found.start())
    if rest.startswith("r") and rest[1:2] in tuple("0123456789<>="):
        raise Misread(
            "Reroll once, or until none is left?", at, f"{dice}ro{label[1:]}", f"{dice}rr{label[1:]}"
        )
    if rest.startswith("!"):
        compared = [f"{dice}e{label[1:]}", f"({dice}!){label[1:]}"] if rest[1:2].strip("! ") else []
        exploded = *compared, f"{dice}!{label.lstrip('!')}"
        raise Misread("That ! can be read more than one way.", at, *exploded, f"{dice} # {label[1:].strip()}")
    if average := _AVERAGE_THEN_DICE.fullmatch(folded):
        raise Misread(
            "That gives an average and its dice, so say which.", at, average[1] + typed[average.end(1) + 1 :]
        )
    if _OPTION.match(rest) or (glued and _GLUED.match(rest)):
        reason = "That is no option that I know for these dice."
        raise Misread(reason, at, f"{dice}{label}", f"{dice} + {label}", as_label)
    bare = rest.lstrip("(,;:.# ")
    if bare[:1].isnumeric() and not _ORDINAL.match(bare):
        joined = (
            [f"{dice}{label}"]
            if _GROUP.match(rest)
            else [f"{dice}#{label}", f"{dice}*{label}"]
            if dice.isdigit()
            else []
        )
        raise Misread("A sign seems to be missing here.", at, *joined, f"{dice} + {label}", as_label)
    if found := _hidden_in(rest):
        raise _swallowed(dice, label, at, found)
    return label.lstrip(",;:. ").strip()


@lru_cache(maxsize=1024)
def _hidden_in(label: str) -> re.Match[str] | None:
    """Part of a roll, anywhere in a label. People reuse their labels, whatever the dice."""
    found = (pattern.search(label) for pattern in (_SOME_DICE, _ARITHMETIC, _EDGE_WORD, _OPTION_IN_WORDS))
    return next(filter(None, found), None)


def _swallowed(dice: str, label: str, at: int, found: re.Match[str]) -> Misread:
    before, rest, as_label = label[: found.start()], label[found.start() :], f"{dice} # {label}"
    at += found.start()
    if found.re is _SOME_DICE:
        return Misread("These dice would not be rolled.", at, f"{dice} + {rest}", as_label)
    if found.re is _OPTION_IN_WORDS:
        reason = "That would be only a label. Write it as `4d6kh3`, `4d6ro1`, `3d6!`, `1d6/2` or `6#3d6`."
        return Misread(reason, at, as_label)
    if found.re is _ARITHMETIC:
        moved = f"{dice} {rest.rstrip(')')} {before.strip(' (,')}"
    else:
        moved = f"{dice} {found[0]} {before}{label[found.end() :]}"
    return Misread("Is this part of the roll, or of the label?", at, moved.strip(), as_label)


def with_unit_as_note(typed: str, folded: str, at: int) -> str | None:
    """`1d8 fire + 2d6 cold` can only mean one thing: the first word annotates its dice."""
    if folded.find("+", at) > 0 and folded[at - 1].isspace() and (unit := _UNIT_THEN_DICE.match(folded, at)):
        read_label(typed[: unit.end(1)], folded[: unit.end(1)], at)
        return f"{typed[: at - 1]}[{typed[at : unit.end(1)]}]{typed[unit.end() :]}"
    return None


def _thousands(dice: str) -> str:
    """The last number a thousand times larger, unless it is a die's sides."""
    return dice + ("x1000" if re.search(r"[dD]\d+$", dice) else "000")


def _decimal(typed: str, at: int, fraction: re.Match[str]) -> Misread:
    before, after = typed[:at].rstrip("0123456789"), typed[at + fraction.end() :]
    units, decimals = typed[len(before) : at], fraction[1]
    offers = [f"{before}{units}{decimals}{after}"] if len(decimals) == 3 else []
    if decimals == "000":
        offers = [_thousands(typed[:at]) + after]
    if before.rstrip().endswith(("*", "x", "X", "×")):
        ratio = Fraction(int(units + decimals), 10 ** len(decimals))
        offers.append(f"{before}{ratio}{after}")
    return Misread("Dice take whole numbers only.", len(before), *offers)
