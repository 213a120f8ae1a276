"""Text that a book or another bot means differently from the grammar, and what it might mean."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.dice.spelling import A_NUMBER, DICE, Misread, dice_for_range, whole

MANY_OR_MULTIPLIED = "Is that several rolls, or one that is multiplied?"


class Lookalike(NamedTuple):
    """One kind of ambiguous text, with the question to ask about it.

    In the text that `pattern` is matched against, ¦ marks where the grammar stopped reading dice.
    """

    pattern: str
    question: str
    # Given the pattern's groups, returns the texts that could replace the match, or None if it is fine as it
    # is.
    readings: Callable[..., Sequence[str] | None]


def may_be_a_count(number: int) -> bool:
    """Tell whether `x` and this number could mean how many rolls to make: `x3` could, but not `x10`."""
    return 1 < number < 20 and number != 10


def _range_readings(before: str, low: str, high: str) -> list[str] | None:
    return [before + dice_for_range(whole(low), whole(high))] if whole(low) < whole(high) else None


def _decimal_readings(sign: str, units: str, point: str, decimals: str) -> list[str]:
    thousands = [sign + units + decimals] if len(decimals) == 3 else []
    is_a_factor = sign[0] in "xX×*" and not point.isspace()
    return thousands + ([f"{sign}{Fraction(f'{units}.{decimals}')}"] if is_a_factor else [])


def _explosion_readings(dice: str, rest: str) -> list[str]:
    if rest[:1] in tuple("<>=≥≤0123456789"):
        return [f"{dice}e{rest}", f"({dice}!){rest}"]
    return [f"{dice}!{rest}", *([f"{dice} #{rest}"] if rest[1:2].isalpha() else [])]


def _leading_count_readings(many: str, words: str, dice: str) -> list[str]:
    return [f"{whole(many)}#{dice}" + ("" if words.lower() in ("attacks", "rolls", "times") else f" {words}")]


def _multiplied_sum_readings(repeat: str, dice: str, gap: str, sign: str, number: str) -> list[str]:
    if not may_be_a_count(whole(number)):
        return [f"{repeat}({dice}){gap}{sign}{number}", f"{repeat}{dice}{gap}*{number}"]
    separate = [] if repeat else [f"{number.strip()}#{dice}"]
    return [*separate, f"{repeat}({dice}){gap}*{number}", f"{repeat}{dice}{gap}*{number}"]


_DICE = r"\d*\s*d\s*[\d%f{]"
_NOT_A_COUNT = rf"(?![\d,]|\s*{_DICE})"
_HOW_MANY_TIMES = "Is that how many times to roll?"
LOOKALIKES = (
    Lookalike(
        rf"^((?:\d+\s*[#x×*])?[(\s]*)(\d[\d,]*)\s*¦?(?:-|to)\s*(\d[\d,]*){_NOT_A_COUNT}(?![-*\s]*(?:in|on|hd)\b|[/:]\d)",
        "That looks like a range from a book, so say which dice.",
        _range_readings,
    ),
    Lookalike(
        r"^(\d+)\s+¦\((\d*d\d[^()]*)\)(.*)",
        "That gives an average and its dice.",
        lambda average, dice, label: [f"{dice}{label} (average {average})"],
    ),
    Lookalike(
        rf"^(\d+)\s*[x×¦]\s*(?=\(*\s*{_DICE})([^¦]*[^¦\s])",
        MANY_OR_MULTIPLIED,
        lambda many, dice: [f"{many}#{dice}", f"{dice}*{many}" if dice.isalnum() else f"{many}*{dice}"],
    ),
    Lookalike(
        rf"^¦?({A_NUMBER})[\s¦x×]+(?!(?:on|plus|minus)\b)([^\W\d][a-z ]*?)(?:\s+(?:at|with|of|for))?[\s:,(]+"
        rf"({DICE}[^,;()]*)\)?",
        _HOW_MANY_TIMES,
        _leading_count_readings,
    ),
    Lookalike(r"^([^¦]*[^¦\s])\s*¦(\d+)[x×]$", _HOW_MANY_TIMES, lambda dice, many: [f"{many}#{dice}"]),
    Lookalike(
        r"^(1?d20\s*)([-+]\s*\d+(?:\s*/\s*[-+]\s*\d+)+)",
        "A book puts a slash between separate attacks.",
        lambda die, bonuses: [", ".join(die + each.strip() for each in bonuses.split("/"))],
    ),
    Lookalike(
        rf"^(\d+\s*#|)([^¦]*[\w%)!\]}}]\s*[-+]\s*\d+)(\s*)([x×])(\s*\d[\d,]*){_NOT_A_COUNT}",
        "Is the whole sum multiplied, or just that number?",
        _multiplied_sum_readings,
    ),
    Lookalike(
        r"^(\d*d[\d%]+)\s*¦\(?(\d+\s*-\s*\d+|\d+\+)\)?(?![\w+-])",
        "Are those the totals that pass?",
        lambda dice, totals: [f"{totals} on {dice}"],
    ),
    Lookalike(
        r"^¦?(?:1/2|½|half)[\s¦]*(?:a\s+)?1?(d\d+)",
        "Half of a die comes after it.",
        lambda die: [f"1{die}/2"],
    ),
    Lookalike(
        rf"^([^¦]*/\s*{_DICE}[^¦]*)",
        "A book puts a slash between separate attacks. Roll each, add them, or divide with ÷.",
        lambda dice: [re.sub(r"\s*/\s*(?=\d*\s*[^\W\d])", joint, dice) for joint in (", ", "+", "÷")],
    ),
    Lookalike(
        r"/[^¦]*¦.*\bround(?:ed|ing)? up\b",
        "Division always rounds down. To round up, add first, as in `(1d6+1)/2`.",
        lambda: [],
    ),
    Lookalike(
        r"/\s*(?=\d+\s*¦(?:['\"]|(?:f[eo]+t|ft|yards?|yds?|m|met[er]+s?|levels?|rounds?|turns?)\b))",
        "Does that slash mean “per”? Give the dice for the whole amount.",
        lambda: [" per ", "÷"],
    ),
    Lookalike(
        r"([-+*/x×÷]\s*\d+)\s+(?=d[\d%])", "Is that one term or two?", lambda count: [count, f"{count} + "]
    ),
    Lookalike(
        r"([-+*/x×÷]\s*\d+|d(?!20¦k)\d+)¦(?:k\b|[.,]000\b)",
        "Does that mean thousands?",
        lambda number: [number + ("x1000" if number[0].isalpha() and number[0] not in "xX" else "000")],
    ),
    Lookalike(
        r"([-+*/x×÷]\s*)([0-9]+)(¦[.,]|\s¦(?=\d{3}\b))([0-9]+)",
        "Write that as one whole number.",
        _decimal_readings,
    ),
    Lookalike(r"\b(\d+)\s*¦d\b", "Say how many sides the dice have.", lambda count: [f"{count}d6"]),
    Lookalike(
        r"\s*¦(?:r(?=[\d<>=])|re-?roll\s+(?=\d+'?s?$))([<>=]*\d+)(?:'?s$)?",
        "Reroll once, or until none is left?",
        lambda faces: [f"ro{faces}", f"rr{faces}"],
    ),
    Lookalike(
        r"^([^¦]*[^¦\s])\s*¦(?:!+|i?e(?!\S)|explod\w+$)(.*)", "Should the dice explode?", _explosion_readings
    ),
    Lookalike(r"\s*¦t(\d+)\b", "Should dice that reach that be counted?", lambda face: [f"cs>={face}"]),
)
# A quick first test: every lookalike matches this, and most other text does not.
SUSPECT = re.compile(
    r"[x×]|/(?:\s*\d*\s*[-+d]|[^¦]*¦.)|[\s:,]\d*d|^\W|^\d+\W|^[^d]*-|¦(?:[^a-z]|[a-z](?![a-z])|df|to|ie|re-?roll|explod|half)"
)
_PATTERNS = [re.compile(each.pattern) for each in LOOKALIKES]


def check(typed: str, folded: str, end: int) -> None:
    """Raise `Misread` if a lookalike begins within the dice, which run up to `end`."""
    marked = f"{folded[:end]}¦{folded[end:]}"
    if not SUSPECT.search(marked):
        return
    for pattern, (_, question, readings) in zip(_PATTERNS, LOOKALIKES, strict=True):
        found = pattern.search(marked)
        if found is None or found.start() > end:
            continue
        before, *groups, after = (
            typed[start - (start > end) : stop - (stop > end)]
            for start, stop in ((0, found.start()), *found.regs[1:], (found.end(), len(marked)))
        )
        if (offers := readings(*groups)) is not None:
            at = end if "¦" in found[0] else found.start()
            raise Misread(question, at, *(before + offer + after for offer in offers))
