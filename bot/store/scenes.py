"""Scenes of every kind."""

from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Boolean, ColumnElement, Select, Text, exists, func, or_, select, update

from bot.store.schema import scenes, showings
from bot.store.sql import Row, Tx, containing, given, of_game

c = scenes.c


class SceneRow(NamedTuple):
    game: int
    number: int  # that of the entry that made it
    kind: str
    channel: int  # where it was made
    home: int  # that channel, or the parent of a public thread
    maker: int | None
    maker_only: bool  # made in secret before `/game start`, so only its maker runs it
    active: bool
    rulebook: str | None  # the digest of the game's overrides when it was made
    name_key: str
    user_text: str
    state: str
    defaults: str  # the digest of the shipped rules when it was made


class SceneFilter(NamedTuple):
    """Which scenes. A field that is None lets any through."""

    active: bool | None = None
    seen_from: tuple[int, int] | None = None  # a channel and its home: shown there, or in the home's threads
    number: int | None = None
    name_key: str | None = None
    name_contains: str | None = None
    after: int | None = None  # a number


_THIS = (of_game(scenes), c.number == given("number"))
_ONE = select(scenes).where(*_THIS)
_COUNTS = select(scenes.c.kind, func.count()).where(of_game(scenes)).group_by(scenes.c.kind)
_SAVE = (
    update(scenes)
    .where(*_THIS)
    .values(
        maker_only=given("maker_only", Boolean),
        active=given("active", Boolean),
        state=given("state", Text),
    )
)
_SAVE_TEXT = (
    update(scenes).where(*_THIS).values(name_key=given("name_key", Text), user_text=given("user_text", Text))
)
_OTHERS = select(c.number).where(of_game(scenes), c.active, c.maker != given("user")).limit(1)


def add(tx: Tx, scene: SceneRow) -> None:
    tx.insert(scenes, scene)


def save(tx: Tx, scene: SceneRow) -> None:
    tx.change(
        _SAVE,
        game=scene.game,
        number=scene.number,
        maker_only=scene.maker_only,
        active=scene.active,
        state=scene.state,
    )


def save_text(tx: Tx, game: int, number: int, name_key: str, user_text: str) -> None:
    """It is apart from `save`, which must never write back words that have just been erased."""
    tx.change(_SAVE_TEXT, game=game, number=number, name_key=name_key, user_text=user_text)


def one(tx: Tx, game: int, number: int) -> SceneRow | None:
    row = tx.first(_ONE, game=game, number=number)
    return _scene(row) if row else None


def newest(tx: Tx, game: int, kind: str, which: SceneFilter, limit: int) -> list[SceneRow]:
    values = _values(which)
    return [
        _scene(row) for row in tx.all(_newest(tuple(values)), game=game, kind=kind, limit=limit, **values)
    ]


def names(tx: Tx, game: int, kind: str, which: SceneFilter, limit: int) -> dict[int, str]:
    """The `name_key` of the newest scenes that match, by number."""
    values = _values(which)
    return {
        row[0]: row[1] for row in tx.all(_names(tuple(values)), game=game, kind=kind, limit=limit, **values)
    }


def others_have_active(tx: Tx, game: int, user: int) -> bool:
    return tx.first(_OTHERS, game=game, user=user) is not None


def seen_from_here() -> ColumnElement[bool]:
    """A condition with the parameters `channel` and `home`."""
    shown = showings.c
    here = or_(shown.home == given("home"), shown.channel == given("channel"))
    return or_(c.home == given("home"), exists().where(shown.game == c.game, shown.scene == c.number, here))


def _scene(row: Row) -> SceneRow:
    scene = SceneRow(*row)  # SQLite gives a boolean as 0 or 1
    return scene._replace(maker_only=bool(scene.maker_only), active=bool(scene.active))


def _values(which: SceneFilter) -> dict[str, object]:
    values = {name: value for name, value in which._asdict().items() if value is not None}
    if which.name_contains is not None:
        values["name_contains"] = containing(which.name_contains)
    if which.seen_from is not None:
        values["channel"], values["home"] = values.pop("seen_from")
    return values


def _conditions(names: tuple[str, ...]) -> list[ColumnElement[bool]]:
    conditions = [of_game(scenes), c.kind == given("kind", Text)]
    conditions += [
        c[name] == given(name, c[name].type) for name in ("active", "number", "name_key") if name in names
    ]
    if "name_contains" in names:
        conditions.append(c.name_key.like(given("name_contains", Text), escape="/"))
    if "after" in names:
        conditions.append(c.number > given("after"))
    if "home" in names:
        conditions.append(seen_from_here())
    return conditions


@cache
def _newest(names: tuple[str, ...]) -> Select[Any]:
    return select(scenes).where(*_conditions(names)).order_by(c.number.desc()).limit(given("limit"))


@cache
def _names(names: tuple[str, ...]) -> Select[Any]:
    return _newest(names).with_only_columns(c.number, c.name_key)


def counts_by_kind(tx: Tx, game: int) -> dict[str, int]:
    return {row[0]: row[1] for row in tx.all(_COUNTS, game=game)}
