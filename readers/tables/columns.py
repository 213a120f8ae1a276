"""Making tables from grids. Several columns of results are parts of one, or tables that share a die."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from config.sections import MAX_TABLES
from config.spans import read_spans
from config.tables import MAX_NAME_LENGTH, MAX_PARTS
from config.yaml_nodes import YamlNode
from readers.tables.grid import Grid
from readers.tables.headers import stated_dice, without_dice
from readers.tables.layout import Block, blocks_of, is_blank
from rules.errors import Refusal

_DESCRIBES = re.compile(
    r"\b(?:worth|value|cost|price|weight|notes?|description|details?|effects?|no|number|appearing|quantity|amount"
    r"|count|ac|hd|hp|damage|attacks?|morale|move|save|duration|range|chance|type|size|page|xp|true|truth|names?)\b"
)


class ColumnReading(NamedTuple):
    """How a table of several columns was read. The referee may switch it."""

    name: str
    columns: int
    separate: bool


class FoundTables(NamedTuple):
    trees: dict[str, YamlNode]  # each table by its id, in the shape of a house-rules file
    choices: list[ColumnReading]
    without_rolls: list[Grid]


def tables_of(grids: Sequence[Grid], switched: Collection[int], *, named: bool) -> FoundTables:
    """Make tables from grids, guessing whether several columns are parts or separate tables.

    `switched` has the indexes of the guesses to reverse. Unless `named` is set, a table goes by its id and
    gets no name, apart from one that is split from a column.
    """
    found = [(grid, blocks_of(grid)) for grid in grids]
    named_blocks = [
        (_table_name(grid, block, len(blocks)), block) for grid, blocks in found for block in blocks
    ]
    proposed = [_looks_separate(block) for _, block in named_blocks]
    if (
        sum(
            _result_columns(block) if apart else 1
            for (_, block), apart in zip(named_blocks, proposed, strict=True)
        )
        > MAX_TABLES
    ):
        proposed = [False] * len(proposed)
    tables = FoundTables({}, [], [grid for grid, blocks in found if not blocks])
    for (name, block), separate in zip(named_blocks, proposed, strict=True):
        if not name:
            raise block.rows[0].fault("this table has no name. Give it one, or put a heading above it.")
        if _result_columns(block) > 1:
            separate = separate != (len(tables.choices) in switched)
            tables.choices.append(ColumnReading(name, _result_columns(block), separate))
        for title, rows in (
            _columns_as_tables(name, block) if separate else [(name, _columns_as_parts(block))]
        ):
            id_ = _free_id(title, tables.trees)
            tables.trees[id_] = _table_tree(block, rows, _shortened(title) if named or separate else "")
    return tables


def _result_columns(block: Block) -> int:
    return len(block.rows[0].cells) - 1


def _table_name(grid: Grid, block: Block, blocks: int) -> str:
    header = block.header.cells if block.header else []
    column = header[1] if len(header) == 2 else ""
    if blocks == 1 or not header:
        return grid.name or column
    return ": ".join(filter(None, (grid.name, without_dice(header[0]) or column or header[0])))


def _headers(block: Block) -> list[str]:
    """List the headers of a block's result columns, numbering any that is empty or repeated."""
    cells = (
        [_shortened(cell) for cell in block.header.cells[1:]]
        if block.header
        else [""] * _result_columns(block)
    )
    return [
        cell if cell and cells.count(cell) == 1 else f"{cell or 'Column'} {n}"
        for n, cell in enumerate(cells, 1)
    ]


def _looks_separate(block: Block) -> bool:
    """Guess whether a block's columns are separate tables, and not parts of one result.

    Parts are the safer guess, since a roll then shows all of its row.
    """
    if block.header is None or _result_columns(block) < 2:
        return False
    headers = [cell.casefold() for cell in block.header.cells[1:]]
    is_a_series = len({re.sub(r"\d+\w*|[-–+\s]", "", cell) for cell in headers}) == 1
    if is_a_series or _result_columns(block) > MAX_PARTS:
        return True
    columns = [[row.cells[n] for row in block.rows] for n in range(1, _result_columns(block) + 1)]
    if any(map(_DESCRIBES.search, headers)) or any(
        all(cell[:1].isdigit() for cell in cells) for cells in columns
    ):
        return False
    results = [{cell for cell in cells if not is_blank(cell)} for cells in columns]
    share_a_result = len(set().union(*results)) < sum(map(len, results))
    lengths = [sum(map(len, cells)) for cells in columns]
    is_full = not any(is_blank(cell) for cells in columns for cell in cells)
    return share_a_result or (len(columns) > 2 and is_full and max(lengths) <= 2 * min(lengths))


def _columns_as_tables(name: str, block: Block) -> Iterator[tuple[str, list[YamlNode]]]:
    """Yield a title and the results for each column, as a table of its own."""
    for n, header in enumerate(_headers(block), 1):
        title = f"{name[: max(MAX_NAME_LENGTH - len(header) - 2, 20)].rstrip()}: {header}"
        yield title, [YamlNode(row.cells[n] or "–", row.line) for row in block.rows]


def _columns_as_parts(block: Block) -> list[YamlNode]:
    """Make one result of each row, with its columns as parts if they have headers."""
    headers, rows = _headers(block), []
    for line, (_, *cells) in block.rows:
        parts = {
            header: YamlNode(cell, line)
            for header, cell in zip(headers, cells, strict=True)
            if not is_blank(cell)
        }
        if block.header and len(cells) > 1 and parts:
            rows.append(YamlNode({"parts": YamlNode(parts, line)}, line))
        else:
            rows.append(
                YamlNode(
                    "; ".join(str(part.value) for part in parts.values()) or max(cells, default=""), line
                )
            )
    return rows


def _table_tree(block: Block, results: list[YamlNode], name: str) -> YamlNode:
    keyed = [(row.cells[0], result) for row, result in zip(block.rows, results, strict=True)]
    if keyed[1:] and keyed[-1][0] == "0" and keyed[-2][0].endswith("9"):  # a d10 shows 10 as 0
        keyed[-1] = "10", results[-1]
    line = block.rows[0].line
    spans = read_spans(keyed)  # checked now, since the dict below would hide a repeated key
    tree = {"name": YamlNode(name, line)} if name else {}
    if dice := stated_dice(block.header, block.titles, spans):
        tree["dice"] = dice
    return YamlNode(tree | {"rows": YamlNode(dict(keyed), line)}, line)


def _shortened(name: str) -> str:
    return name[:MAX_NAME_LENGTH].rstrip()


def _free_id(name: str, taken: Collection[str]) -> str:
    if len(taken) >= MAX_TABLES:
        raise Refusal(f"That is more than {MAX_TABLES} tables, and a game may have {MAX_TABLES} at most.")
    stem = re.sub(r"[\W_]+", "-", name.casefold())[:MAX_NAME_LENGTH].strip("-") or "table"
    numbered = (f"{stem[: MAX_NAME_LENGTH - 4]}-{n}" if n > 1 else stem for n in count(1))
    return next(id_ for id_ in numbered if id_ not in taken)
