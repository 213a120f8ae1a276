"""The tries that have been used on each scene."""

from typing import NamedTuple

from sqlalchemy import delete, or_, select

from bot.store.scenes import SceneRow
from bot.store.schema import tries
from bot.store.sql import Tx, given, of_game


class Try(NamedTuple):
    game: int
    scene: int
    entry: int
    action: str
    user: int | None
    character: int | None


_OF_SCENE = (of_game(tries), tries.c.scene == given("scene"))
_USED = select(tries).where(*_OF_SCENE).order_by(tries.c.entry)
_REMOVE = delete(tries).where(*_OF_SCENE, or_(given("entry").is_(None), tries.c.entry == given("entry")))


def add(tx: Tx, used: Try) -> None:
    tx.insert(tries, used)


def used_on(tx: Tx, scene: SceneRow) -> list[Try]:
    return [Try(*row) for row in tx.all(_USED, game=scene.game, scene=scene.number)]


def remove(tx: Tx, scene: SceneRow, entry: int | None) -> None:
    """The try that one entry used, or with None, all of the scene's."""
    tx.change(_REMOVE, game=scene.game, scene=scene.number, entry=entry)
