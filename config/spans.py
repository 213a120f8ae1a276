"""The totals that a band covers, as books print them: `4`, `01-05`, `96–00`, `12+`, `2 or less`."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from config.yaml_nodes import YamlNode
from rules.dice.spelling import fold
from rules.errors import quoted

OPEN = 10**13  # stands for the open end of a span such as `12+`
_N = r"([-+]?\d{1,12})"
_RANGE = re.compile(rf"{_N}(?:(?:-+|to|\.\.|…|,){_N})?")
_UPWARD = re.compile(rf"{_N}(?:(?:-\d+)?\+|(?:or|and)(?:more|higher|above|over|up))|(?:>=|≥){_N}")
_DOWNWARD = re.compile(rf"{_N}(?:-|(?:or|and)(?:less|lower|below|under|fewer))|(?:<=|≤|upto){_N}")
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
_DATE = re.compile(rf"\d+[-/.]?{_MONTH}\.?(?:[-/]\d+)?|{_MONTH}[-/]\d+|\d+[-/.]\d+[-/.]\d+.*|\d+/\d+")


class Span(NamedTuple):
    low: int
    high: int
    key: str  # the span as it was typed
    row: YamlNode


def read_span(key: str, row: YamlNode) -> Span | None:
    """Read a row's key as a span of totals, or return None if it is not one. A date is refused."""
    plain = "".join(fold(key).split()).lstrip("'").removesuffix(".0").rstrip(".%")
    if found := _UPWARD.fullmatch(plain):
        return Span(int(found[1] or found[2]), OPEN, key, row)
    if found := _DOWNWARD.fullmatch(plain):
        return Span(-OPEN, int(found[1] or found[2]), key, row)
    if found := _RANGE.fullmatch(plain):
        first, last = found[1], found[2] or found[1]
        low, high = int(first), int(last)
        if not high and (low > 0 or (not found[2] and len(last) > 1)):  # 00 on percentile dice, 9-0 on a d10
            high = 10 ** len(last)
            low = low or high
        if "," in plain and high != low + 1:
            return None
        return Span(min(low, high), max(low, high), key, row)
    if _DATE.fullmatch(plain):
        cure = "Format the column as text and type the range again, as in `2-5`."
        raise row.fault(f"{quoted(key)} looks like a range that a spreadsheet turned into a date. {cure}")
    return None


def read_spans(rows: Sequence[tuple[str, YamlNode]]) -> list[Span]:
    """Read every row's span and sort them from the lowest, refusing any that overlap."""
    spans = []
    for key, row in rows:
        if (span := read_span(key, row)) is None:
            raise row.fault(f"{quoted(key)} is no roll. Write one such as `4`, `2-5`, `12+` or `2 or less`.")
        spans.append(span)
    spans.sort(key=lambda span: span[:2])
    for lower, upper in pairwise(spans):
        if upper.low <= lower.high:
            other = f"{quoted(lower.key)} on line {lower.row.line}"
            raise upper.row.fault(f"{quoted(upper.key)} overlaps {other}. Give each roll to one band.")
    return spans


def check_cover(spans: Sequence[Span], dice: str, totals: Sequence[int]) -> None:
    """Refuse spans that leave a total with no band.

    A gap is allowed only where the dice skip it, as a d66 skips 17.
    """
    for lower, upper in pairwise(spans):
        gap = range(lower.high + 1, upper.low)
        skipped = totals[0] < gap.start < totals[-1] and not any(total in gap for total in totals if gap)
        if gap and not skipped:
            between = f"a gap between {quoted(lower.key)} and {quoted(upper.key)}"
            raise upper.row.fault(
                f"there is {between}: no band covers {_range_in_words(gap)}. Widen one, or add a band."
            )
    for end, missed in (
        (spans[0], range(totals[0], spans[0].low)),
        (spans[-1], range(spans[-1].high + 1, totals[-1] + 1)),
    ):
        if missed:
            cure = f"Widen {quoted(end.key)}, add a band, or change the dice."
            raise end.row.fault(
                f"{quoted(dice)} can roll {_range_in_words(missed)}, which no band covers. {cure}"
            )


def _range_in_words(numbers: range) -> str:
    return str(numbers[0]) if len(numbers) == 1 else f"{numbers[0]}-{numbers[-1]}"
