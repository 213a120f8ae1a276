"""The log as a file: JSON Lines, CSV or Markdown."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bot.cogs.log.actions import Selection
from bot.cogs.log.options import Format
from bot.engine.cards.card import File
from bot.engine.cards.entries import full_card
from bot.engine.cards.text import dotted, escape, plain_text, stacked
from bot.engine.exports import ExportedEntry, fill_file, json_line
from bot.engine.loader import EntryLoader
from bot.store import entries

_CSV_COLUMNS = (
    *("number", "kind", "at", "channel", "user", "who", "label", "scene_name", "inputs", "dice"),
    *("total", "outcome", "result", "seal", "salt", "secret", "table", "totals", "details"),
)


class LogFile(NamedTuple):
    file: File
    first: int
    last: int  # the last entry that fitted
    complete: bool  # whether every entry that was asked for fitted
    secret: bool  # whether the file may hold what the other players must not see


def log_file(selection: Selection, format_: Format, limit: int, loader: EntryLoader) -> LogFile:
    """Write as much of a selection as fits in a file of `limit` bytes.

    Every entry number gets a line, even for other channels' entries, so that a gap would show.
    """
    writer, which = _WRITERS[format_], selection.which
    secret = selection.reader.is_referee

    def lines() -> Iterator[tuple[int, bytes]]:
        nonlocal secret
        for entry in entries.every(loader.tx, which._replace(channel=None)):
            exported = ExportedEntry(loader, entry, selection.reader)
            secret = secret or exported.is_secret
            if entry.number == which.first > 1:
                exported.fields["starts_export"] = True  # so that `tenfoot verify` expects nothing before it
            yield entry.number, writer.line(exported)

    data, left_out = fill_file(writer.head, lines(), limit - len(writer.warning))
    last = left_out - 1 if left_out else which.last
    name = f"tenfoot-log-{which.first}-{last}.{writer.suffix}"
    file = File(f"SECRET-{name}", writer.warning + data) if secret else File(name, data)
    return LogFile(file, which.first, last, not left_out, secret)


def _csv_row(cells: Iterable[object]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerow(map(_without_formulas, cells))
    return out.getvalue().encode()


def _without_formulas(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula.

    Text after a semicolon is checked too, since in some locales a semicolon starts a cell.
    """
    if not isinstance(cell, str):
        return cell
    return ";".join(
        f"'{part}" if part.lstrip(' "')[:1] in tuple("=+-@\t\r＝＋－＠") else part for part in cell.split(";")
    )


def _in_a_cell(fields: dict[str, object]) -> str:
    shown = (
        (name, ", ".join(map(str, value)) if isinstance(value, list | tuple) else value)
        for name, value in fields.items()
    )
    return " | ".join(f"{name}: {value}" for name, value in shown if value != "")


def _csv_line(entry: ExportedEntry) -> bytes:
    fields = dict(entry.fields)
    fields.pop("starts_export", None)
    details = {name: value for name, value in fields.items() if name not in _CSV_COLUMNS}
    fields |= {"inputs": _in_a_cell(fields.get("inputs", {})), "details": _in_a_cell(details)}
    fields["totals"] = " | ".join(map(str, fields.get("totals", ())))
    if fields.get("total") is None and not fields.get("result") and not fields["totals"] and entry.view:
        card = entry.view.draw()
        fields["result"] = plain_text(": ".join(filter(None, (card.title.partition(" ")[2], card.working))))
    fields["dice"] = " ".join(f"d{die['sides']}:{die['value']}" for die in fields.get("dice", ()))
    return _csv_row(fields.get(column) for column in _CSV_COLUMNS)


def _markdown_line(entry: ExportedEntry) -> bytes:
    if entry.view is None:
        seal = entry.fields.get("seal")
        return f"**\\#{entry.number}** {f'Sealed: `{seal}`' if seal else 'In another channel'}\n\n".encode()
    card = full_card(entry.view)
    when = entry.fields["at"].replace("T", " ")[:16]
    text = stacked(
        f"**\\#{entry.number} {card.title}**{' (secret)' if entry.fields.get('secret') else ''}",
        f"{escape(card.author)}, {when} UTC" if card.author else f"{when} UTC",
        card.quote,
        card.working,
        card.file.data.decode().replace("\n", ", ") if card.file else card.text,
        *(f"{name}: {value}" for name, value in card.fields),
        dotted(
            *(f"{name.replace('_', ' ')} {value}" for name, value in entry.referee_fields.items() if value)
        ),
    )
    return (text.replace("\n", "  \n") + "\n\n").encode()


class _Writer(NamedTuple):
    suffix: str
    head: bytes
    line: Callable[[ExportedEntry], bytes]
    warning: bytes = b""  # the first line of a secret file, if the format has room for one


_WRITERS: dict[Format, _Writer] = {
    "jsonl": _Writer("jsonl", b"", lambda entry: json_line(entry.fields)),
    "csv": _Writer("csv", "\ufeff".encode() + _csv_row(_CSV_COLUMNS), _csv_line),
    "markdown": _Writer("md", b"# The log\n\n", _markdown_line, b"**SECRET: not for the players.**\n\n"),
}
