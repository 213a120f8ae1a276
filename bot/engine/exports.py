"""Turning entries into the fields of an export, and filling a file with as many as fit."""

from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

import orjson

from bot.engine.events import Event
from bot.engine.loader import EntryLoader
from bot.engine.secrecy import Reader
from bot.engine.stored import dice_runs
from bot.engine.views import opened
from bot.store.entries import Entry


class ExportedEntry:
    """An entry as one reader's export has it.

    If they may not read it, `view` is None, and they get only its number and its seal.
    """

    def __init__(self, loader: EntryLoader, entry: Entry, reader: Reader) -> None:
        self._entry = entry
        self._reader = reader
        self.number = entry.number
        self.view = opened(loader.for_reader(entry, reader)) if reader.may_read(entry) else None

    @property
    def referee_fields(self) -> dict[str, object]:
        """The event's `referee_fields`, if this reader may have them.

        A referee may, and so may the entry's maker unless the event was prepared.
        """
        event = self.view.event if self.view else None
        if not isinstance(event, Event):
            return {}
        is_theirs = self._reader.user == self._entry.user and not event.is_prepared
        return event.referee_fields() if self._reader.is_referee or is_theirs else {}

    @property
    def is_secret(self) -> bool:
        """Whether this reader gets something of the entry that the rest of its channel may not read."""
        return self.view is not None and bool(self._entry.sealed or self.referee_fields)

    @cached_property
    def fields(self) -> dict[str, Any]:
        """The entry's exported fields, as docs/log.md describes them."""
        entry, view = self._entry, self.view
        if view is None:
            return {"number": entry.number, "seal": entry.seal} if entry.seal else {"number": entry.number}
        assert isinstance(view.event, Event)
        text = view.event.user_text
        optional = {
            "who": text.who or None,
            "scene": entry.scene,
            "scene_name": view.scene.name if view.scene else None,
            **view.event.export_fields(),
            **self.referee_fields,
            "seal": entry.seal,
            "salt": entry.salt,
            "secret": True if entry.sealed else None,
        }
        typed = {name: value for name, value in text.typed_options().items() if value}
        hidden = view.event.referee_fields().keys() - self.referee_fields.keys()
        inputs = {name: value for name, value in orjson.loads(entry.inputs).items() if name not in hidden}
        return {
            "number": entry.number,
            "kind": entry.kind,
            "at": datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            "channel": str(entry.channel),
            "user": str(entry.user) if entry.user else None,
            "inputs": inputs | typed,
            "dice": [_die(die, value) for die, values in dice_runs(entry.dice) for value in values],
            "total": entry.total,
            "outcome": entry.outcome,
            **{name: value for name, value in optional.items() if value is not None},
        }


def json_line(fields: dict[str, Any]) -> bytes:
    return orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE)


def fill_file[T](head: bytes, parts: Iterable[tuple[T, bytes]], limit: int) -> tuple[bytes, T | None]:
    """Join `head` and as many parts as fit in `limit` bytes, always taking at least one.

    Return the file, and the key of the first part that was left out, if any was.
    """
    file = bytearray(head)
    for key, part in parts:
        if len(file) + len(part) > limit and len(file) > len(head):
            return bytes(file), key
        file += part
    return bytes(file), None


def _die(die: int | tuple[int, ...], value: int) -> dict[str, object]:
    if isinstance(die, int):
        return {"sides": die, "value": value}
    return {"sides": len(die), "value": value, "faces": die}
