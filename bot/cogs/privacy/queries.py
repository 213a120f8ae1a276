"""One person's rows in the shared tables, across every game."""

from collections.abc import Iterator
from heapq import merge
from typing import Any

from sqlalchemy import Boolean, Select, Text, exists, select, tuple_, update

from bot.engine.events import EDIT
from bot.store.entries import Entry
from bot.store.scenes import SceneRow
from bot.store.schema import STAYS_ACTIVE, entries, games, referees, scenes
from bot.store.sql import Tx, given, of_game

_ROWS_AT_ONCE = 250
_REFEREEING = select(referees.c.game).where(referees.c.user == given("user"))
_EDITED_BY_ANOTHER = exists().where(
    of_game(entries),
    entries.c.scene == given("number"),
    entries.c.kind + "" == EDIT,
    entries.c.user != given("user"),
)
_SCENE_TEXT = select(scenes.c.user_text).where(
    of_game(scenes), scenes.c.number == given("number"), given("is_referee", Boolean) | ~_EDITED_BY_ANOTHER
)
_MADE = select(scenes.c.number).where(
    of_game(scenes), scenes.c.number == given("number"), scenes.c.maker == given("user")
)
_MADE_BY = select(entries).where(entries.c.user == given("user")).limit(given("limit"))
_REMOVE_MAKER = (
    update(entries)
    .where(of_game(entries), entries.c.number == given("number"))
    .values(user=None, user_text=given("user_text", Text))
)
_SCENES_MADE_BY = select(scenes).where(scenes.c.maker == given("user")).limit(given("limit"))
_REMOVE_SCENE_MAKER = (
    update(scenes)
    .where(of_game(scenes), scenes.c.number == given("number"))
    .values(maker=None, active=STAYS_ACTIVE)
)
_other = referees.alias()
_REFEREED_ALONE = (
    select(games.c.home)
    .join(referees, referees.c.game == games.c.id)
    .where(referees.c.user == given("user"))
    .where(~exists().where(_other.c.game == games.c.id, _other.c.user != given("user")))
    .order_by(games.c.id)
)
_ABOUT = select(entries).where(entries.c.subject == given("user")).limit(given("limit"))
_REMOVE_SUBJECT = (
    update(entries)
    .where(of_game(entries), entries.c.number == given("number"))
    .values(subject=None, user_text=given("user_text", Text))
)
_NAMING = [
    select(entries)
    .where(
        column == given("user"),
        tuple_(entries.c.game, entries.c.number) >= tuple_(given("game"), given("number")),
    )
    .order_by(entries.c.game, entries.c.number)
    .limit(_ROWS_AT_ONCE)
    for column in (entries.c.user, entries.c.subject)
]


def games_refereed(tx: Tx, user: int) -> list[int]:
    return [row[0] for row in tx.all(_REFEREEING, user=user)]


def scene_text(tx: Tx, game: int, number: int, user: int, is_referee: bool) -> str | None:
    """Return a scene's text, or None if somebody else has edited it and this person is not a referee."""
    row = tx.first(_SCENE_TEXT, game=game, number=number, user=user, is_referee=is_referee)
    return row[0] if row else None


def made_scene(tx: Tx, game: int, number: int, user: int) -> bool:
    """Tell whether this person made a scene. Setting off what a referee prepared does not count."""
    return tx.first(_MADE, game=game, number=number, user=user) is not None


def entries_by(tx: Tx, user: int, limit: int) -> list[Entry]:
    return [Entry(*row) for row in tx.all(_MADE_BY, user=user, limit=limit)]


def remove_makers(tx: Tx, with_text_left: list[tuple[Entry, str]]) -> None:
    values = (
        {"game": entry.game, "number": entry.number, "user_text": text} for entry, text in with_text_left
    )
    tx.change_each(_REMOVE_MAKER, values)


def scenes_made_by(tx: Tx, user: int, limit: int) -> list[SceneRow]:
    return [SceneRow(*row) for row in tx.all(_SCENES_MADE_BY, user=user, limit=limit)]


def remove_scene_maker(tx: Tx, scene: SceneRow) -> None:
    tx.change(_REMOVE_SCENE_MAKER, game=scene.game, number=scene.number)


def entries_naming(tx: Tx, user: int, game: int, number: int) -> Iterator[Entry]:
    """Yield the entries that a person made or is the subject of, in order from this game and number."""
    return merge(*(_paged(tx, statement, user, game, number) for statement in _NAMING))


def _paged(tx: Tx, statement: Select[Any], user: int, game: int, number: int) -> Iterator[Entry]:
    while found := [Entry(*row) for row in tx.all(statement, user=user, game=game, number=number)]:
        yield from found
        game, number = found[-1].game, found[-1].number + 1


def entries_about(tx: Tx, user: int, limit: int) -> list[Entry]:
    return [Entry(*row) for row in tx.all(_ABOUT, user=user, limit=limit)]


def remove_subject(tx: Tx, entry: Entry, user_text: str) -> None:
    tx.change(_REMOVE_SUBJECT, game=entry.game, number=entry.number, user_text=user_text)


def refereed_alone(tx: Tx, user: int) -> list[int]:
    """List the first channel of each game that has this person as its only referee."""
    return [row[0] for row in tx.all(_REFEREED_ALONE, user=user)]
