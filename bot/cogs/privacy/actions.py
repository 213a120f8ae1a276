"""Everything stored about one person, as lines of JSON."""

from collections.abc import Iterator
from typing import NamedTuple

import orjson

from bot.cogs.privacy import queries
from bot.engine.cards.card import File
from bot.engine.events import EDIT
from bot.engine.exports import ExportedEntry, fill_file, json_line
from bot.engine.features import features_of
from bot.engine.loader import EntryLoader
from bot.engine.secrecy import Reader
from bot.store import held_uploads, quotations
from bot.store.entries import Entry


class Position(NamedTuple):
    """Where in a person's entries a file starts."""

    game: int
    number: int


START = Position(0, 0)


def export(user: int, start: Position, limit: int, loader: EntryLoader) -> tuple[File, Position | None]:
    """Write a file of a person's data, and return it with where the next file starts, if one is needed."""
    lines = ((position, json_line(fields)) for position, fields in _records(loader, user, start))
    data, next_start = fill_file(b"", lines, limit)
    return File("tenfoot-my-data.jsonl", data), next_start


def _records(loader: EntryLoader, user: int, start: Position) -> Iterator[tuple[Position, dict[str, object]]]:
    """Yield what is stored about a person: first what the features keep, then their log entries."""
    refereed = queries.games_refereed(loader.tx, user)
    if start == START:
        yield start, {"user": str(user), "referee_of": [str(game) for game in refereed]}
        for game, name, size in held_uploads.of_person(loader.tx, user):
            yield (
                start,
                {"unconfirmed_upload": name or "house rules or tables", "game": str(game), "bytes": size},
            )
        for game, count in quotations.counts_by_game(loader.tx, user).items():
            yield start, {"times_that_the_log_repeats_your_words": count, "game": str(game)}
        for feature in features_of(loader.registry):
            if feature.export_person:
                yield from ((start, record) for record in feature.export_person(loader.tx, user))
    for entry in queries.entries_naming(loader.tx, user, *start):
        if fields := _entry_fields(loader, entry, Reader(user, entry.channel, entry.game in refereed)):
            yield (
                Position(entry.game, entry.number),
                {"game": str(entry.game), "number": entry.number, **fields},
            )


def _entry_fields(loader: EntryLoader, entry: Entry, reader: Reader) -> dict[str, object]:
    """Return what a person's export says of an entry that they made or that concerns them."""
    if entry.user != reader.user:  # somebody else's entry, perhaps in a channel that this person can't see
        text = loader.event(entry).user_text
        if (
            not reader.may_read(entry)
            and loader.public(entry).event.user_text.subject_name != text.subject_name
        ):
            return {}  # the fact that it concerns them is part of its secret
        theirs = {field: getattr(text, field) for field in text.subject_fields}
        their_words = {
            field.rstrip("_"): value
            for field, value in theirs.items()
            if value and value != text.subject_name
        }
        return {"names_you_as": text.subject_name, **their_words} if text.subject_name else {}
    fields = ExportedEntry(loader, entry, reader).fields
    if not reader.may_read(entry):  # the result stays sealed, but the words are theirs
        fields["words"] = orjson.loads(entry.user_text)
    made_it = entry.scene == entry.number and queries.made_scene(
        loader.tx, entry.game, entry.number, reader.user
    )
    if (made_it or entry.kind == EDIT) and (
        typed := queries.scene_text(loader.tx, entry.game, entry.scene or 0, reader.user, reader.is_referee)
    ):
        words, edited = orjson.loads(typed), loader.event(entry).edited_fields
        fields["scene_words"] = {name: words.get(name) for name in edited} if entry.kind == EDIT else words
    return fields
