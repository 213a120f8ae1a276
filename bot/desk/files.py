"""Exports, cut to the size of one attachment. They run on a reading thread or in a worker."""

from collections.abc import Iterator

from bot.cards.card import File
from bot.cards.exports import FORMATS, json_line, packed
from bot.play import log, privacy
from bot.store.sql import Tx

LONG_EXPORT = 300  # entries, above which it goes to the worker


def log_file(tx: Tx, span: log.Span, format_: str, limit: int) -> tuple[File, int]:
    """Returns the file and the last number in it."""
    form, first = FORMATS[format_], span.which.first

    def parts() -> Iterator[tuple[int, bytes]]:
        for line in log.lines(tx, span):
            if line.number == first > 1:
                line.plain["starts_export"] = True  # so that `tenfoot verify` misses nothing before it
            yield line.number, form.line(line)

    data, following = packed(form.head, parts(), limit)
    reached = following - 1 if following else span.which.last
    return File(f"tenfoot-log-{first}-{reached}.{form.suffix}", data), reached


def person_file(tx: Tx, user: int, start: privacy.Place, limit: int) -> tuple[File, privacy.Place | None]:
    """Returns the file and where the next one starts."""
    parts = ((place, json_line(plain)) for place, plain in privacy.about(tx, user, start))
    data, following = packed(b"", parts, limit)
    return File("tenfoot-my-data.jsonl", data), following
