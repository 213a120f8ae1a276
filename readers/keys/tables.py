"""A key's tables. Each goes through the reader and the checks that `/rules import` uses."""

import re
from collections.abc import Callable, Iterator
from itertools import count, groupby, pairwise

from config.defaults import shipped
from config.sections import MAX_TABLES
from config.tables import MAX_NAME_LENGTH, MAX_ROWS, MAX_TEXT_LENGTH, read_table
from readers.keys.model import Doubt, Key
from readers.keys.outline import WANDERING, NumberedList
from readers.keys.text import KeyLine
from readers.tables.columns import tables_of
from readers.tables.grid import Grid, Row, Title, split_key
from readers.tables.headers import dice_in_header, without_dice
from readers.tables.markdown import read_markdown
from rules.errors import Refusal
from rules.stat_lines import begins_with_a_stat, holds_stat_line

_LINES_IN_THE_LAST_ROW = 5


class TableReader:
    def __init__(self, key: Key, lines: list[KeyLine], lists: list[NumberedList]) -> None:
        self._key = key
        self._lines = lines
        self._lists = {each.rows[0].line: each for each in lists}
        self._tried = 0
        self.taken: set[int] = set()  # the lines of the tables, whose stat lines are not a room's

    def read(self, places: range, heading: str) -> list[str]:
        """Add the tables in these lines to the key, and return their ids.

        `heading` names any that has no name of its own.
        """
        ids = []
        for place in places:
            if found := self._lists.get(place):
                ids += self._from_list(found, places, heading)
        for is_table, run in groupby(places, lambda place: self._lines[place].text.count("|") > 0):
            if is_table and len(rows := list(run)) > 2:
                ids += self._from_columns(rows, places, heading)
        return ids

    def of_stat_lines(self, stat_lines: list[str], line: int) -> list[str]:
        """Add a wandering table that is made of these stat lines, with the same chance for each."""
        rows = [Row(line + 1, [str(n), text[:MAX_TEXT_LENGTH]]) for n, text in enumerate(stat_lines, 1)]
        return self._add(line, lambda: Grid(rows, name="Wandering monsters"), is_wandering=True)

    def _from_list(self, found: NumberedList, places: range, heading: str) -> list[str]:
        lines, starts = self._lines, [row.line for row in found.rows]
        end = starts[-1] + 1
        while end in places and end - starts[-1] < _LINES_IN_THE_LAST_ROW and _continues_last_row(lines, end):
            end += 1
        titles = [Title(place + 1, lines[place].text, bool(lines[place].heading)) for place in found.above]
        is_wandering = any(WANDERING.search(each) for each in (heading, *(title.text for title in titles)))
        if not (is_wandering or any(dice_in_header(title.text) for title in titles)):
            return []
        self.taken.update(range(starts[0], end))
        texts = (
            (start, " ".join(filter(None, (line.text for line in lines[start:stop]))))
            for start, stop in pairwise([*starts, end])
        )
        rows = [Row(start + 1, split_key(text) or [text]) for start, text in texts]
        grid = Grid(rows, titles, self._name(starts[0], places, heading))
        return self._add(starts[0], lambda: grid, is_wandering=is_wandering)

    def _from_columns(self, rows: list[int], places: range, heading: str) -> list[str]:
        lines, first = self._lines, rows[0]
        above = [place for place in places[: first - places.start][-4:] if lines[place].text][-2:]
        name = self._name(first, places, heading)
        is_wandering = bool(WANDERING.search(f"{heading} {name}"))
        roll = lines[first].text.strip("| ").partition("|")[0]
        is_under_dice = any(dice_in_header(lines[place].text) for place in above)
        if not (
            dice_in_header(roll)
            or ((is_wandering or is_under_dice) and split_key(_first_cell(lines[rows[2]])))
        ):
            return []
        self.taken.update(rows)

        def grid() -> Grid:
            # Blank lines keep the line numbers of any refusal right.
            text = "\n" * first + "\n".join(lines[place].raw.lstrip("> ") for place in rows[: MAX_ROWS + 3])
            found, _ = read_markdown(text, lines_are_a_list=False)
            if not found:
                raise Refusal("I can't tell its rows apart.")
            titles = [Title(place + 1, lines[place].text, is_heading=True) for place in above]
            return Grid(found[0].rows, titles, name)

        return self._add(first, grid, is_wandering=is_wandering)

    def _name(self, first: int, places: range, heading: str) -> str:
        """Name a table for a heading or a short line just above it, or else for its section's `heading`."""
        above = [line for line in self._lines[max(places.start + 1, first - 6) : first] if line.text]
        for line in reversed(above):
            text = without_dice(line.text)
            is_a_title = len(text) <= MAX_NAME_LENGTH and text[-1:].isalpha() and text[0].isupper()
            is_a_header = re.match(r"(?i)\d*d\d|roll\b|die\b", line.text)
            if line.heading or (
                line is above[-1] and is_a_title and not (is_a_header or re.search("[.:]", text))
            ):
                return text or heading
        return re.split(r"[.(]|: [A-Z]?[a-z]+ [a-z]", without_dice(heading))[0].strip() or "Table"

    def _add(self, line: int, grid: Callable[[], Grid], *, is_wandering: bool) -> list[str]:
        """Check a grid and add its tables to the key, returning their ids. A refusal becomes a doubt."""
        key = self._key
        self._tried += 1
        try:
            if self._tried > MAX_TABLES:
                raise Refusal(f"A key may have {MAX_TABLES} tables at most.")
            trees = tables_of([grid()], (), named=True).trees
            for id_, tree in trees.items():
                read_table(id_, tree, shipped().numbers, reaction=False)
            if len(key.tables) + len(trees) > MAX_TABLES:
                raise Refusal(f"A key may have {MAX_TABLES} tables at most.")
        except Refusal as refusal:
            key.doubts.append(Doubt(line, f"This table is kept as notes, and can't be rolled. {refusal}"))
            return []
        ids = []
        for stem, tree in trees.items():
            numbered = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
            ids.append(id_ := next(each for each in numbered if each not in key.tables))
            key.tables[id_] = tree.plain()
        key.wandering += ids if is_wandering else []
        return ids


