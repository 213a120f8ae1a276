"""How many creatures there are, in digits, dice or words."""

import re

from rules.dice.spelling import NUMBER_WORDS, dice_for_range

_TEENS = [
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_VALUE_OF_WORD = {
    **{word: number for number, word in enumerate((*NUMBER_WORDS, *_TEENS), 1)},
    **{word: 10 * number for number, word in enumerate(_TENS, 2)},
}
_GROUPS = {"pair": 2, "dozen": 12, "score": 20, "hundred": 100, "thousand": 1_000}
_A_WORD = "|".join(sorted([*_VALUE_OF_WORD, "dozen", "hundred", "thousand"], key=len, reverse=True))

AMOUNT = (
    r"(?:[0-9]{0,3}d[0-9]{1,3}(?:\s?[-+]\s?[0-9]{1,3}(?![0-9d]))?(?:\s?[x×]\s?10{1,2})?"
    r"|[0-9]{1,2},[0-9]{3}|[0-9]{1,4}(?:(?:\s?-\s?|\sto\s)[0-9]{1,4})?)(?![0-9d])"
)
IN_WORDS = (
    rf"(?:half a |an? )?(?:(?:{_A_WORD})\b(?:(?: and |[- ])(?:{_A_WORD}|score)\b){{0,5}}|(?:pair|score) of)"
)
A_COUNT = f"{AMOUNT}|{IN_WORDS}"


def as_dice(amount: str) -> str:
    """Rewrite a count such as `a dozen` or `2-8` as a number or dice that the dice reader takes."""
    if re.match(r"[a-z]{2}|a ", amount):
        return str(_from_words(amount))
    if span := re.fullmatch(r"([0-9]+)\s?(?:-|to)\s?([0-9]+)", amount):
        low, high = sorted(map(int, span.groups()))
        return dice_for_range(low, high) if low < high else str(low)
    return "".join(amount.replace(",", "").split())


def counted(name: str, count: int | None) -> str:
    """Write a name with its number: `5 goblins`, or `Goblin ×5` if the name is singular."""
    is_plural = name.endswith(("s", "men", "folk"))
    if count is None or (count == 1 and not is_plural):
        return name
    return f"{count:,} {name}" if is_plural and count > 1 and not name[0].isdigit() else f"{name} ×{count:,}"


def _from_words(words: str) -> int:
    groups = ones = 0
    for word in re.split("[- ]", words):
        if word in _GROUPS:
            groups, ones = groups + (ones or 1) * _GROUPS[word], 0
        ones += _VALUE_OF_WORD.get(word, 0)
    return (groups + ones) // (2 if words.startswith("half") else 1)
