"""Games, their channels, their referees and their house rules."""

from typing import NamedTuple

from sqlalchemy import Boolean, Integer, Text, delete, exists, func, or_, select, tuple_, update

from bot.store.schema import entries, games, in_use, places, referees, rulebooks, scenes, tries
from bot.store.sql import Tx, given, of_game

_SWEEP = 500


class Game(NamedTuple):
    id: int
    home: int
    started: bool = False
    dungeon_level: int | None = None
    reaction_table: str | None = None
    rulebook: str | None = None  # the digest of its own rules, if it has any
    deleted: bool = False


class Arrival(NamedTuple):
    """All that every interaction needs to know, which one query finds."""

    game: Game
    last: int  # the newest entry's number
    referee: bool
    repeated: bool  # this interaction is in the log already
    unposted: bool  # this person has an entry here that the channel may not have seen


_ARRIVE = (
    select(
        places.c.channel,
        select(func.max(entries.c.number)).where(entries.c.game == games.c.id).scalar_subquery(),
        exists().where(referees.c.game == games.c.id, referees.c.user == given("user")),
        exists().where(entries.c.interaction == given("interaction")),
        exists().where(
            entries.c.channel == given("channel"), entries.c.user == given("user"), ~entries.c.posted
        ),
        *games.c,
    )
    .join_from(places, games, places.c.game == games.c.id)
    .where(or_(places.c.channel == given("channel"), places.c.channel == given("parent")))
)
_SAVE = (
    update(games)
    .where(games.c.id == given("id"))
    .values(
        started=given("started", Boolean),
        dungeon_level=given("dungeon_level", Integer),
        reaction_table=given("reaction_table", Text),
        rulebook=given("rulebook", Text),
        deleted=given("deleted", Boolean),
    )
)
_GAME_AT = select(places.c.game).where(places.c.channel == given("channel"))
_HOME = select(games.c.home).where(games.c.id == given("game"))
_CHANNELS = select(places.c.channel).where(of_game(places)).order_by(places.c.channel)
_REFEREES = select(referees.c.user).where(of_game(referees)).order_by(referees.c.user)
_DISMISS = delete(referees).where(of_game(referees))
_RULEBOOK = select(rulebooks.c.body).where(of_game(rulebooks), rulebooks.c.digest == given("digest", Text))
_PRUNE = delete(rulebooks).where(
    of_game(rulebooks),
    rulebooks.c.digest != given("current", Text),
    rulebooks.c.digest.not_in(
        select(scenes.c.rulebook).where(of_game(scenes), scenes.c.rulebook.is_not(None))
    ),
)
_DETACH = [delete(table).where(of_game(table)) for table in (places, referees, in_use, rulebooks)]
_DELETED = select(games.c.id).where(games.c.deleted).limit(1)
_FORGET = delete(games).where(games.c.id == given("game"))
_SWEEPS = [
    delete(table).where(
        tuple_(*table.primary_key).in_(select(*table.primary_key).where(of_game(table)).limit(_SWEEP))
    )
    for table in (tries, scenes, entries)
]


def arrive(tx: Tx, channel: int, parent: int | None, user: int, interaction: int) -> Arrival | None:
    """The channel's own game, or else its parent's."""
    rows = tx.all(_ARRIVE, channel=channel, parent=parent, user=user, interaction=interaction)
    if not rows:
        return None
    nearest = rows[0] if rows[0][0] == channel else rows[-1]
    _, last, referee, repeated, unposted, id_, home, started, *rest = nearest
    game = Game(id_, home, bool(started), *rest[:-1])
    return Arrival(game, last or 0, bool(referee), bool(repeated), bool(unposted))


def create(tx: Tx, game: Game) -> None:
    tx.insert(games, game)
    link(tx, game.id, game.home)


def save(tx: Tx, game: Game) -> None:
    tx.change(_SAVE, **game._asdict())


def link(tx: Tx, game: int, channel: int) -> None:
    tx.insert(places, (channel, game))


def game_at(tx: Tx, channel: int) -> int | None:
    row = tx.first(_GAME_AT, channel=channel)
    return row[0] if row else None


def home_of(tx: Tx, game: int) -> int:
    return int(tx.all(_HOME, game=game)[0][0])


def channels(tx: Tx, game: int) -> list[int]:
    return [row[0] for row in tx.all(_CHANNELS, game=game)]


def referees_of(tx: Tx, game: int) -> list[int]:
    return [row[0] for row in tx.all(_REFEREES, game=game)]


def set_referees(tx: Tx, game: int, users: list[int]) -> None:
    tx.change(_DISMISS, game=game)
    tx.insert_all(referees, [(game, user) for user in users])


def rulebook(tx: Tx, game: int, digest: str) -> str | None:
    row = tx.first(_RULEBOOK, game=game, digest=digest)
    return row[0] if row else None


def add_rulebook(tx: Tx, game: Game, digest: str, body: str) -> None:
    """Store one, and drop the others that neither the game nor any of its scenes uses."""
    tx.change(_PRUNE, game=game.id, current=game.rulebook or "")
    if rulebook(tx, game.id, digest) is None:
        tx.insert(rulebooks, (game.id, digest, body))


def discard(tx: Tx, game: Game) -> None:
    """Put a game beyond anyone's reach at once. `sweep` removes the bulk of it."""
    save(tx, game._replace(deleted=True))
    for statement in _DETACH:
        tx.change(statement, game=game.id)


def sweep(tx: Tx) -> bool:
    """Remove a little of a discarded game. False when nothing is left."""
    if (row := tx.first(_DELETED)) is None:
        return False
    if not any(tx.change(statement, game=row[0]) for statement in _SWEEPS):
        tx.change(_FORGET, game=row[0])
    return True
