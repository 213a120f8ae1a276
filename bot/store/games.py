"""Games, their channels and their referees."""

from typing import NamedTuple

from sqlalchemy import Boolean, Text, delete, exists, func, or_, select, update

from bot.store.schema import dm_requests, entries, games, places, referees, servers
from bot.store.sql import Tx, given, of_game


class Game(NamedTuple):
    id: int
    home: int  # its first channel, which is usually the one that it began in
    started: bool = False
    rulebook: str | None = None  # the digest of its overrides, if it has any
    repeat_as_text: bool = False  # for people who have embeds turned off
    clock: int | None = None  # the number of the scene that keeps its time, during a delve


class Whereabouts(NamedTuple):
    """Where a game is being played."""

    server: int
    channel: int
    thread_of: int | None = None  # the parent, if the channel is a thread
    may_join_parent: bool = False  # it is a public thread whose parent could be a channel or a forum


class GameStatus(NamedTuple):
    """What every interaction needs to know about its game, all found by one query."""

    game: Game
    last_number: int = 0  # the number of the newest entry
    is_referee: bool = False
    repeated: bool = False  # this interaction is in the log already
    has_unposted: bool = False  # this person has an entry here that the channel may not have seen
    is_out_of_date: bool = False  # its stored server or home is wrong, or the bot has left that server


_STATUS = (
    select(
        places.c.channel,
        select(func.max(entries.c.number)).where(entries.c.game == games.c.id).scalar_subquery(),
        exists().where(referees.c.game == games.c.id, referees.c.user == given("user")),
        exists().where(entries.c.interaction == given("interaction")),
        exists().where(
            entries.c.channel == given("channel"), entries.c.user == given("user"), ~entries.c.posted
        ),
        or_(
            games.c.server != given("server"),
            exists().where(servers.c.id == games.c.server, servers.c.left_at.is_not(None)),
        ),
        *(games.c[name] for name in Game._fields),
    )
    .join_from(places, games, places.c.game == games.c.id)
    .where(or_(places.c.channel == given("channel"), places.c.channel == given("parent")))
)
_SAVE = (
    update(games)
    .where(games.c.id == given("id"))
    .values(
        home=given("home"),
        started=given("started", Boolean),
        rulebook=given("rulebook", Text),
        repeat_as_text=given("repeat_as_text", Boolean),
        clock=given("clock"),
    )
)
_THIS = games.c.id == given("game")
_DISCARD = update(games).where(_THIS).values(deleted=True)
_MOVE_HOME = update(games).where(_THIS).values(home=given("home"))
_SET_SERVER = update(games).where(_THIS).values(server=given("server"))
_WAITING_THREAD = (
    select(places.c.channel)
    .where(places.c.parent == given("parent"), places.c.may_join_parent, places.c.deleted_at.is_(None))
    .order_by(places.c.game)
    .limit(1)
)
_GAME_AT = select(places.c.game).where(places.c.channel == given("channel"))
_HOME = select(games.c.home).where(_THIS)
_CHANNELS = select(places.c.channel).where(of_game(places)).order_by(places.c.channel)
_REFEREES = select(referees.c.user).where(of_game(referees)).order_by(referees.c.user)
_DISMISS = delete(referees).where(of_game(referees))
_WANTING_DMS = select(dm_requests.c.user).where(of_game(dm_requests))
_STOP_DMS = delete(dm_requests).where(of_game(dm_requests), dm_requests.c.user == given("user"))
_DISCARDED = select(games.c.id).where(games.c.deleted).limit(1)
_FORGET = delete(games).where(_THIS)


def status(
    tx: Tx, server: int, channel: int, parent: int | None, user: int, interaction: int
) -> GameStatus | None:
    """Fetch the status of a channel's own game, or else of its parent's. Return None if neither has one."""
    rows = tx.all(_STATUS, server=server, channel=channel, parent=parent, user=user, interaction=interaction)
    if not rows:
        return None
    nearest = rows[0] if rows[0][0] == channel else rows[-1]
    _, last_number, is_referee, repeated, unposted, stale, id_, home, started, *settings = nearest
    rulebook, as_text, clock = settings
    game = Game(id_, home, bool(started), rulebook, bool(as_text), clock)
    return GameStatus(game, last_number or 0, bool(is_referee), bool(repeated), bool(unposted), bool(stale))


def thread_played_first(tx: Tx, channel: int) -> int | None:
    """Find a public thread of this channel that began a game while the channel could have been a forum."""
    row = tx.first(_WAITING_THREAD, parent=channel)
    return row[0] if row else None


def create(tx: Tx, game: Game, where: Whereabouts) -> None:
    *settings, as_text, clock = game
    tx.insert(games, (*settings, False, as_text, where.server, clock))
    note_whereabouts(tx, game, where)


def note_whereabouts(tx: Tx, game: Game, where: Whereabouts) -> None:
    """Store a game's home channel and its server, and link that channel to the game."""
    is_home = where.channel == game.home
    place = (
        game.home,
        game.id,
        where.thread_of if is_home else None,
        where.may_join_parent and is_home,
        None,
    )
    tx.upsert(places, place, *(["parent", "may_join_parent"] if is_home else ["game"]))
    move_home(tx, game.id, game.home)
    set_server(tx, game.id, where.server)


def set_server(tx: Tx, game: int, server: int) -> None:
    tx.change(_SET_SERVER, game=game, server=server)


def move_home(tx: Tx, game: int, home: int) -> None:
    tx.change(_MOVE_HOME, game=game, home=home)


def discard(tx: Tx, game: int) -> None:
    """Mark a game as deleted. Its row stays until `forget` removes it."""
    tx.change(_DISCARD, game=game)


def save(tx: Tx, game: Game) -> None:
    tx.change(_SAVE, **game._asdict())


def link(tx: Tx, game: int, channel: int, thread_of: int | None) -> None:
    tx.insert(places, (channel, game, thread_of, False, None))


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


def wanting_dms(tx: Tx, game: int) -> list[int]:
    return [row[0] for row in tx.all(_WANTING_DMS, game=game)]


def set_wants_dms(tx: Tx, game: int, user: int, wanted: bool) -> None:
    if wanted:
        tx.insert_if_new(dm_requests, (game, user))
    else:
        tx.change(_STOP_DMS, game=game, user=user)


def any_discarded(tx: Tx) -> int | None:
    row = tx.first(_DISCARDED)
    return row[0] if row else None


def forget(tx: Tx, game: int) -> None:
    tx.change(_FORGET, game=game)
