"""The numbered log."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Boolean, Select, Text, or_, select, update

from bot.store.schema import entries
from bot.store.sql import Tx, given, of_game

_PAGE = 2_000
_AT_ONCE = 16
_MAX_UNPOSTED = 40
_RECENT = 200
c = entries.c


class Entry(NamedTuple):
    game: int
    number: int
    kind: str
    at: int
    channel: int
    interaction: int
    user: int | None  # None once they have had their data deleted
    subject: int | None  # somebody else whom it concerns
    scene: int | None
    posted: bool
    sealed: bool
    keeper: int | None  # who may read it while it is sealed
    shared: bool  # the game's referees may too
    salt: str | None
    seal: str | None
    total: int | None
    outcome: str | None
    dice: str
    inputs: str  # the options that are numbers or choices
    words: str  # all that a person typed or is called, kept apart so that it can be erased
    facts: str


class Filter(NamedTuple):
    """Which entries of a game. A field that is None lets any through."""

    game: int
    first: int
    last: int
    channel: int | None = None
    user: int | None = None
    kind: str | None = None
    reader: int | None = None  # leave out the secrets that this person may not read
    referee: bool = False


_ONE = select(entries).where(of_game(entries), c.number == given("number"))
_UNPOSTED = (
    select(entries)
    .where(c.channel == given("channel"), c.user == given("user"), ~c.posted)
    .limit(_MAX_UNPOSTED)
)
_MARK_POSTED = (
    update(entries).where(c.interaction.in_([given(str(n)) for n in range(_AT_ONCE)])).values(posted=True)
)
_READABLE = or_(~c.sealed, c.keeper == given("reader"), c.shared & given("referee", Boolean))
_OF_SCENE = (of_game(entries), c.scene == given("scene"))
_SEALED_OF_SCENE = select(entries).where(*_OF_SCENE, c.sealed).order_by(c.number)
_LATEST_OF_SCENE = select(entries).where(*_OF_SCENE).order_by(c.number.desc()).limit(given("limit"))
_UNSEAL = update(entries).where(of_game(entries), c.number == given("number")).values(sealed=False)
_latest = (
    select(c.number, c.kind, c.words, c.keeper, c.sealed)
    .where(of_game(entries), c.user == given("user"))
    .order_by(c.number.desc())
    .limit(_RECENT)
    .subquery()
)
_RECENT_WORDS = (
    select(_latest.c.words)
    .where(_latest.c.kind == given("kind", Text), or_(~_latest.c.sealed, _latest.c.keeper == given("user")))
    .order_by(_latest.c.number.desc())
)


def add(tx: Tx, entry: Entry) -> None:
    tx.insert(entries, entry)


def one(tx: Tx, game: int, number: int) -> Entry | None:
    row = tx.first(_ONE, game=game, number=number)
    return Entry(*row) if row else None


def unposted(tx: Tx, channel: int, user: int) -> list[Entry]:
    return sorted(Entry(*row) for row in tx.all(_UNPOSTED, channel=channel, user=user))


def mark_posted(tx: Tx, interactions: Sequence[int]) -> None:
    for start in range(0, len(interactions), _AT_ONCE):
        tx.change(
            _MARK_POSTED, **{str(n): id_ for n, id_ in enumerate(interactions[start : start + _AT_ONCE])}
        )


def sealed_of_scene(tx: Tx, game: int, scene: int) -> list[Entry]:
    return [Entry(*row) for row in tx.all(_SEALED_OF_SCENE, game=game, scene=scene)]


def latest_of_scene(tx: Tx, game: int, scene: int, limit: int) -> list[Entry]:
    return [Entry(*row) for row in tx.all(_LATEST_OF_SCENE, game=game, scene=scene, limit=limit)][::-1]


def unseal(tx: Tx, entry: Entry) -> Entry:
    tx.change(_UNSEAL, game=entry.game, number=entry.number)
    return entry._replace(sealed=False)


def recent_words(tx: Tx, game: int, user: int, kind: str) -> list[str]:
    return [row[0] for row in tx.all(_RECENT_WORDS, game=game, user=user, kind=kind)]


def page(tx: Tx, which: Filter, limit: int, *, newest: bool) -> list[Entry]:
    """The newest or the oldest few, in rising order."""
    rows = tx.all(_matching(_narrowed(which), newest, dice_only=False), limit=limit, **which._asdict())
    return [Entry(*row) for row in (reversed(rows) if newest else rows)]


def every(tx: Tx, which: Filter) -> Iterator[Entry]:
    while found := page(tx, which, _PAGE, newest=False):
        yield from found
        which = which._replace(first=found[-1].number + 1)


def open_dice(tx: Tx, which: Filter) -> Iterator[str]:
    """The dice of each entry that was never sealed."""
    statement = _matching(_narrowed(which), False, dice_only=True)
    while rows := tx.all(statement, limit=_PAGE, **which._asdict()):
        yield from (row[1] for row in rows)
        which = which._replace(first=rows[-1][0] + 1)


def _narrowed(which: Filter) -> tuple[str, ...]:
    return tuple(name for name in ("channel", "user", "kind", "reader") if getattr(which, name) is not None)


@cache
def _matching(narrowed: tuple[str, ...], newest: bool, *, dice_only: bool) -> Select[Any]:
    columns = select(c.number, c.dice).where(c.seal.is_(None)) if dice_only else select(entries)
    return (
        columns.where(of_game(entries), c.number.between(given("first"), given("last")))
        .where(
            *(_READABLE if name == "reader" else c[name] == given(name, c[name].type) for name in narrowed)
        )
        .order_by(c.number.desc() if newest else c.number)
        .limit(given("limit"))
    )
