"""A game's own tables, read only as far as each roll needs. They were checked on the way in."""

from collections.abc import Iterator, Sequence
from typing import Any, overload

from config.spans import Span, read_span
from config.tables import MAX_NAME_LENGTH, dice_of, rank_of, read_band, table_of
from config.yaml_nodes import YamlNode, field_name, from_plain
from rules.book import Numbers
from rules.dice import Expression
from rules.rows import calls_in
from rules.tables import Band, Table

_NO_ROW = YamlNode("")


def stored_table(id_: str, tree: dict[str, Any], numbers: Numbers, *, reaction: bool) -> Table:
    rows = _rows(tree)
    fields = {field_name(key): from_plain(value) for key, value in tree.items() if value is not rows}
    spans = sorted(map(_span, rows))
    dice = dice_of(fields.get("dice"), spans[0][0], spans[-1][1], _NO_ROW)
    return table_of(
        id_,
        fields,
        numbers,
        dice,
        _LazyBands(spans, rows, dice, reaction, fields),
        stored_calls(tree, reaction=reaction),
    )


def stored_calls(tree: dict[str, Any], *, reaction: bool) -> frozenset[str]:
    """Collect the ids of the tables that a stored table's rows roll on.

    Rows' names are not searched, and a short row of a reaction table is only a name.
    """
    texts: list[str] = []
    for row in _rows(tree).values():
        if isinstance(row, dict):
            fields = {key.strip().casefold(): value for key, value in row.items()}
            parts = fields.get("parts")
            texts += [fields.get("text", ""), *(parts.values() if isinstance(parts, dict) else ())]
        elif not reaction or len(row) > MAX_NAME_LENGTH:
            texts.append(row)
    return frozenset(calls_in("<>".join(texts)))


def _rows(tree: dict[str, Any]) -> dict[str, Any]:
    rows: dict[str, Any] = next(value for key, value in tree.items() if field_name(key) in ("rows", "bands"))
    return rows


def _span(key: str) -> tuple[int, int, str]:
    """Read a row's key as its lowest total, its highest and the key, with a fast path for `4` and `2-5`."""
    low, dash, high = key.partition("-")
    if low.isdecimal() and (high.isdecimal() if dash else True) and 0 < int(low) <= int(high or low):
        return int(low), int(high or low), key
    span = read_span(key, _NO_ROW)
    assert span
    return span.low, span.high, key


class _LazyBands(Sequence[Band]):
    """A stored table's bands, each read only when it is asked for."""

    def __init__(
        self,
        spans: list[tuple[int, int, str]],
        rows: dict[str, Any],
        dice: Expression,
        reaction: bool,
        fields: dict[str, YamlNode],
    ) -> None:
        self._spans = spans
        self._rows = rows
        self._dice = dice
        self._reaction = reaction
        self._fields = fields

    def __len__(self) -> int:
        return len(self._spans)

    def __iter__(self) -> Iterator[Band]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Sequence)
            and len(self) == len(other)
            and all(map(Band.__eq__, self, other, strict=True))
        )

    @overload
    def __getitem__(self, place: int) -> Band: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[Band]: ...
    def __getitem__(self, place: int | slice) -> Band | Sequence[Band]:
        if isinstance(place, slice):
            return [self[each] for each in range(len(self))[place]]
        low, high, key = self._spans[place]
        span = Span(low, high, key, from_plain(self._rows[key]))
        return read_band(
            span, self._dice, rank_of(place % len(self), len(self), self._fields), self._reaction
        )