def stat_rows(lines: list[KeyLine]) -> Iterator[str]:
    """Yield each line's text, rewriting the rows of a table with columns such as AC and HD as stat lines."""
    headers: list[str] = []
    for line in lines:
        cells = [cell.strip() for cell in line.text.strip("| ").split("|")]
        if len(cells) < 2:
            headers = []
            yield line.text
        elif not headers and sum(begins_with_a_stat(f"{cell} 1") for cell in cells) > 1:
            headers = cells
            yield ""
        elif headers:
            pairs = [f"{header} {cell}" for header, cell in zip(headers, cells, strict=False)]
            named = not begins_with_a_stat(pairs[0])
            row = f"{cells[0]}: {', '.join(pairs[1:])}" if named else ", ".join(pairs)
            yield row if holds_stat_line(row) else ""
        else:
            yield " ".join(cells)


def _first_cell(line: KeyLine) -> str:
    return line.text.strip("| ").partition("|")[0].strip() + ". "


def _continues_last_row(lines: list[KeyLine], place: int) -> bool:
    """Tell whether this line continues a list's last row."""
    line, above = lines[place], lines[place - 1]
    if line.is_furniture or not line.text or line.heading:
        return line.is_furniture
    is_indented = line.raw[0].isspace()
    is_cut = above.text.endswith((",", ";", ":")) or (above.is_unfinished and not line.text[0].isupper())
    return (
        is_indented
        or is_cut
        or begins_with_a_stat(line.text)
        or bool(re.match(r"[\w' ]{1,12}, \w+ \w+,", line.text))
    )
