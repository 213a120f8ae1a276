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
from rules.rows import pieces_of
from rules.tables import Band, Table, Tone

MAX_ROWS = 1_000
MAX_TEXT_LENGTH = 1_000
MAX_NAME_LENGTH = 60
MAX_PARTS = 20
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
def at(place: YamlNode) -> Iterator[None]:
    """Give a rule's refusal the line that caused it."""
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


def read_table(id_: str, tree: YamlNode, numbers: Numbers, *, reaction: bool, check: bool) -> Table:
    """Without `check`, the table is one that was checked before, and the costly checks are left out."""
    what = f"The table {quoted(id_)}"
    keys = [
        "name",
        "note",
        "dice",
        "charisma",
        "low_is_good",
        "bands",
        "rows",
        *(["step"] if reaction else []),
    ]
    fields = tree.fields(what, keys)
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
    dice = _dice(fields.get("dice"), spans, tree)
    if check:
        check_cover(spans, dice.text, [total for total, _ in totals(dice.text)])

    def option(key: str, choices: Sequence[str], default: str) -> str:
        return str(fields[key].one_of(f"`{key}`", choices)) if key in fields else default

    low_is_good = option("low_is_good", _YES + _NO, "no") in _YES
    if check and reaction and "low_is_good" not in fields and keyed[0][0] != spans[0].key:
        raise tree.fault(
            f"{quoted(id_)} lists high rolls first. Add `low_is_good: yes` or `low_is_good: no`."
        )
    bands = []
    for place, span in enumerate(spans):
        rank = (place + 0.5) / len(spans)
        tone = _usual_tone(1 - rank if low_is_good else rank) if reaction else "neutral"
        bands.append(_band(span, dice, tone, reaction))
        if check:
            with at(span.row):
                for header, text in (("", bands[-1].text), *bands[-1].parts):
                    list(pieces_of(text, header))
    return Table(
        id_,
        fields["name"].text("`name`", MAX_NAME_LENGTH) if "name" in fields else id_,
        dice,
        tuple(bands),
        numbers.scales.get(option("charisma", [*numbers.scales, "none"], "none")),
        low_is_good,
        "number" if option("step", ("band", "number"), "band") == "number" else "band",
        fields["note"].text("`note`", 200) if "note" in fields else "",
    )


def _dice(stated: YamlNode | None, spans: Sequence[Span], table: YamlNode) -> Expression:
    low, high = spans[0].low, spans[-1].high
    if stated:
        text = stated.text("`dice`", 100)
    elif not (text := f"d0{high}" if low == 1 and high < OPEN else _USUAL_DICE.get((low, high), "")):
        raise table.fault("say which dice this table uses: `dice: 2d6`, or `2d6` above the column of rolls.")
    with at(stated or table):
        return parse_table_dice(text)


def _usual_tone(rank: float) -> Tone:
    return "bad" if rank < 0.4 else "neutral" if rank <= 0.6 else "good"


def _band(span: Span, dice: Expression, tone: Tone, reaction: bool) -> Band:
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
