"""The many ways that books and phones spell the same dice."""

import re
import string
from itertools import product

from rules.errors import Refusal

_VARIANTS = {
    "-": "‐‑‒–—―−﹣➖",
    "+": "➕﹢",
    "×": "✕✖⨯⨉·⋅•",
    "*": "∗⁎",
    "x": "хХ",
    "/": "⁄∕",
    "|": "¦",
    "÷": "➗",
    "≥": "⩾≧",
    "≤": "⩽≦",
    "'": "‘’′",
    '"': "“”„″«»",
    "\u202f": "\u00a0\u2007\u2009",
    " ": "\u200d\ufe0f",  # parts of an emoji: folded, not removed, so that a label keeps them
}
# Each character maps to exactly one, so that a position in folded text is the same in the typed text.
_FOLD = {
    **{code + 0xFEE0: chr(code).lower() for code in range(0x21, 0x7F)},
    **{ord(letter): letter.lower() for letter in string.ascii_uppercase},
    **{ord(variant): plain for plain, variants in _VARIANTS.items() for variant in variants},
}
INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_COMMAND = re.compile(r"\A(?:(?:[/!.]r(?:oll)?|roll)\s+(?:dice:\s*)?|🎲\s*)", re.IGNORECASE)
_WRAPPED = re.compile(r'\[\[(.+)\]\]|["“]([^"“”]+)["”]')
NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
A_NUMBER = rf"(?:\d+|{'|'.join(NUMBER_WORDS)})\b"
REPEATS = rf"(?:\b(?:twice|thrice)|(?:\b[x×]\s*|×\s*|\b){A_NUMBER}\s*(?:times|attacks|rolls))\b"
BOOK_DICE = (6, 4, 8, 10, 12, 20, 100, 3, 2)
# Other languages' letters for a die: German, Polish and Czech, Swedish, Finnish, Turkish, Russian and Hebrew.
DIE_LETTERS = "wktnzкКдДק"
DICE = rf"(?:(?<![^\W_x])(?:\d*d(?:\d|%|f\b|\{{)|\d+[{DIE_LETTERS}]\d)|\b\d+\s+d\s+\d)"
_OTHER_DIE = re.compile(rf"(?<![^\Wx])(?<![%}}!])(\d*)([{DIE_LETTERS}])(?=[\d%])")
_FIRST_LETTER = re.compile(r"[^a-wyz]*([a-z])")


class Misread(Refusal):
    """A fault at one place in an expression, with whole expressions that might have been meant."""

    def __init__(self, reason: str, at: int, *offers: str) -> None:
        super().__init__(reason)
        self.at = at
        self.offers = offers


class Misspelt(Misread):
    """A fault in the text from `at` to `end`; each offer replaces just that."""

    def __init__(self, reason: str, at: int, end: int, *offers: str) -> None:
        super().__init__(reason, at, *offers)
        self.end = end


def tidy(text: str) -> str:
    """Strip what came along in a paste: invisible marks, quotes, and another bot's prefix or brackets."""
    text = INVISIBLE.sub("", text).strip().strip("`")
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[1] or wrapped[2]
    return _COMMAND.sub("", text).strip()


def fold(text: str) -> str:
    """Lower-case A to Z and replace typographic signs with plain ones, keeping every position the same."""
    return text.lower() if text.isascii() else text.translate(_FOLD)


def fold_dice(text: str) -> str:
    """Fold text, and write `d` for another language's letter for a die, as in `2W6`.

    A Latin letter could also be an option, as in `4d6k3`, so it counts only if it is the text's first letter.
    """

    return _OTHER_DIE.sub(_with_d, fold(text))


def _with_d(die: re.Match[str]) -> str:
    first = _FIRST_LETTER.match(die.string)
    is_a_die = not die[2].isascii() or (first and first[1] == die[2])
    return f"{die[1]}d" if is_a_die else die[0]


def whole(text: str) -> int:
    """Read the whole number in some text: a word, or digits however their thousands are grouped."""
    if text.isdigit():
        return int(text)
    if digits := re.sub(r"\D", "", text):
        return int(digits)
    words = text.lower().replace("twice", "two").replace("thrice", "three")
    return next(number for number, word in enumerate(NUMBER_WORDS, 1) if word in words)


def dice_for_range(low: int, high: int) -> str:
    """Work out the dice that an old book means by a range, such as 2d4 for 2-8."""
    for scale, sides in product((1, 10, 100, 1000), BOOK_DICE):
        if low and low % scale == 0 and high == low * sides and low // scale < 10:
            return f"{low // scale}d{sides}" + (f"x{scale}" if scale > 1 else "")
    for count, sides in product((1, 2, 3, 4), BOOK_DICE):
        if count * (sides - 1) == high - low:
            return f"{count}d{sides}" + (f"{low - count:+}" if low != count else "")
    return f"1d{high - low + 1}" + (f"{low - 1:+}" if low != 1 else "")
