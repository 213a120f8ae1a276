"""Reading one table, shipped or a game's own."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import get_args

from config.spans import OPEN, Span, check_cover, read_spans
from config.yaml_nodes import YamlNode
from rules.book import Numbers, table_id
from rules.dice import Expression, parse_table_dice
from rules.errors import Refusal, quoted
from rules.odds import totals
from rules.rows import calls_in, pieces_of
from rules.tables import Band, Table, Tone

MAX_ROWS = 1_000
MAX_TEXT_LENGTH = 1_000
MAX_NAME_LENGTH = 60
MAX_PARTS = 20
_KEYS = ("name", "note", "dice", "charisma", "low_is_good", "bands", "rows")
_YES, _NO = ("yes", "true", "on"), ("no", "false", "off")
_USUAL_DICE = {
    (2, 8): "2d4",
    (2, 12): "2d6",
    (3, 18): "3d6",
    (2, 16): "2d8",
    (0, 9): "d10-1",
    (0, 99): "d100-1",
    (11, 66): "d66",
}


@contextmanager
def at_line_of(place: YamlNode) -> Iterator[None]:
    """Add the line of `place` to any refusal that is raised inside the block."""
    try:
        yield
    except Refusal as refusal:
        raise place.fault(str(refusal)) from None


def read_id(name: str, place: YamlNode) -> str:
    id_ = table_id(name)
    if not re.fullmatch(rf"\w[\w.'&+-]{{0,{MAX_NAME_LENGTH - 1}}}", id_):
        raise place.fault(
            f"{quoted(name)} can't name a table. Use up to {MAX_NAME_LENGTH} letters, digits and hyphens."
        )
    return id_


def read_table(id_: str, tree: YamlNode, numbers: Numbers, *, reaction: bool) -> Table:
    what = f"The table {quoted(id_)}"
    fields = tree.fields(what, [*_KEYS, *(["step"] if reaction else [])])
    listed = [fields[key] for key in ("bands", "rows") if key in fields]
    if len(listed) != 1 or not listed[0].value:
        raise tree.fault(
            f"{quoted(id_)} needs one list of `{'bands' if reaction else 'rows'}`, such as `1-2: Rats`."
        )
    if isinstance(rows := listed[0].value, list):
        keyed = [(str(number), row) for number, row in enumerate(rows, 1)]
    else:
        keyed = list(listed[0].mapping(what).items())
    if len(keyed) > MAX_ROWS:
        raise tree.fault(f"{quoted(id_)} has {len(keyed):,} rows, and the limit is {MAX_ROWS:,}.")
    spans = read_spans(keyed)
    dice = dice_of(fields.get("dice"), spans[0].low, spans[-1].high, tree)
    check_cover(spans, dice.text, list(totals(dice.text)))
    if reaction and "low_is_good" not in fields and keyed[0][0] != spans[0].key:
        raise tree.fault(
            f"{quoted(id_)} lists high rolls first. Add `low_is_good: yes` or `low_is_good: no`."
        )
    bands = []
    for place, span in enumerate(spans):
        bands.append(band := read_band(span, dice, rank_of(place, len(spans), fields), reaction))
        with at_line_of(span.row):
            for header, text in (("", band.text), *band.parts):
                list(pieces_of(text, header))
    calls = frozenset(called for band in bands for called in calls_in(band.words))
    return table_of(id_, fields, numbers, dice, tuple(bands), calls)


def table_of(
    id_: str,
    fields: dict[str, YamlNode],
    numbers: Numbers,
    dice: Expression,
    bands: Sequence[Band],
    calls: frozenset[str],
) -> Table:
    """Assemble a table from its dice and bands, reading its other settings from `fields`."""
    return Table(
        id_,
        fields["name"].text("`name`", MAX_NAME_LENGTH) if "name" in fields else id_,
        dice,
        bands,
        numbers.scales.get(_option(fields, "charisma", [*numbers.scales, "none"], "none")),
        _low_is_good(fields),
        "number" if _option(fields, "step", ("band", "number"), "band") == "number" else "band",
        fields["note"].text("`note`", 200) if "note" in fields else "",
        calls,
    )


def dice_of(stated: YamlNode | None, low: int, high: int, table: YamlNode) -> Expression:
    """Parse a table's stated dice, or if it states none, infer them from its lowest and highest rows."""
    if stated:
        text = stated.text("`dice`", 100)
    elif not (text := f"d0{high}" if low == 1 and high < OPEN else _USUAL_DICE.get((low, high), "")):
        raise table.fault("say which dice this table uses: `dice: 2d6`, or `2d6` above the column of rolls.")
    with at_line_of(stated or table):
        return parse_table_dice(text)


