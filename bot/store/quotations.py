"""Where an entry repeats words that somebody typed elsewhere, so that they can be erased with that person."""

from typing import NamedTuple

import orjson
from sqlalchemy import Integer, Text, delete, func, select, update

from bot.store.schema import entries, quotations
from bot.store.sql import Tx, given, of_game, to_json

c = quotations.c
_THE_ENTRY = (of_game(entries), entries.c.number == given("entry"))
_EVENT = select(entries.c.event).where(*_THE_ENTRY)
_SAVE_EVENT = update(entries).where(*_THE_ENTRY).values(event=given("event", Text))
_OF_PERSON = select(quotations).where(c.user == given("user")).limit(given("limit"))
_COUNTS = select(c.game, func.count()).where(c.user == given("user")).group_by(c.game)
_REMOVE = delete(quotations).where(
    of_game(quotations),
    c.entry == given("entry"),
    c.field == given("field", Text),
    c.place == given("place", Integer),
)


class Quotation(NamedTuple):
    game: int
    entry: int
    field: str  # the name of the event's field that holds the words
    place: int  # the index in that field, if it is a list
    user: int  # whose words they are
    instead: str  # the text that replaces them when that person is erased


def add(tx: Tx, quotation: Quotation) -> None:
    tx.insert(quotations, quotation)


def counts_by_game(tx: Tx, user: int) -> dict[int, int]:
    return {row[0]: row[1] for row in tx.all(_COUNTS, user=user)}


def erase_some(tx: Tx, user: int, limit: int) -> bool:
    """Replace up to `limit` quotations of a person's words. Return False if none was left."""
    found = [Quotation(*row) for row in tx.all(_OF_PERSON, user=user, limit=limit)]
    for game, entry, field, place, _, instead in found:
        if row := tx.first(_EVENT, game=game, entry=entry):  # a deleted game's entries may be gone already
            tag, fields, summary = orjson.loads(row[0])
            if isinstance(fields[field], list):
                fields[field][place] = instead
            else:
                fields[field] = instead
            tx.change(_SAVE_EVENT, game=game, entry=entry, event=to_json([tag, fields, summary]))
        tx.change(_REMOVE, game=game, entry=entry, field=field, place=place)
    return bool(found)
