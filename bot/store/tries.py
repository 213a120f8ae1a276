"""The tries that have been used on each scene."""

from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Text, delete, exists, select, update

from bot.store.scenes import SceneRow
from bot.store.schema import scenes, tries
from bot.store.sql import Tx, given, of_game

c = tries.c


class Try(NamedTuple):
    game: int
    scene: int
    entry: int
    action: str
    user: int | None
    character: int | None
    user_hash: str | None = None  # replaces `user` once that person has been erased
    by_retainer: bool = False


_OF_SCENE = (of_game(tries), c.scene == given("scene"))
_THIS = (*_OF_SCENE, c.entry == given("entry"))
_USED = select(tries).where(*_OF_SCENE).order_by(c.entry)
_REMOVE = delete(tries).where(*_THIS)
_IS_ACTIVE = exists().where(scenes.c.game == c.game, scenes.c.number == c.scene, scenes.c.active)
_TO_HASH = select(c.game, c.scene, c.entry).where(c.user == given("user"), _IS_ACTIVE).limit(given("limit"))
_HASH = update(tries).where(*_THIS).values(user=None, character=None, user_hash=given("hash", Text))
_DROP_HASHES = delete(tries).where(c.user_hash.is_not(None), ~_IS_ACTIVE)
_DROP_HASHES_OF_SCENE = _DROP_HASHES.where(*_OF_SCENE)


def user_hash(game: int, scene: int, user: int) -> str:
    """Hash a person's id. The hash is different for each scene, so it links nothing else to them."""
    return sha256(f"{game}|{scene}|{user}".encode()).hexdigest()


def add(tx: Tx, used: Try) -> None:
    tx.insert(tries, used)


def used_on(tx: Tx, scene: SceneRow) -> list[Try]:
    return [Try(*row) for row in tx.all(_USED, game=scene.game, scene=scene.number)]


def remove(tx: Tx, used: list[Try]) -> None:
    tx.change_each(_REMOVE, ({"game": each.game, "scene": each.scene, "entry": each.entry} for each in used))


def hash_some(tx: Tx, user: int, limit: int) -> bool:
    """Replace a person's id with a hash in some of their tries on active scenes.

    Return False if none was left.
    """
    rows = tx.all(_TO_HASH, user=user, limit=limit)
    for game, scene, entry in rows:
        tx.change(_HASH, game=game, scene=scene, entry=entry, hash=user_hash(game, scene, user))
    return bool(rows)


def drop_hashes(tx: Tx, scene: SceneRow | None = None) -> None:
    """Delete erased people's tries from scenes that are not active: from this one, or from them all."""
    if scene:
        tx.change(_DROP_HASHES_OF_SCENE, game=scene.game, scene=scene.number)
    else:
        tx.change(_DROP_HASHES)
