"""Characters, and which one each player is using in each game."""

from typing import NamedTuple

from sqlalchemy import Text, and_, delete, select, update

from bot.store.schema import characters, in_use
from bot.store.sql import Tx, given, of_game

c = characters.c


class Character(NamedTuple):
    id: int
    server: int
    user: int
    name: str
    sheet: str


_used_here = and_(of_game(in_use), in_use.c.user == c.user, in_use.c.character == c.id)
_OWNED = (
    select(characters, in_use.c.game)
    .outerjoin(in_use, _used_here)
    .where(c.user == given("user"), c.server == given("server"))
)
_PLAYING = select(characters).join(in_use, _used_here)
_SAVE = (
    update(characters).where(c.id == given("id")).values(name=given("name", Text), sheet=given("sheet", Text))
)
_USES = (in_use.c.user == given("user"), in_use.c.character == given("id"))
_GAMES = select(in_use.c.game).where(*_USES)
_PUT_DOWN = delete(in_use).where(of_game(in_use), in_use.c.user == given("user"))
_REMOVE = (delete(in_use).where(*_USES), delete(characters).where(c.id == given("id")))


def owned(tx: Tx, server: int, user: int, game: int | None) -> tuple[list[Character], Character | None]:
    """A person's characters on a server, and the one that this game remembers."""
    rows = tx.all(_OWNED, server=server, user=user, game=game)
    used = next((Character(*row[:-1]) for row in rows if row[-1] is not None), None)
    return sorted(Character(*row[:-1]) for row in rows), used


def playing(tx: Tx, game: int) -> list[Character]:
    return sorted(Character(*row) for row in tx.all(_PLAYING, game=game))


def games_using(tx: Tx, character: Character) -> list[int]:
    return [row[0] for row in tx.all(_GAMES, id=character.id, user=character.user)]


def add(tx: Tx, character: Character) -> None:
    tx.insert(characters, character)


def save(tx: Tx, character: Character) -> None:
    tx.change(_SAVE, **character._asdict())


def use(tx: Tx, game: int, character: Character) -> None:
    tx.change(_PUT_DOWN, game=game, user=character.user)
    tx.insert(in_use, (game, character.user, character.id))


def remove(tx: Tx, character: Character) -> None:
    for statement in _REMOVE:
        tx.change(statement, id=character.id, user=character.user)
