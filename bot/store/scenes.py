"""Scenes of every kind."""

from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Boolean, Select, Text, select, update

from bot.store.schema import scenes
from bot.store.sql import Row, Tx, given, of_game

c = scenes.c


class SceneRow(NamedTuple):
    game: int
    number: int  # that of the entry that made it
    kind: str
    channel: int
    home: int  # the channel, or the parent of a public thread
    maker: int | None
    maker_only: bool  # a secret from before the game started, which its referees don't get
    active: bool
    rulebook: str | None  # the digest of the game's overrides when it was made
    name_key: str
    user_text: str
    state: str
    defaults: str  # the digest of the shipped rules when it was made


class SceneFilter(NamedTuple):
    """Which scenes. A field that is None lets any through."""

    active: bool | None = None
    channel: int | None = None
    home: int | None = None
    number: int | None = None
    name_key: str | None = None
    name_contains: str | None = None


_THIS = (of_game(scenes), c.number == given("number"))
_ONE = select(scenes).where(*_THIS)
_SAVE = (
    update(scenes)
    .where(*_THIS)
    .values(
        channel=given("channel"),
        home=given("home"),
        maker_only=given("maker_only", Boolean),
        active=given("active", Boolean),
        state=given("state", Text),
    )
)
_OTHERS = select(c.number).where(of_game(scenes), c.active, c.maker != given("user")).limit(1)


def add(tx: Tx, scene: SceneRow) -> None:
    tx.insert(scenes, scene)


def save(tx: Tx, scene: SceneRow) -> None:
    tx.change(
        _SAVE,
        game=scene.game,
        number=scene.number,
        channel=scene.channel,
        home=scene.home,
        maker_only=scene.maker_only,
        active=scene.active,
        state=scene.state,
    )


def one(tx: Tx, game: int, number: int) -> SceneRow | None:
    row = tx.first(_ONE, game=game, number=number)
    return _scene(row) if row else None


def newest(tx: Tx, game: int, kind: str, which: SceneFilter, limit: int) -> list[SceneRow]:
    values = {name: value for name, value in which._asdict().items() if value is not None}
    if which.name_contains is not None:
        escaped = "".join(f"/{letter}" if letter in "%_/" else letter for letter in which.name_contains)
        values["name_contains"] = f"%{escaped}%"
    return [
        _scene(row) for row in tx.all(_newest(tuple(values)), game=game, kind=kind, limit=limit, **values)
    ]


def others_have_active(tx: Tx, game: int, user: int) -> bool:
    return tx.first(_OTHERS, game=game, user=user) is not None


def _scene(row: Row) -> SceneRow:
    scene = SceneRow(*row)  # SQLite gives a boolean as 0 or 1
    return scene._replace(maker_only=bool(scene.maker_only), active=bool(scene.active))


@cache
def _newest(names: tuple[str, ...]) -> Select[Any]:
    conditions = [
        c.name_key.like(given(name, Text), escape="/")
        if name == "name_contains"
        else c[name] == given(name, c[name].type)
        for name in ("kind", *names)
    ]
    return select(scenes).where(of_game(scenes), *conditions).order_by(c.number.desc()).limit(given("limit"))
