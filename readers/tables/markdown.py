"""The tables and lists in Markdown or plain text, as grids named for their headings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.tree import SyntaxTreeNode

from config.tables import MAX_NAME_LENGTH
from readers.tables.csv_text import delimiter_of, read_csv
from readers.tables.grid import MISTYPED_KEY, Grid, Row, Title, span_of, split_key, with_keys_split
from readers.tables.headers import without_dice

# HTML is off so that `<roll name>` stays text, and indented code so that an indented table is still one.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable("code")
# What a reader of Markdown never sees: front matter, comments, and the marks of an anchor and a callout.
_HIDDEN = re.compile(
    r"\A---\n(?:[\w-]+:.*\n)(?:.*\n)*?---$|<!--[\s\S]*?-->|\{#[\w-]+\}$|(?<=> )\[!\w+\][-+]?", re.MULTILINE
)
_TIMES = re.compile(r"(?<=[\d)])\*(?=\d)")  # a `*` that multiplies; two of these would make italics
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]|\n]*)\]\]")


@dataclass
class _Section:
    """What was found under one heading."""

    headings: list[str]  # the headings that it is under, from the outermost to its own
    title: list[Title]  # its own heading, if it has one
    tables: list[Grid] = field(default_factory=list)
    lists: list[Grid] = field(default_factory=list)  # the lists that have no rolls
    loose: list[Row] = field(default_factory=list)  # the lines since the last table or list
    lines: list[Row] = field(default_factory=list)  # every line of its paragraphs and numbered lists
    doubtful: list[Grid] = field(default_factory=list)  # tables that only a space after a number suggests


def read_markdown(text: str, *, lines_are_a_list: bool) -> tuple[list[Grid], list[Grid]]:
    """Find the grids in some text, and the lists that were taken for notes because a table is beside them.

    With `lines_are_a_list`, text that has no table and no list is read as a list of its lines.
    """
    text = _HIDDEN.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = re.sub(r"(?m)^( *)[•●▪◦–—]\s+", r"\1- ", _as_commonmark(text))
    sections = _MarkdownReader(text).sections()
    if lines_are_a_list and not any(section.tables or section.lists for section in sections):
        for section in sections:
            section.lists += [Grid(section.lines)] if section.lines else []
    found = [(section, grid) for section in sections for grid in section.tables or section.lists]
    for section, grid in found:
        _name_grid(section, grid)
    counts = Counter(grid.name.casefold() for _, grid in found)
    for section, grid in found:
        if counts[grid.name.casefold()] > 1 and section.headings[1:] and grid.name == section.headings[-1]:
            grid.name = f"{section.headings[-2]}: {grid.name}"
    return [grid for _, grid in found], [
        grid for section in sections if section.tables for grid in section.lists
    ]


def inline_text(markdown: str) -> str:
    """Strip the Markdown formatting from one line."""
    has_marks = re.search(r"[*_\[\\<&`]", markdown)
    return (
        _text(SyntaxTreeNode(_PARSER.parseInline(_as_commonmark(markdown))))
        if has_marks
        else " ".join(markdown.split())
    )


def _as_commonmark(text: str) -> str:
    return _WIKI_LINK.sub(r"\1", _TIMES.sub("×", re.sub(r"(?i)<br\s*/?>", " ", text)))


def _name_grid(section: _Section, grid: Grid) -> None:
    """Name a grid for its heading if it is alone there, and otherwise for a short line just above it."""
    label = next(filter(None, (without_dice(title.text) for title in grid.titles)), "")
    heading = section.headings[-1] if section.headings else ""
    grid.name = (heading or label) if len(section.tables or section.lists) == 1 else (label or heading)
    grid.titles[:0] = section.title


class _MarkdownReader:
    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._tree = SyntaxTreeNode(_PARSER.parse(text))
        self._headings: dict[str, str] = {}  # by tag, such as h2
        self._sections = [_Section([], [])]

    def sections(self) -> list[_Section]:
        self._read(self._tree.children)
        for section in self._sections:
            section.tables = [grid for grid in section.tables if _is_a_table(grid, grid in section.doubtful)]
        return self._sections

    def _read(self, blocks: Sequence[SyntaxTreeNode]) -> None:
        for block in blocks:
            line, stop = block.map or (0, 0)
            if block.type == "heading" and not split_key(self._lines[line]):  # else it is a row above `---`
                self._begin_section(block, line + 1)
            elif block.type == "table":
                rows = (row for part in block.children for row in part.children)
                # Markdown takes a footnote just under a table for one of its rows.
                self._add_table([self._cells(row) for row in rows if self._is_in_table(row)])
            elif block.type == "bullet_list":
                self._add_list([Row(_line_number(item), [_text(item)]) for item in block.children])
            elif block.type == "ordered_list":
                self._add_lines(list(self._numbered_rows(block)))
            elif block.type == "blockquote":
                self._read(block.children)
            elif block.type == "fence":
                self._add_text(block.content, line + 2)
            elif block.type in ("paragraph", "heading"):
                self._add_text("\n".join(self._lines[line:stop]), line + 1, _lines_of(block))

    def _begin_section(self, heading: SyntaxTreeNode, line: int) -> None:
        text = _text(heading)
        self._headings = {tag: name for tag, name in self._headings.items() if tag < heading.tag}
        self._headings[heading.tag] = without_dice(text)
        self._sections.append(
            _Section(list(filter(None, self._headings.values())), [Title(line, text, is_heading=True)])
        )

    def _is_in_table(self, row: SyntaxTreeNode) -> bool:
        line = self._lines[_line_number(row) - 1]
        return "|" in line or _is_row(Row(0, [line.lstrip("> ")]))

    def _cells(self, node: SyntaxTreeNode) -> Row:
        """Read a table row's cells, refusing a row with more of them than the header.

        Markdown silently drops the extra cells, so they are counted in the source line.
        """
        row = Row(_line_number(node), [_text(cell) for cell in node.children])
        typed = escapedSplit(self._lines[row.line - 1].lstrip("> \t").removeprefix("|"))
        if any(cell.strip() for cell in typed[len(row.cells) :]):
            raise row.fault(
                "this row has more cells than the header. Add a column, or write a `|` in text as `\\|`."
            )
        return row

    def _numbered_rows(self, block: SyntaxTreeNode) -> Iterator[Row]:
        """Yield the rows of a numbered list, each beginning with its number.

        Markdown takes a line such as `2-3. Bats` for more of the item above, so it is split off here.
        """
        all_alike = len({item.info for item in block.children}) == 1
        for place, item in enumerate(block.children):
            first, *more = _lines_of(item) or [Row(_line_number(item), [""])]
            rows = [
                Row(first.line, [f"{int(item.info) + place if all_alike else item.info}. {first.cells[0]}"])
            ]
            indent = _indent(self._lines[first.line - 1])
            for row in more:
                if _indent(self._lines[row.line - 1]) > indent:
                    rows[-1].cells[0] += f" {row.cells[0]}"
                else:
                    rows.append(row)
            yield from rows

    def _add_text(self, source: str, line: int, lines: list[Row] | None = None) -> None:
        """Add a paragraph or a code block: as CSV if half of its lines look so, or else line by line."""
        source_lines = source.split("\n")
        if sum(delimiter_of(each) is not None for each in source_lines) * 2 >= len(
            source.strip().split("\n")
        ):
            rows = read_csv(source, line)
            if delimiter_of(source) == "|":  # a Markdown table, without its line of dashes
                rows = [Row(row.line, list(map(inline_text, row.cells))) for row in rows]
            while rows and len(rows[0].cells) == 1:
                self._sections[-1].loose.append(rows.pop(0))
            self._add_table(rows)
        else:
            self._add_lines(
                lines or [Row(n, [each.strip()]) for n, each in enumerate(source_lines, line) if each.strip()]
            )

    def _add_lines(self, lines: list[Row]) -> None:
        """Gather the lines that begin with a roll into tables.

        Any other line either finishes the row above it, or stands above a new table.
        """
        runs = [(is_row, list(run)) for is_row, run in groupby(lines, _is_row)]
        section, known = self._sections[-1], len(self._sections[-1].tables)
        section.lines += lines
        rows: list[Row] = []
        for place, (is_row, run) in enumerate(runs):
            if is_row:
                rows += map(_split_off_roll, run)
            elif rows and (
                place + 1 == len(runs) or _continues_table(rows, _split_off_roll(runs[place + 1][1][0]))
            ):
                rows[-1].cells[-1] += "".join(f" {row.cells[0]}" for row in run)
            else:
                self._add_table(rows)
                rows = []
                section.loose += run
        self._add_table(rows)
        if not any(split_key(row.cells[0], bare=False) for row in lines):
            section.doubtful += section.tables[known:]

    def _add_list(self, items: list[Row]) -> None:
        if (rows := with_keys_split(items)) is items:
            self._sections[-1].lists.append(Grid(items, self._take_titles()))
        else:
            self._add_table(rows)

    def _add_table(self, rows: list[Row]) -> None:
        """Add rows as a new table, or to the last one if their rolls go on from it.

        So a blank line or a page break does not end a table.
        """
        tables = self._sections[-1].tables
        if rows and tables and _continues_table(tables[-1].rows, rows[0]) and not self._sections[-1].loose:
            tables[-1].rows += rows
        elif rows:
            tables.append(Grid(rows, self._take_titles()))

    def _take_titles(self) -> list[Title]:
        """Take the short lines just above a grid, which may give its name and dice. Skip sentences."""
        section = self._sections[-1]
        loose, section.loose = section.loose, []
        titles = (Title(line, cells[0]) for line, cells in loose[-2:])
        return [each for each in titles if len(each.text) <= MAX_NAME_LENGTH and not each.text.endswith(".")]


def _is_row(row: Row) -> bool:
    return bool(split_key(row.cells[0]) or MISTYPED_KEY.match(row.cells[0]))


def _split_off_roll(row: Row) -> Row:
    return Row(row.line, split_key(row.cells[0]) or row.cells[0].split(maxsplit=1))


def _is_a_table(grid: Grid, is_doubtful: bool) -> bool:
    """Tell whether a grid is really a table, and not sentences that begin with counts like `2-8 bandits`."""
    spans = [span for row in grid.rows if (span := span_of(row.cells[0]))]
    if len(grid.rows) == 1:
        return not is_doubtful and bool(spans) and spans[0].low == 1 < spans[0].high
    if not is_doubtful or any(low.high + 1 == high.low for low, high in pairwise(spans)):
        return True
    return bool(spans) and spans[0].low == 1 and all(low.high < high.low for low, high in pairwise(spans))


def _continues_table(rows: list[Row], following: Row) -> bool:
    """Tell whether `following` is a further row of the same table."""
    last, first = span_of(rows[-1].cells[0]), span_of(following.cells[0])
    if last is None or first is None:
        return len(rows) == 1 and first is not None  # a header, or a mistyped first row
    return first.low > last.low


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip("> \t"))


def _line_number(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 0


def _text(node: SyntaxTreeNode) -> str:
    return " ".join(" ".join(row.cells[0] for row in _lines_of(node)).split())


def _lines_of(node: SyntaxTreeNode) -> list[Row]:
    """Return a node's lines without formatting. Backticks stay, since dice between them are not rolled."""
    rows: list[Row] = []
    for each in node.walk():
        if each.type == "inline":
            rows.append(Row(_line_number(each), [""]))
        elif each.type in ("softbreak", "hardbreak"):
            rows.append(Row(rows[-1].line + 1, [""]))
        elif each.type in ("text", "code_inline"):
            rows[-1].cells[0] += each.content if each.type == "text" else f"`{each.content}`"
    return rows
