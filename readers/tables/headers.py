"""What the header and the titles above a table say of its dice."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from contextlib import suppress

from config.spans import OPEN, Span
from config.tables import at_line_of
from config.yaml_nodes import YamlNode
from readers.tables.grid import MISTYPED_KEY, Row, Title
from rules.dice import Expression, parse_table_dice
from rules.dice.spelling import DIE_LETTERS, fold
from rules.errors import Refusal, quoted
from rules.odds import totals

_DIE = rf"\d*[d{DIE_LETTERS}](?:\d+|%)"
_DICE = re.compile(
    rf"(?:(?<![^\W_])\d*d(?:\d+|%)|(?:^|(?<=[(\[])){_DIE}(?=$|[)\]]))(?:\s*\+\s*\d*d?\d+|-\d+(?=$|[)\]]))*"
)
_BESIDE_DICE = r"(?:(?:roll(?:\s+an?)?|dice|die)\b[\s:]*)?"
_STANDING_ALONE = re.compile(
    rf"[(\[`]\s*{_BESIDE_DICE}({_DICE.pattern})\s*[)\]`]|^{_BESIDE_DICE}({_DICE.pattern})(?!\S*\w)"
    rf"|[\s:,-]*{_BESIDE_DICE}({_DICE.pattern})\W*$"
)
_NAMES_THE_ROLL = re.compile(
    r"#|%|\b(?:d|roll\w*|die|dice|result|total|score|range|sum|no|nr|number|wurf|würfel|jet|dés?|dados?|tirada|rzut)\b"
)


def dice_in_header(cell: str) -> str | None:
    found = _DICE.search(fold(cell))
    return found[0] if found else None


def names_the_roll(cell: str) -> bool:
    return bool(dice_in_header(cell) or _NAMES_THE_ROLL.search(cell.casefold()))


def without_dice(title: str) -> str:
    """Remove the dice from a title, so that `Rumours (d6)` gives `Rumours`."""
    found = _STANDING_ALONE.search(fold(title))
    return (title[: found.start()] + title[found.end() :] if found else title).strip(" :-–—")


def dice_of_title(title: str) -> Expression | None:
    """Read the dice that stand by themselves in a title: `Rumours (d6)`, but not `Orcs (1d6 appear)`."""
    if found := _STANDING_ALONE.search(fold(title)):
        with suppress(Refusal):
            return parse_table_dice(found[found.lastindex or 0])
    return None


def stated_dice(header: Row | None, titles: Sequence[Title], spans: Sequence[Span]) -> YamlNode | None:
    """Find the dice that a table's header or titles give for it, if any.

    Dice in a title may count something else, so they are taken only if they fit the rows, or are one die that
    stands by itself.
    """
    if header and (text := dice_in_header(header.cells[0])):
        with at_line_of(YamlNode("", header.line)):
            stated = parse_table_dice(text)
        return _checked_dice(stated, header, spans)
    _check_not_a_row(header, titles, spans)
    for title in reversed(titles):
        if (dice := dice_of_title(title.text)) and (dice.dice == 1 or dice.low == spans[0].low):
            return _checked_dice(dice, title, spans)
        with suppress(Refusal):
            dice = parse_table_dice(dice_in_header(title.text) or "")
            if (dice.low, dice.high) == (spans[0].low, spans[-1].high):
                return YamlNode(dice.text, title.line)
    return None


def _checked_dice(dice: Expression, stated: Row | Title, spans: Sequence[Span]) -> YamlNode:
    """Check that the dice can roll every row, and return them as a node.

    Rows beyond the dice are taken to be for a modifier only if the table has an open end, such as `8+`.
    """
    possible = list(totals(dice.text))
    for span in spans:
        if span.high > dice.high:
            is_reached = spans[-1].high == OPEN
        elif span.high < dice.low:
            is_reached = spans[0].low == -OPEN
        else:
            is_reached = bisect_left(possible, span.low) < bisect_right(possible, span.high)
        if not is_reached:
            end = f"{spans[-1].low}+" if span.high > dice.high else f"{spans[0].high} or less"
            raise span.row.fault(
                f"{quoted(dice.text)}, on line {stated.line}, can't roll {quoted(span.key)}. "
                "Change the dice or the rows. If a modifier is to reach it, write the end row as "
                f"{quoted(end)}."
            )
    return YamlNode(dice.text, stated.line)


def _check_not_a_row(header: Row | None, titles: Sequence[Title], spans: Sequence[Span]) -> None:
    """Refuse a header or a title that may really be a mistyped first row.

    If that row were taken for a header, a d8 table would become 2d4.
    """
    above = Title(header.line, header.cells[0]) if header else titles[-1] if titles else None
    if above is None or above.is_heading or spans[0].low <= 1 or names_the_roll(above.text):
        return
    fits = any((dice := dice_of_title(each.text)) and dice.low == spans[0].low for each in titles)
    is_just_above = above.line + 1 == spans[0].row.line and spans[0].low == 2
    if not fits and (header or is_just_above or MISTYPED_KEY.match(above.text)):
        raise YamlNode("", above.line).fault(
            f"{quoted(above.text, 40)} is no roll. Write one such as `1` or `1-2`. "
            "If this line is a header or a title, put the table's dice in it, such as `2d6`."
        )
