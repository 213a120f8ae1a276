"""All that is stored about one person, across every game: reading it out, and erasing it."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Column, Update, delete, select, tuple_, update

from bot.store.characters import Character
from bot.store.entries import Entry
from bot.store.schema import characters, entries, in_use, referees, scenes, tries
from bot.store.sql import Tx, given

_AT_ONCE = 200
_PAGE = 2_000


def _some(column: Column[Any]) -> Update:
    """An update of a few of the rows that name this person, so that nobody waits long for it."""
    key = column.table.primary_key
    some = select(*key).where(column == given("user")).limit(_AT_ONCE)
    return update(column.table).where(tuple_(*key).in_(some))


_ERASE = (
    *(delete(table).where(table.c.user == given("user")) for table in (characters, in_use, referees)),
    _some(tries.c.user).values(user=None, character=None),
    # A secret that was theirs alone has nobody left to run it.
    _some(scenes.c.maker).values(maker=None, name_key="", words="{}", open=scenes.c.open & ~scenes.c.kept),
    _some(entries.c.user).values(user=None, words="{}"),
    _some(entries.c.subject).values(subject=None, words="{}"),
    _some(entries.c.keeper).values(keeper=None),
)
_CHARACTERS = select(characters).where(characters.c.user == given("user")).order_by(characters.c.id)
_BEYOND = select(entries.c.number).where(entries.c.user == given("user")).limit(1).offset(given("many"))
_REFEREEING = select(referees.c.game).where(referees.c.user == given("user"))
_SCENE_WORDS = select(scenes.c.words).where(
    scenes.c.game == given("game"), scenes.c.number == given("number"), scenes.c.maker == given("user")
)
_key = tuple_(entries.c.game, entries.c.number)
_ENTRIES = {
    name: select(entries)
    .where(entries.c[name] == given("user"), _key >= tuple_(given("game"), given("number")))
    .order_by(entries.c.game, entries.c.number)
    .limit(_PAGE)
    for name in ("user", "subject")
}


def erase_some(tx: Tx, user: int) -> bool:
    """False when nothing is left."""
    return sum(tx.change(statement, user=user) for statement in _ERASE) > 0


def characters_of(tx: Tx, user: int) -> list[Character]:
    return [Character(*row) for row in tx.all(_CHARACTERS, user=user)]


def has_more_than(tx: Tx, user: int, many: int) -> bool:
    return tx.first(_BEYOND, user=user, many=many) is not None


def refereeing(tx: Tx, user: int) -> list[int]:
    return [row[0] for row in tx.all(_REFEREEING, user=user)]


def scene_words(tx: Tx, user: int, game: int, number: int) -> str | None:
    row = tx.first(_SCENE_WORDS, user=user, game=game, number=number)
    return row[0] if row else None


def entries_naming(tx: Tx, column: str, user: int, game: int, number: int) -> Iterator[Entry]:
    """Those whose `user` or `subject` is this person, by game and number, from the one given."""
    while rows := tx.all(_ENTRIES[column], user=user, game=game, number=number):
        yield from (Entry(*row) for row in rows)
        game, number = rows[-1][0], rows[-1][1] + 1
