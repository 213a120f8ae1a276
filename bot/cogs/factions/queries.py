"""Each game's factions, and the log entries and scenes that concern each."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Boolean, Column, Integer, MetaData, Table, Text, and_, delete, select, update

from bot.store.columns import LARGE, game_column, key, mention_column, required
from bot.store.scenes import seen_from_here
from bot.store.schema import scenes
from bot.store.showings import Place
from bot.store.sql import Tx, given, of_game
from rules.parley import Terms, read_offers

metadata = MetaData()

factions = Table(
    "factions",
    metadata,
    game_column(),
    key("key", Text),
    required("name", Text),
    required("standing", Integer),
    Column("reaction_table", Text),
    required("wants", Text),
    required("scorns", Text),
    Column("rival", Text),
    required("notes", Text),
    mention_column("notes_by", {"notes": ""}),
)
# The entries that concern each faction. A meeting's entry has the number of its scene, and is `witnessed`
# unless that scene is secret. A referee's change is never `witnessed`.
dealings = Table(
    "dealings",
    metadata,
    game_column(),
    key("entry"),
    required("faction", Text),
    required("witnessed", Boolean),
    info={LARGE: 100},
)
d = dealings.c


class Faction(NamedTuple):
    game: int
    key: str  # the `name_key` of its name, which is the same however that is typed
    name: str
    standing: int = 0
    reaction_table: str | None = None
    wants: str = ""
    scorns: str = ""
    rival: str | None = None  # the rival faction's `key`
    notes: str = ""
    notes_by: int | None = None

    @property
    def terms(self) -> Terms:
        return Terms(read_offers(self.wants or None) or (), read_offers(self.scorns or None) or ())


_THIS = (of_game(factions), factions.c.key == given("key", Text))
_ITS_DEALINGS = (of_game(dealings), d.faction == given("key", Text))
_ALL = select(factions).where(of_game(factions)).order_by(factions.c.key)
_ONE = select(factions).where(*_THIS)
_OF_SCENE = (
    select(factions)
    .join(dealings, and_(d.game == factions.c.game, d.faction == factions.c.key))
    .where(of_game(dealings), d.entry == given("entry"))
)
_NOTED_BY = select(factions).where(factions.c.notes_by == given("user"))
_REMOVE = delete(factions).where(*_THIS)
_FORGET_DEALINGS = delete(dealings).where(*_ITS_DEALINGS)
_FORGET_RIVALRY = (
    update(factions).where(of_game(factions), factions.c.rival == given("key", Text)).values(rival=None)
)
_FORGET_DEALING = delete(dealings).where(of_game(dealings), d.entry == given("entry"))
_HISTORY = (
    select(d.entry)
    .where(*_ITS_DEALINGS, d.entry < given("before"))
    .order_by(d.entry.desc())
    .limit(given("limit"))
)
_IN_SIGHT = (
    select(scenes.c.number)
    .where(scenes.c.game == d.game, scenes.c.number == d.entry, seen_from_here())
    .exists()
)
_WITNESSED_HISTORY = _HISTORY.where(d.witnessed, _IN_SIGHT)
_KNOWN = _ALL.where(
    select(d.entry)
    .where(d.game == factions.c.game, d.faction == factions.c.key, d.witnessed, _IN_SIGHT)
    .exists()
)


def every(tx: Tx, game: int, seen_from: Place | None = None) -> list[Faction]:
    """List a game's factions. With `seen_from`, list only those that the players there have met."""
    rows = tx.all(_KNOWN, game=game, **seen_from._asdict()) if seen_from else tx.all(_ALL, game=game)
    return [Faction(*row) for row in rows]


def one(tx: Tx, game: int, key: str) -> Faction | None:
    row = tx.first(_ONE, game=game, key=key)
    return Faction(*row) if row else None


def of_scene(tx: Tx, game: int, scene: int) -> Faction | None:
    row = tx.first(_OF_SCENE, game=game, entry=scene)
    return Faction(*row) if row else None


def save(tx: Tx, faction: Faction) -> None:
    """Add a faction, or update all of it but its notes, which may have just been erased."""
    tx.upsert(factions, faction, "standing", "reaction_table", "wants", "scorns", "rival")


def save_notes(tx: Tx, faction: Faction) -> None:
    tx.upsert(factions, faction, "notes", "notes_by")


def remove(tx: Tx, faction: Faction) -> None:
    for statement in (_REMOVE, _FORGET_DEALINGS, _FORGET_RIVALRY):
        tx.change(statement, game=faction.game, key=faction.key)


def note_dealing(tx: Tx, faction: Faction, entry: int, *, witnessed: bool) -> None:
    tx.upsert(dealings, (faction.game, entry, faction.key, witnessed), "faction", "witnessed")


def forget_dealing(tx: Tx, game: int, entry: int) -> None:
    tx.change(_FORGET_DEALING, game=game, entry=entry)


def history(tx: Tx, faction: Faction, before: int, limit: int, seen_from: Place | None = None) -> list[int]:
    """List the entry numbers of a faction's dealings, newest first.

    With `seen_from`, list only those that the players there witnessed.
    """
    values = {"game": faction.game, "key": faction.key, "before": before, "limit": limit}
    rows = (
        tx.all(_WITNESSED_HISTORY, **values, **seen_from._asdict())
        if seen_from
        else tx.all(_HISTORY, **values)
    )
    return [row[0] for row in rows]


def export_person(tx: Tx, user: int) -> Iterator[dict[str, object]]:
    for faction in (Faction(*row) for row in tx.all(_NOTED_BY, user=user)):
        yield {"faction": faction.name, "game": str(faction.game), "notes": faction.notes}
