"""The numbered log."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import cycle, takewhile
from string import ascii_lowercase
from typing import Any, NamedTuple

from sqlalchemy import Boolean, ColumnElement, Select, Text, or_, select, update

from bot.store.schema import entries
from bot.store.sql import Tx, given, of_game

_ROWS_AT_ONCE = 250
_MAX_UNPOSTED = 40
_MAX_FOLLOWERS = 40
_MAX_UNSEALED_SHOWN = 30  # how many newly unsealed entries of each kind are loaded for a card
_MARKED_AT_ONCE = ascii_lowercase  # the parameters of `_MARK_POSTED`, one letter for each interaction
c = entries.c


class Entry(NamedTuple):
    """One row of the log."""

    game: int
    number: int
    kind: str
    at: int
    channel: int
    interaction: int
    user: int | None  # who made it, or None once they have been erased
    subject: int | None  # somebody else whom it concerns
    scene: int | None
    posted: bool  # whether the channel has seen it, or it was never meant to be posted
    sealed: bool
    secret_owner: int | None  # who may read it while it is sealed
    referees_may_read: bool
    salt: str | None
    seal: str | None
    total: int | None
    outcome: str | None
    dice: str
    inputs: str  # JSON of the command's options, apart from free text
    user_text: str
    event: str  # JSON of the event's tag, its fields, and its public summary if it was ever sealed


class EntryFilter(NamedTuple):
    """A choice of a game's entries, numbered from `first` to `last`. A field that is None matches any."""

    game: int
    first: int
    last: int
    channel: int | None = None
    user: int | None = None
    kind: str | None = None
    reader: int | None = None  # leave out the secrets that this person may not read
    is_referee: bool = False  # whether `reader` is a referee


def may_read_secret(entry: Any, user: Any, is_referee: Any) -> Any:
    """Say whether a person may read a sealed entry.

    Given the table's columns as `entry`, it returns the same rule as an SQL condition.
    """
    return (entry.secret_owner == user) | (entry.referees_may_read & is_referee)


def readable(columns: Any) -> ColumnElement[bool]:
    """Build the SQL condition that an entry is not sealed, or is a secret that the reader may read.

    It takes the parameters `reader` and `is_referee`.
    """
    return or_(~columns.sealed, may_read_secret(columns, given("reader"), given("is_referee", Boolean)))


_THIS = (of_game(entries), c.number == given("number"))
_ONE = select(entries).where(*_THIS)
_UNSEAL = update(entries).where(*_THIS).values(sealed=False)
_UNPOSTED = (
    select(entries)
    .where(c.channel == given("channel"), c.user == given("user"), ~c.posted)
    .limit(_MAX_UNPOSTED)
)
_MARK_POSTED = (
    update(entries).where(c.interaction.in_([given(name) for name in _MARKED_AT_ONCE])).values(posted=True)
)
_MARK_ONE_POSTED = (
    update(entries)
    .where(c.interaction == given("interaction"), c.number == given("number"))
    .values(posted=True)
)
_FOLLOWERS = select(entries).where(
    of_game(entries), c.number.between(given("first"), given("last")), c.interaction == given("interaction")
)
_OF_SCENE = (of_game(entries), c.scene == given("scene"))
# Adding "" to `kind` stops SQLite from searching the game's entries of that kind instead of the scene's.
_EARLIER = (*_OF_SCENE, c.number < given("number"), c.kind + "" == given("kind", Text))
_WITH_SEALS = (
    select(entries).where(*_EARLIER, c.seal.is_not(None)).order_by(c.number.desc()).limit(_MAX_UNSEALED_SHOWN)
)
_STILL_SEALED = _WITH_SEALS.where(c.sealed)
_UNSEAL_ALL = update(entries).where(*_EARLIER, c.sealed).values(sealed=False)
_OF_A_KIND_IN_SCENE = select(entries).where(*_OF_SCENE, c.kind + "" == given("kind", Text)).order_by(c.number)
_LATEST_OF_SCENE = select(entries).where(*_OF_SCENE).order_by(c.number.desc()).limit(given("limit"))


def add(tx: Tx, entry: Entry) -> None:
    tx.insert(entries, entry)


def one(tx: Tx, game: int, number: int) -> Entry | None:
    row = tx.first(_ONE, game=game, number=number)
    return Entry(*row) if row else None


