"""The log as a file: JSON Lines, CSV or Markdown."""

import csv
import io
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

import orjson

from bot.cards.entries import confide
from bot.cards.text import escape, stacked
from bot.play.log import Line

T = TypeVar("T")
_COLUMNS = (
    *("number", "kind", "at", "channel", "user", "who", "label", "scene_name", "inputs", "dice"),
    *("total", "outcome", "result", "seal", "salt"),
)


class Format(NamedTuple):
    suffix: str
    head: bytes
    line: Callable[[Line], bytes]


def json_line(plain: dict[str, Any]) -> bytes:
    return orjson.dumps(plain, option=orjson.OPT_APPEND_NEWLINE)


def packed(head: bytes, parts: Iterable[tuple[T, bytes]], limit: int) -> tuple[bytes, T | None]:
    """As many parts as fit, and the place of the first that did not."""
    file = bytearray(head)
    for place, part in parts:
        if len(file) + len(part) > limit and len(file) > len(head):
            return bytes(file), place
        file += part
    return bytes(file), None


def _csv_row(cells: Iterable[object]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerow(map(_inert, cells))
    return out.getvalue().encode()


def _inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe, in any locale's delimiter."""
    if not isinstance(cell, str):
        return cell
    return ";".join(
        f"'{part}" if part.lstrip(' "')[:1] in tuple("=+-@\t\r＝＋－＠") else part for part in cell.split(";")
    )


def _csv_line(line: Line) -> bytes:
    plain = dict(line.plain)
    plain["inputs"] = " | ".join(f"{key}: {value}" for key, value in plain.get("inputs", {}).items())
    plain["dice"] = " ".join(f"d{die['sides']}:{die['value']}" for die in plain.get("dice", ()))
    return _csv_row(plain.get(column) for column in _COLUMNS)


def _markdown_line(line: Line) -> bytes:
    if line.notice is None:
        seal = line.plain.get("seal")
        return f"**\\#{line.number}** {f'Sealed: `{seal}`' if seal else 'In another channel'}\n\n".encode()
    card = confide(line.notice)
    when = line.plain["at"].replace("T", " ")[:16]
    text = stacked(
        f"**\\#{line.number} {card.title}**{' (secret)' * bool(line.plain.get('secret'))}",
        f"{escape(card.author)}, {when} UTC" if card.author else f"{when} UTC",
        card.quote,
        card.working,
        card.file.data.decode().replace("\n", ", ") if card.file else card.text,
        *(f"{name}: {value}" for name, value in card.fields),
    )
    return (text.replace("\n", "  \n") + "\n\n").encode()


FORMATS = {
    "jsonl": Format("jsonl", b"", lambda line: json_line(line.plain)),
    "csv": Format("csv", "\ufeff".encode() + _csv_row(_COLUMNS), _csv_line),
    "markdown": Format("md", b"# The log\n\n", _markdown_line),
}
