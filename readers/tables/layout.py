"""Which of a grid's rows is its header, and which of its columns hold rolls."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from readers.tables.grid import Grid, Row, Title, is_roll, span_of, with_keys_split
from readers.tables.headers import dice_in_header, dice_of_title, names_the_roll, without_dice
from rules.book import table_id
from rules.errors import quoted
from rules.odds import totals

_BLANKS = ("", "-", "–", "—", "--")
_MAX_COLUMNS = 50


class Block(NamedTuple):
    """One column of rolls and its results. In every row, and in the header, the roll comes first."""

    titles: list[Title]
    header: Row | None
    rows: list[Row]


def is_blank(cell: str) -> bool:
    return cell in _BLANKS


def blocks_of(grid: Grid) -> list[Block]:
    """Split a grid into blocks, one for each table in it. A grid of columns with no rolls gives none."""
    rows = _turned_upright(_trimmed(grid.rows))
    if sum(len(_filled_cells(row)) > 1 for row in rows) * 2 < len(rows) and not any(
        is_roll(row.cells[0]) for row in rows
    ):
        rows = with_keys_split([Row(row.line, [", ".join(_filled_cells(row))]) for row in rows])
        if all(len(row.cells) == 1 for row in rows):
            return [_plain_list(grid, rows)]
    rows = _ends_joined(_trimmed(rows))
    if (first := _roll_column(rows)) is None:
        return []
    start = next(place for place, row in enumerate(rows) if is_roll(row.cells[first]))
    named = (
        n + 1
        for n in reversed(range(start))
        if names_the_roll(rows[n].cells[first]) and _filled_cells(rows[n])[1:]
    )
    start = next(named, start)  # a row under the header that lacks its roll is still a row
    above, body = rows[:start], rows[start:]
    header = above.pop() if above and _is_header(above[-1], first) else None
    titles = [*grid.titles, *(Title(row.line, _filled_cells(row)[0]) for row in above)]
    if header:  # a long table may repeat its header on each page
        body = [row for row in body if row.cells != header.cells]
    _check_widths(header, body)

    blocks: list[Block] = []
    for columns, beside in _column_sets(first, header, body):
        picked = [_pick_columns(row, columns) for row in body if not _is_skipped(row, columns, beside)]
        block = Block(titles, _pick_columns(header, columns) if header else None, picked)
        if blocks and picked and _continues(blocks[-1], block):
            blocks[-1].rows.extend(picked)
        elif picked:
            blocks.append(block)
    return blocks


def _pick_columns(row: Row, columns: list[int]) -> Row:
    return Row(row.line, [row.cells[n] for n in columns])


def _is_skipped(row: Row, columns: list[int], beside: list[int]) -> bool:
    """Tell whether a row has nothing for this column of rolls.

    One half of a folded table may be shorter. Of two columns of rolls side by side, one may miss a row.
    """
    roll, *results = (row.cells[n] for n in columns)
    return is_blank(roll) and (all(map(is_blank, results)) or any(is_roll(row.cells[n]) for n in beside))


def _filled_cells(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _trimmed(rows: Sequence[Row]) -> list[Row]:
    """Drop the empty rows and columns, and pad the rest to one width."""
    rows = [row for row in rows if any(row.cells)]
    for row in rows:
        if len(row.cells) > _MAX_COLUMNS and any(row.cells[_MAX_COLUMNS:]):
            raise row.fault(f"a table may have {_MAX_COLUMNS} columns at most.")
    columns = [
        cells
        for cells in zip_longest(*(row.cells[:_MAX_COLUMNS] for row in rows), fillvalue="")
        if any(cells)
    ]
    return [Row(row.line, list(cells)) for row, cells in zip(rows, zip(*columns, strict=True), strict=True)]


def _turned_upright(rows: list[Row]) -> list[Row]:
    """Swap the rows and columns of a table whose rolls run along the top. Leave any other alone."""
    if len(rows) < 2 or len(top := rows[0].cells) < 4 or not all(map(is_roll, top[1:])):
        return rows
    if is_roll(top[0]) != all(map(is_roll, top)) or any(is_roll(row.cells[0]) for row in rows[1:]):
        return rows
    return [Row(rows[0].line, list(cells)) for cells in zip(*(row.cells for row in rows), strict=True)]


def _ends_joined(rows: list[Row]) -> list[Row]:
    """Join a pair of columns such as Min and Max into one column of ranges, if the table has them."""
    for place, (line, cells) in enumerate(rows):
        if " ".join(cells[:2]).casefold() in ("min max", "from to", "low high"):
            spans = (Row(n, [f"{low}-{high or low}", *rest]) for n, (low, high, *rest) in rows[place + 1 :])
            return [
                *(Row(n, above[:-1]) for n, above in rows[:place]),
                Row(line, ["Roll", *cells[2:]]),
                *spans,
            ]
    return rows


def _plain_list(grid: Grid, rows: list[Row]) -> Block:
    """Number a list that has no rolls: by the totals of the dice above it if they fit, or else from 1."""
    titles = [*grid.titles]
    while len(rows) > 1 and _is_title(rows, grid.name, grid.is_csv):
        titles.append(Title(rows[0].line, rows.pop(0).cells[0]))
    stated = next(filter(None, (dice_of_title(title.text) for title in reversed(titles))), None)
    keys = list(totals(stated.text)) if stated else []
    if len(keys) != len(rows):
        keys = list(range(1, len(rows) + 1))
    return Block(
        titles, None, [Row(row.line, [str(key), *row.cells]) for key, row in zip(keys, rows, strict=True)]
    )


def _is_title(rows: list[Row], name: str, is_csv: bool) -> bool:
    """Tell whether a list's first line is a title: it gives the list's name or dice, or stands apart."""
    text = rows[0].cells[0]
    if is_csv and len(rows) > 2 and rows[1].line > rows[0].line + 1 and rows[2].line == rows[1].line + 1:
        return True
    words, dice = table_id(without_dice(text)), dice_of_title(text)
    if not words or words.removesuffix("s") == table_id(name).removesuffix("s"):
        return True
    return (
        dice is not None
        and dice.dice == 1
        and dice.high == len(rows) - 1
        and not any(dice_of_title(row.cells[0]) for row in rows[1:])
    )


def _roll_column(rows: list[Row]) -> int | None:
    """Find the column that holds the rolls.

    One that is headed by dice is best. Next is the first column, if it has rolls, and then one whose rolls
    run on from one another or whose header is a word such as Roll.
    """
    columns = list(zip(*(row.cells for row in rows), strict=True))
    counts = [sum(map(is_roll, cells)) for cells in columns]
    likely = [n for n, count in enumerate(counts) if count and count * 2 >= max(counts)]
    if len(columns) < 2:
        return None
    for n in likely:
        start = next(place for place, cell in enumerate(columns[n]) if is_roll(cell))
        if any(dice_in_header(cell) and not without_dice(cell) for cell in columns[n][:start]):
            return n
    for n in likely:
        if not n or _are_consecutive(columns[n]) or any(map(names_the_roll, columns[n])):
            return n
    return None


def _are_consecutive(cells: Sequence[str]) -> bool:
    spans = [span for cell in cells if (span := span_of(cell))]
    return len(spans) > 1 and all(low.high + 1 == high.low for low, high in pairwise(spans))


def _is_header(row: Row, roll_column: int) -> bool:
    filled = _filled_cells(row)
    return len(filled) > 1 or filled != [row.cells[0]] or (roll_column == 0 and not without_dice(filled[0]))


def _check_widths(header: Row | None, body: list[Row]) -> None:
    """Refuse a row that is wider than the rest, since it most likely has a comma in its text."""
    widths = [
        max(n for n, cell in enumerate(row.cells) if cell) + 1 for row in ([header] if header else []) + body
    ]
    most = max(widths[0], 2) if header else max(widths)
    for row, width in zip(body, widths[-len(body) :], strict=True):
        is_odd = (
            width > most
            if header
            else width == most > 2 and widths.count(most) < len(widths) and not _is_folded(body)
        )
        if is_odd and len(_filled_cells(row)) > 2:
            raise row.fault(
                f"{quoted(row.cells[width - 1])} is in a column with no header. "
                "Give each column a header, or "
                "if this is one text, put it in double quotes."
            )


def _is_folded(body: list[Row]) -> bool:
    """Tell whether a table was folded to fit the page, so that it goes on in further columns."""
    return len(_all_roll_columns(0, None, body)) > 1


def _all_roll_columns(first: int, header: Row | None, body: list[Row]) -> list[int]:
    """List every column of rolls, beginning with `first`.

    A later one has dice or the same header above it, or is next to the last and has consecutive rolls. With
    no header, its rolls must go on from the last one's.
    """
    found = [first]
    for n in range(first + 1, len(body[0].cells) - 1):
        cells = [row.cells[n] for row in body if not is_blank(row.cells[n])]
        if not cells or sum(map(is_roll, cells)) * 2 <= len(cells):
            continue
        if header:
            is_fold = bool(dice_in_header(header.cells[n])) or header.cells[n] == header.cells[first] != ""
            is_fold = is_fold or (
                n == found[-1] + 1 and not names_the_roll(header.cells[first]) and _are_consecutive(cells)
            )
        else:
            last, following = span_of(body[-1].cells[found[-1]]), span_of(cells[0])
            is_fold = bool(last and following and n > found[-1] + 1 and following.low == last.high + 1)
        found += [n] if is_fold else []
    return found


def _column_sets(first: int, header: Row | None, body: list[Row]) -> Iterator[tuple[list[int], list[int]]]:
    """Yield the columns of each block, with the roll first, and any columns of rolls right beside it.

    Columns of rolls that are side by side share the same results.
    """
    roll_columns, width = _all_roll_columns(first, header, body), len(body[0].cells)
    leading = [n for n in range(first) if not _is_row_numbers(n, header, body)]
    for roll_column in roll_columns:
        start = next((n for n in range(roll_column, width) if n not in roll_columns), width)
        stop = next((n for n in roll_columns if n > start), width)
        results = [*leading, *range(start, stop)]
        beside = [n for n in (roll_column - 1, roll_column + 1) if n in roll_columns]
        yield [roll_column, *(n for n in results if any(row.cells[n] for row in body))], beside


def _is_row_numbers(column: int, header: Row | None, body: list[Row]) -> bool:
    return not (header and header.cells[column].strip("#")) and all(
        row.cells[column].isdecimal() for row in body
    )


def _continues(block: Block, following: Block) -> bool:
    """Tell whether `following` is more of `block`, as in a table that was folded to fit the page."""
    if block.header != following.header:
        return False
    last, first = span_of(block.rows[-1].cells[0]), span_of(following.rows[0].cells[0])
    starts = span_of(block.rows[0].cells[0])
    return not (last and first and starts) or first.low > starts.low
