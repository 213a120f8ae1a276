"""Traps and encounters, and the tries that have been used on them."""

from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Boolean, Select, Text, delete, or_, select, update

from bot.store.schema import scenes, tries
from bot.store.sql import Row, Tx, given, of_game

c = scenes.c


class Scene(NamedTuple):
    game: int
    number: int  # that of the entry that made it
    kind: str
    channel: int
    home: int  # the channel, or the parent of a public thread
    maker: int | None
    kept: bool  # a secret from before the game started, which stays with its maker
    open: bool
    rulebook: str | None
    name_key: str
    words: str
    state: str


class Try(NamedTuple):
    game: int
    scene: int
    entry: int
    action: str
    user: int | None
    character: int | None


_THIS = (of_game(scenes), c.number == given("number"))
_ONE = select(scenes).where(*_THIS)
_SAVE = (
    update(scenes)
    .where(*_THIS)
    .values(
        channel=given("channel"),
        home=given("home"),
        kept=given("kept", Boolean),
        open=given("open", Boolean),
        state=given("state", Text),
    )
)
_OTHERS = select(c.number).where(of_game(scenes), c.open, c.maker != given("user")).limit(1)
_OF_SCENE = (of_game(tries), tries.c.scene == given("scene"))
_TRIES = select(tries).where(*_OF_SCENE).order_by(tries.c.entry)
_FORGIVE = delete(tries).where(*_OF_SCENE, or_(given("entry").is_(None), tries.c.entry == given("entry")))


def _scene(row: Row) -> Scene:
    return Scene._make((*row[:6], bool(row[6]), bool(row[7]), *row[8:]))


def add(tx: Tx, scene: Scene) -> None:
    tx.insert(scenes, scene)


def save(tx: Tx, scene: Scene) -> None:
    tx.change(_SAVE, **scene._asdict())


def one(tx: Tx, game: int, number: int) -> Scene | None:
    row = tx.first(_ONE, game=game, number=number)
    return _scene(row) if row else None


def newest(tx: Tx, game: int, kind: str, limit: int, **narrowed: Any) -> list[Scene]:
    """Narrow by any column, or by `holding` some text in the name. None narrows nothing."""
    if holding := narrowed.pop("holding", None):
        narrowed["holding"] = "%" + "".join("/" + x if x in "%_/" else x for x in holding) + "%"
    names = tuple(name for name, value in narrowed.items() if value is not None)
    return [_scene(row) for row in tx.all(_newest(names), game=game, kind=kind, limit=limit, **narrowed)]


def others_have_open(tx: Tx, game: int, user: int) -> bool:
    return tx.first(_OTHERS, game=game, user=user) is not None


def add_try(tx: Tx, used: Try) -> None:
    tx.insert(tries, used)


def tries_at(tx: Tx, scene: Scene) -> list[Try]:
    return [Try(*row) for row in tx.all(_TRIES, game=scene.game, scene=scene.number)]


def forgive(tx: Tx, scene: Scene, entry: int | None = None) -> None:
    """Give back the try that one entry used, or all of them."""
    tx.change(_FORGIVE, game=scene.game, scene=scene.number, entry=entry)


@cache
def _newest(names: tuple[str, ...]) -> Select[Any]:
    conditions = [
        c.name_key.like(given(name, Text), escape="/")
        if name == "holding"
        else c[name] == given(name, c[name].type)
        for name in ("kind", *names)
    ]
    return select(scenes).where(of_game(scenes), *conditions).order_by(c.number.desc()).limit(given("limit"))
