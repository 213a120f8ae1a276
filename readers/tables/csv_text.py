"""A spreadsheet's CSV, or cells pasted from one, as a grid."""

import csv
import io
import re

from readers.tables.grid import Row
from rules.errors import Refusal

# What follows the roll at the start of a row is the delimiter, whatever the row's text holds.
_AFTER_A_ROLL = re.compile(
    r"""^[,;\t| ]*
    (?: "[^"\n]*\d[^"\n]*"
      | [<>=≤≥'+-]*\ ?\d[^,;\t|\na-z]*(?:(?:to|or|and)\ [\w ]{1,8}|[a-z]{3}\b[-/\d]*)? )
    ([,;\t|])(?!000\b)""",
    re.MULTILINE | re.IGNORECASE | re.VERBOSE,
)
_COMMENT = re.compile(r"#(?![A-Z]+[!?/]|\d|$)|sep=$")  # a comment row, but not an error such as #REF!


def delimiter_of(text: str) -> str | None:
    """Find the delimiter that most often follows a roll at the start of a line, or None if none does."""
    found = _AFTER_A_ROLL.findall(text)
    return max(sorted(set(found)), key=found.count) if found else None


def read_csv(text: str, first_line: int = 1) -> list[Row]:
    """Read CSV into rows, leaving out empty ones and comments."""
    delimiter = delimiter_of(text) or max(
        ",;\t", key=lambda each: sum(each in line for line in text.split("\n"))
    )
    if delimiter == "|":
        text = re.sub(r"(?m)^ *\||\| *$|^[-|: ]+$", "", text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, line = [], first_line
    try:
        for row in reader:
            rows.append(Row(line, [" ".join(cell.replace("\0", " ").split()) for cell in row]))
            line = reader.line_num + first_line
    except csv.Error as error:
        cure = "A cell that opens with a double quote must end with one; double any inside it."
        raise Refusal(f"Line {line}: this is not CSV ({error}). {cure}") from None
    return [row for row in rows if any(row.cells) and not _COMMENT.match(next(filter(None, row.cells)))]
