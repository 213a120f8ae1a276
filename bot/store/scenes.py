"""Scenes of every kind."""

from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Boolean, ColumnElement, Select, Text, exists, func, or_, select, update

from bot.store.schema import scenes, showings
from bot.store.sql import Row, Tx, containing, given, of_game

c = scenes.c


class SceneRow(NamedTuple):
    game: int
    number: int  # the number of the entry that made it
    kind: str
    channel: int  # where it was made
    home: int  # the same channel, or its parent if it is a public thread
    maker: int | None
    maker_only: bool  # made in secret before `/game start`, so only its maker runs it
    active: bool
    rulebook: str | None  # the digest of the game's overrides when it was made
    name_key: str
    user_text: str
    state: str
    defaults: str  # the digest of the shipped rules when it was made


class SceneFilter(NamedTuple):
    """A choice of a game's scenes. A field that is None matches any."""

    active: bool | None = None
    # A channel and its home. It matches scenes shown in either, or in any of the home's public threads.
    seen_from: tuple[int, int] | None = None
    number: int | None = None
    name_key: str | None = None
    name_contains: str | None = None
    after: int | None = None  # matches scenes with a higher number than this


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
    """Write a scene's state, `active` and `maker_only`, but not its text."""
    tx.change(
        _SAVE,
        game=scene.game,
        number=scene.number,
        maker_only=scene.maker_only,
        active=scene.active,
        state=scene.state,
    )


def save_text(tx: Tx, game: int, number: int, name_key: str, user_text: str) -> None:
    """Write a scene's text.

    This is separate from `save` so that a change of state never writes back words that have just been erased.
    """
    tx.change(_SAVE_TEXT, game=game, number=number, name_key=name_key, user_text=user_text)


def one(tx: Tx, game: int, number: int) -> SceneRow | None:
    row = tx.first(_ONE, game=game, number=number)
    return _scene(row) if row else None


def newest(tx: Tx, game: int, kind: str, which: SceneFilter, limit: int) -> list[SceneRow]:
    values = _parameters(which)
    return [
        _scene(row)
        for row in tx.all(_newest_query(tuple(values)), game=game, kind=kind, limit=limit, **values)
    ]


def names(tx: Tx, game: int, kind: str, which: SceneFilter, limit: int) -> dict[int, str]:
    """Fetch the `name_key` of the newest scenes that match, by number."""
    values = _parameters(which)
    return {
        row[0]: row[1]
        for row in tx.all(_names_query(tuple(values)), game=game, kind=kind, limit=limit, **values)
    }


def others_have_active(tx: Tx, game: int, user: int) -> bool:
    """Say whether anybody but this person is the maker of an active scene in the game."""
    return tx.first(_OTHERS, game=game, user=user) is not None


def seen_from_here() -> ColumnElement[bool]:
    """Build the SQL condition that a scene has been shown in a channel, its home or the home's threads.

    It takes the parameters `channel` and `home`.
    """
    shown = showings.c
    here = or_(shown.home == given("home"), shown.channel == given("channel"))
    return or_(c.home == given("home"), exists().where(shown.game == c.game, shown.scene == c.number, here))


def _scene(row: Row) -> SceneRow:
    scene = SceneRow(*row)  # SQLite gives a boolean as 0 or 1
    return scene._replace(maker_only=bool(scene.maker_only), active=bool(scene.active))


def _parameters(which: SceneFilter) -> dict[str, object]:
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
def _newest_query(names: tuple[str, ...]) -> Select[Any]:
    return select(scenes).where(*_conditions(names)).order_by(c.number.desc()).limit(given("limit"))


@cache
def _names_query(names: tuple[str, ...]) -> Select[Any]:
    return _newest_query(names).with_only_columns(c.number, c.name_key)


def counts_by_kind(tx: Tx, game: int) -> dict[str, int]:
    return {row[0]: row[1] for row in tx.all(_COUNTS, game=game)}
