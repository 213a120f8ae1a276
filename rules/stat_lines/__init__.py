"""Reading a creature as its book prints it. `read_stat_line` serves commands and tables alike."""

from rules.stat_lines.counts import counted
from rules.stat_lines.finding import could_be_a_name, find_stat_lines
from rules.stat_lines.names import has_a_note
from rules.stat_lines.reading import (
    MAX_COUNT,
    MAX_STAT_LINE_LENGTH,
    StatLine,
    begins_with_a_stat,
    holds_stat_line,
    is_counted_name,
    name_and_number,
    read_stat_line,
    readable_stat_line,
)
from rules.stat_lines.saves import printed_target

__all__ = [
    "MAX_COUNT",
    "MAX_STAT_LINE_LENGTH",
    "StatLine",
    "begins_with_a_stat",
    "could_be_a_name",
    "counted",
    "find_stat_lines",
    "has_a_note",
    "holds_stat_line",
    "is_counted_name",
    "name_and_number",
    "printed_target",
    "read_stat_line",
    "readable_stat_line",
]
