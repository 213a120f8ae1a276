"""Rows of cells as a file gives them, before anything is known of their columns."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from config.spans import Span, read_span
from config.yaml_nodes import YamlNode
from rules.dice.spelling import fold
from rules.errors import Refusal

_KEY = r"(?:[<>≤≥]=?\s*)?\d+(?:\s*(?:-+|to)\s*\d+)?(?:\+|\s+or\s+(?:less|more|lower|higher))?"
_MARKED_KEY = re.compile(rf"({_KEY})(?:[.):]\s+|[.):](?=[^\W\d])|\s+-\s+|\s*\t\s*)")
_BARE_KEY = re.compile(rf"({_KEY})\s+")
# A number with a letter typed for one of its digits.
MISTYPED_KEY = re.compile(r"(?=\S*[\d.):]|[lO]\b)[\dlIoO]+(?:[-–][\dlIoO]+)?(?:[.):]|\s|$)|[^\W\daAiI]\s")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def fault(self, message: str) -> Refusal:
        return YamlNode("", self.line).fault(message)


class Title(NamedTuple):
    """A line above a table, which may give its dice."""

    line: int
    text: str
    is_heading: bool = False


@dataclass(eq=False)
class Grid:
    rows: list[Row]
    titles: list[Title] = field(default_factory=list)
    name: str = ""
    is_csv: bool = False  # it came from a CSV file, so its titles are still among its rows


def is_roll(cell: str) -> bool:
    """Tell whether a cell holds a roll, such as `4` or `2-5`.

    A range that a spreadsheet made into a date counts, so that it gets its own refusal later.
    """
    try:
        return read_span(cell, YamlNode("")) is not None
    except Refusal:
        return True


def span_of(cell: str) -> Span | None:
    try:
        return read_span(cell, YamlNode(""))
    except Refusal:
        return None


def split_key(text: str, *, bare: bool = True) -> list[str] | None:
    """Split `1-2. Rats` into its roll and its result. If `bare`, a space is enough between them."""
    folded = fold(text)
    found = _MARKED_KEY.match(folded) or (_BARE_KEY.match(folded) if bare else None)
    return [text[: found.end(1)], text[found.end() :]] if found else None


def with_keys_split(rows: list[Row]) -> list[Row]:
    """Split one column into rolls and results, if most of its rows begin with a roll.

    A number with only a space after it, as in `2-8 bandits`, counts only if the numbers run on from row to
    row.
    """
    texts = ["".join(row.cells) for row in rows]
    marked = sum(bool(split_key(text, bare=False)) for text in texts)
    keys = [span for text in texts if (cells := split_key(text)) and (span := span_of(cells[0]))]
    in_a_row = sum(low.high + 1 == high.low for low, high in pairwise(keys))
    if max(marked, in_a_row and in_a_row + 1) * 2 <= len(rows):
        return rows
    return [Row(row.line, split_key(text) or [text]) for row, text in zip(rows, texts, strict=True)]