def followers(tx: Tx, entry: Entry) -> list[Entry]:
    """List the entries that the same interaction made straight after this one, in the same scene."""
    after = {"first": entry.number + 1, "last": entry.number + _MAX_FOLLOWERS}
    later = sorted(
        Entry(*row) for row in tx.all(_FOLLOWERS, game=entry.game, interaction=entry.interaction, **after)
    )
    return list(takewhile(lambda each: each.scene == entry.scene, later))


def unposted(tx: Tx, channel: int, user: int) -> list[Entry]:
    return sorted(Entry(*row) for row in tx.all(_UNPOSTED, channel=channel, user=user))


def mark_posted(tx: Tx, interactions: Sequence[int]) -> None:
    """Mark every entry of these interactions as posted."""
    for start in range(0, len(interactions), len(_MARKED_AT_ONCE)):
        some = interactions[start : start + len(_MARKED_AT_ONCE)]
        tx.change(_MARK_POSTED, **dict(zip(_MARKED_AT_ONCE, cycle(some), strict=False)))


def mark_some_posted(tx: Tx, interaction: int, numbers: Iterable[int]) -> None:
    """Mark some of an interaction's entries as posted, when only their cards have arrived."""
    tx.change_each(_MARK_ONE_POSTED, ({"interaction": interaction, "number": each} for each in numbers))


def with_seals(tx: Tx, opener: Entry, kinds: Iterable[str], *, still_sealed: bool) -> list[Entry]:
    """List the latest entries of these kinds that were sealed in `opener`'s scene before it, oldest first.

    With `still_sealed`, leave out those that have been opened since.
    """
    statement, where = _STILL_SEALED if still_sealed else _WITH_SEALS, _earlier_than(opener)
    return sorted(Entry(*row) for kind in kinds for row in tx.all(statement, kind=kind, **where))


def unseal_all(tx: Tx, opener: Entry, kinds: Iterable[str]) -> None:
    """Unseal every entry of these kinds that came before `opener` in its scene."""
    tx.change_each(_UNSEAL_ALL, ({"kind": kind, **_earlier_than(opener)} for kind in kinds))


def _earlier_than(entry: Entry) -> dict[str, object]:
    return {"game": entry.game, "scene": entry.scene, "number": entry.number}


def latest_of_scene(tx: Tx, game: int, scene: int, limit: int) -> list[Entry]:
    return [Entry(*row) for row in tx.all(_LATEST_OF_SCENE, game=game, scene=scene, limit=limit)][::-1]


def of_scene(tx: Tx, game: int, scene: int, kind: str) -> list[Entry]:
    return [Entry(*row) for row in tx.all(_OF_A_KIND_IN_SCENE, game=game, scene=scene, kind=kind)]


def unseal(tx: Tx, entry: Entry) -> Entry:
    tx.change(_UNSEAL, game=entry.game, number=entry.number)
    return entry._replace(sealed=False)


def page(tx: Tx, which: EntryFilter, limit: int, *, newest: bool) -> list[Entry]:
    """Fetch the newest or the oldest few entries that match. Either way they come oldest first."""
    values = _parameters(which)
    rows = tx.all(_query_for(frozenset(values), newest, dice_only=False), limit=limit, **values)
    return [Entry(*row) for row in (reversed(rows) if newest else rows)]


def every(tx: Tx, which: EntryFilter) -> Iterator[Entry]:
    while found := page(tx, which, _ROWS_AT_ONCE, newest=False):
        yield from found
        which = which._replace(first=found[-1].number + 1)


def public_dice(tx: Tx, which: EntryFilter) -> Iterator[str]:
    """Yield the stored dice of each matching entry that was never sealed."""
    values = _parameters(which)
    statement = _query_for(frozenset(values), False, dice_only=True)
    while rows := tx.all(statement, limit=_ROWS_AT_ONCE, **values):
        yield from (row[1] for row in rows)
        values["first"] = rows[-1][0] + 1


def _parameters(which: EntryFilter) -> dict[str, object]:
    values = {name: value for name, value in which._asdict().items() if value is not None}
    if which.reader is None:
        del values["is_referee"]
    return values


@cache
def _query_for(names: frozenset[str], newest: bool, *, dice_only: bool) -> Select[Any]:
    """Build the query for a filter in which these fields are set."""
    statement = select(c.number, c.dice).where(c.seal.is_(None)) if dice_only else select(entries)
    statement = statement.where(of_game(entries), c.number.between(given("first"), given("last")))
    for name in sorted(names & {"channel", "user", "kind"}):
        statement = statement.where(c[name] == given(name, c[name].type))
    if "reader" in names:
        statement = statement.where(readable(c))
    return statement.order_by(c.number.desc() if newest else c.number).limit(given("limit"))
