"""A spreadsheet's two-column CSV, as the tree of one plain table."""

import csv
import io
import re
from contextlib import suppress

from config.located import Located
from config.spans import read_span, read_spans
from rules.dice import parse_table_dice
from rules.dice.spelling import fold
from rules.errors import Refusal, quoted

# What follows the roll at the start of a row is the delimiter, whatever the row's text holds.
_DELIMITER = re.compile(r'^[,;\t]*(?:"[^"\n]*\d[^"\n]*"|[ <>=≤≥\'+-]*\d[^,;\t|\n]*)([,;\t|])', re.MULTILINE)
_HEADER_DICE = re.compile(r"(?<![a-z0-9])\d*d(?:\d+|%)(?:\s*\+\s*\d*d?\d+)*")


def read_sheet(text: str) -> Located:
    rows = _rows(text)
    start = next((n for n, (line, cells) in enumerate(rows) if _is_row(cells, line)), None)
    if start is None:
        raise Refusal(
            "I found no rows. A table is two columns: the roll, such as `1-2`, and then its result."
        )
    keyed = []
    for line, cells in rows[start:]:
        row = Located(cells[1] if len(cells) > 1 else "", line)
        if len(cells) > 2:
            cure = "A table has two columns; if this is one text, put it in double quotes."
            raise row.fault(f"there is a third column, {quoted(cells[2])}. {cure}")
        keyed.append((cells[0], row))
    read_spans(keyed)  # before equal keys can hide each other
    table = {"rows": Located(dict(keyed), rows[start][0])}
    for line, cells in reversed(rows[:start]):
        if found := _HEADER_DICE.search(fold(cells[0])):
            with suppress(Refusal):
                table.setdefault("dice", Located(parse_table_dice(found[0]).text, line))
    return Located(table, rows[start][0])


def _is_row(cells: list[str], line: int) -> bool:
    return read_span(cells[0], Located("", line)) is not None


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
    return [(line, cells) for line, cells in rows if cells and not cells[0].startswith("#")]
