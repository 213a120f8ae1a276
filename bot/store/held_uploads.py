"""Uploads that wait for their preview to be confirmed. None is kept for more than an hour."""

from typing import NamedTuple

from sqlalchemy import Text, delete, select

from bot.store.schema import held_uploads
from bot.store.sql import Tx, given, of_game

KEPT_SECONDS = 60 * 60
_MAX_IN_A_GAME = 5

c = held_uploads.c
_THIS = (of_game(held_uploads), c.id == given("id", Text))
_CONTENTS = select(c.contents).where(*_THIS, c.held_at > given("after"))
_NAMES = select(c.id, c.name).where(of_game(held_uploads)).order_by(c.held_at.desc(), c.id.desc())
_REMOVE = delete(held_uploads).where(*_THIS)
_OLDEST = select(c.game, c.id).where(c.held_at <= given("before")).limit(1)
_OF_PERSON = select(c.game, c.name, c.size).where(c.uploader == given("user"))


class HeldUpload(NamedTuple):
    game: int
    id: str
    uploader: int
    size: int
    held_at: int
    name: str
    contents: str


def add(tx: Tx, upload: HeldUpload) -> None:
    """Hold an upload, dropping the game's oldest if it has too many."""
    for id_ in [*names(tx, upload.game)][_MAX_IN_A_GAME - 1 :]:
        remove(tx, upload.game, id_)
    tx.insert(held_uploads, upload)


def contents(tx: Tx, game: int, id_: str, now: int) -> str | None:
    row = tx.first(_CONTENTS, game=game, id=id_, after=now - KEPT_SECONDS)
    return row[0] if row else None


def names(tx: Tx, game: int) -> dict[str, str]:
    """Fetch the names of a game's held uploads, by id, newest first."""
    return {row[0]: row[1] for row in tx.all(_NAMES, game=game)}


def remove(tx: Tx, game: int, id_: str) -> None:
    tx.change(_REMOVE, game=game, id=id_)


def remove_one_expired(tx: Tx, by: int) -> bool:
    """Remove one upload whose hour is up by the time `by`. Return False if there is none."""
    if row := tx.first(_OLDEST, before=by - KEPT_SECONDS):
        remove(tx, *row)
    return row is not None


def of_person(tx: Tx, user: int) -> list[tuple[int, str, int]]:
    """List the game, the name and the size of each upload that is held for a person."""
    return [(row[0], row[1], row[2]) for row in tx.all(_OF_PERSON, user=user)]