def rank_of(place: int, count: int, fields: dict[str, YamlNode]) -> float:
    """Rate how good a band is for the party, from 0 to 1, by its place in the table."""
    rank = (place + 0.5) / count
    return 1 - rank if _low_is_good(fields) else rank


def _option(fields: dict[str, YamlNode], key: str, choices: Sequence[str], default: str) -> str:
    return str(fields[key].one_of(f"`{key}`", choices)) if key in fields else default


def _low_is_good(fields: dict[str, YamlNode]) -> bool:
    return _option(fields, "low_is_good", _YES + _NO, "no") in _YES


def _usual_tone(rank: float) -> Tone:
    return "bad" if rank < 0.4 else "neutral" if rank <= 0.6 else "good"


def read_band(span: Span, dice: Expression, rank: float, reaction: bool) -> Band:
    tone = _usual_tone(rank) if reaction else "neutral"
    low = min(dice.low, span.high) if span.low == -OPEN else span.low
    high = max(dice.high, span.low) if span.high == OPEN else span.high
    what = f"The band {quoted(span.key)}"
    if isinstance(span.row.value, dict):
        fields = span.row.fields(
            what, ("name", "text", "tone", "id", "symbol", *([] if reaction else ["parts"]))
        )
    else:
        fields = {
            "name"
            if reaction and len(span.row.text(what, MAX_TEXT_LENGTH)) <= MAX_NAME_LENGTH
            else "text": span.row
        }

    def text(key: str, limit: int) -> str:
        return fields[key].text(f"The {key} of {quoted(span.key)}", limit) if key in fields else ""

    name, words = text("name", MAX_NAME_LENGTH), text("text", MAX_TEXT_LENGTH)
    parts = _parts(fields["parts"], span.key) if "parts" in fields else ()
    if not (name or words or parts):
        raise span.row.fault(f"{quoted(span.key)} has no result. Give it some text.")
    if reaction and not name:
        name = (
            words[: MAX_NAME_LENGTH - 1].rpartition(" ")[0] + "…" if len(words) > MAX_NAME_LENGTH else words
        )
    if "tone" in fields:
        tone = fields["tone"].one_of("`tone`", get_args(Tone))
    id_ = text("id", MAX_NAME_LENGTH) or table_id(name) or (str(low) if low == high else f"{low}-{high}")
    return Band(low, high, id_, name, words, tone, text("symbol", 20), parts)


def _parts(tree: YamlNode, key: str) -> tuple[tuple[str, str], ...]:
    parts = tuple(
        (
            YamlNode(header, tree.line).text("A part's header", MAX_NAME_LENGTH),
            text.text(quoted(header), MAX_TEXT_LENGTH),
        )
        for header, text in tree.mapping("`parts`").items()
    )
    if len(parts) > MAX_PARTS or sum(len(text) for _, text in parts) > 2 * MAX_TEXT_LENGTH:
        limits = f"{MAX_PARTS} parts and {2 * MAX_TEXT_LENGTH:,} characters in all"
        raise tree.fault(f"{quoted(key)} may have {limits} at most.")
    return tuple((header, text) for header, text in parts if header and text)
