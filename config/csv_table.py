"""A spreadsheet's two-column CSV, as the tree of one plain table."""

import csv
import io
import re
from contextlib import suppress

from config.spans import Span, read_span, read_spans
from config.yaml_nodes import YamlNode
from rules.dice import parse_table_dice
from rules.dice.spelling import fold
from rules.errors import Refusal, quoted

# What follows the roll at the start of a row is the delimiter, whatever the row's text holds.
_DELIMITER = re.compile(r'^[,;\t]*(?:"[^"\n]*\d[^"\n]*"|[ <>=≤≥\'+-]*\d[^,;\t|\n]*)([,;\t|])', re.MULTILINE)
_NUMBERED = re.compile(r"(?<=\d)[.):]\s+")
_HEADER_DICE = re.compile(r"(?<![a-z0-9])\d*d(?:\d+|%)(?:\s*\+\s*\d*d?\d+)*")


def read_csv_table(text: str) -> YamlNode:
    rows = _rows(text)
    if not any(_is_row(cells, line) for line, cells in rows):  # the roll may be in the second column
        rows = [(line, cells[::-1]) for line, cells in rows]
    start = next((n for n, (line, cells) in enumerate(rows) if _is_row(cells, line)), None)
    if start is None:
        raise Refusal(
            "I found no rows. A table is two columns: the roll, such as `1-2`, and then its result."
        )
    keyed = []
    for line, cells in rows[start:]:
        row = YamlNode(cells[1] if len(cells) > 1 else "", line)
        if len(cells) > 2:
            cure = "A table has two columns; if this is one text, put it in double quotes."
            raise row.fault(f"there is a third column, {quoted(cells[2])}. {cure}")
        keyed.append((cells[0], row))
    spans = read_spans(keyed)  # before equal keys can hide each other
    table = {"rows": YamlNode(dict(keyed), rows[start][0])}
    if dice := _stated_dice(rows[:start], spans):
        table["dice"] = dice
    return YamlNode(table, rows[start][0])


def _stated_dice(above: list[tuple[int, list[str]]], spans: list[Span]) -> YamlNode | None:
    """The dice in the first column's header, or those in a title if they fit the rows exactly."""
    headers = [(line, cells) for line, cells in above if len(cells) > 1]
    for line, cells in reversed(above):
        found = _HEADER_DICE.search(fold(cells[0]))
        if not found and headers[1:] and line == headers[-1][0] and spans[0].low > 1:
            raise YamlNode("", line).fault(f"{quoted(cells[0])} is no roll. Write one such as `1` or `1-2`.")
        with suppress(Refusal):
            dice = parse_table_dice(found[0]) if found else None
            if dice and (
                headers[-1:] == [(line, cells)] or (dice.low, dice.high) == (spans[0].low, spans[-1].high)
            ):
                return YamlNode(dice.text, line)
    return None


def _is_row(cells: list[str], line: int) -> bool:
    return read_span(cells[0], YamlNode("", line)) is not None


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """Each row that has something in it, with its line and without its empty cells."""
    text = io.StringIO(text, newline=None).read()
    delimiters = _DELIMITER.findall(text) or [","]
    delimiter = max(set(delimiters), key=delimiters.count)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for row in reader:
            rows.append((line, [cell.strip() for cell in row if cell.strip()]))
            line = reader.line_num + 1
    except csv.Error as error:
        cure = "A cell that opens with a double quote must end with one; double any inside it."
        raise Refusal(f"Line {line}: this is not CSV ({error}). {cure}") from None
    if all(len(cells) < 2 for _, cells in rows):  # a numbered list, pasted into one column
        rows = [(line, _NUMBERED.split(cells[0], maxsplit=1)) for line, cells in rows if cells]
    return [(line, cells) for line, cells in rows if cells and not cells[0].startswith("#")]
