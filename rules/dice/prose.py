"""Dice in running text, as in a table's `2d4 goblins with 1d6 x 10 gp`."""

import re
from collections.abc import Iterator

from rules.dice.reading import parse_amount
from rules.dice.rolling import Expression
from rules.dice.spelling import fold
from rules.errors import Refusal, quoted

_DICE = r"\d*d(?:\d+|%)(?:(?:k[hl]?|d[hl]|ro|mi|ma)\d+)*"
_NUMBER = r"\d{1,3}(?:[,'\u202f]\d{3}|[ .]000)+(?!\d)|\d+(?![.,]?\d)"
# `1d6+1 arrows` is a sum, but `1d6 +1 arrows` are magic ones.
# A slash divides only in halves, thirds and quarters; elsewhere it parts attacks or means "per".
_MORE = rf"(?:[-+]|\s[-+]\s|\s?[x×*÷]\s?)(?:{_DICE}|{_NUMBER})|/[234](?![-\w'\"/]|\s*(?:rounds|turns|levels))"
_SUM = rf"{_DICE}(?:{_MORE})*"
_FOUND = re.compile(rf"`[^`]*`|(?<!\w)(\({_SUM}\)(?:{_MORE})+|{_SUM})", re.ASCII)


def dice_in(text: str) -> Iterator[str | Expression]:
    """The text in pieces, with its dice parsed. Dice between backticks stay as text."""
    end = 0
    for found in _FOUND.finditer(fold(text)):
        if (
            found[1]
            and found[1][0] == "d"
            and (count := re.search(r"(?<![\w.])\d+ $", text[end : found.start()]))
        ):
            loose = count[0] + found[1]
            raise Refusal(
                f"{quoted(loose)} could be one roll or two things. Close the gap, or write `1{found[1]}`."
            )
        yield text[end : found.start()]
        yield parse_amount(found[1]) if found[1] else text[found.start() + 1 : found.end() - 1]
        end = found.end()
    yield text[end:]
