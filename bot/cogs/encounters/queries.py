"""The offers that wait for a referee, and the table rows whose creatures have been met."""

from sqlalchemy import MetaData, Table, and_, delete, select

from bot.store.columns import LARGE, game_column, key, required
from bot.store.schema import scenes
from bot.store.sql import Tx, given, of_game

metadata = MetaData()

# Each encounter's state holds its offers. This table finds the waiting ones without loading every encounter.
waiting_offers = Table(
    "waiting_offers", metadata, game_column(), key("entry"), required("scene"), info={LARGE: 100}
)
met_rows = Table("met_rows", metadata, game_column(), key("entry"), required("scene"), info={LARGE: 100})
w = waiting_offers.c

_WAITING = (
    select(w.entry, w.scene)
    .join(scenes, and_(scenes.c.game == w.game, scenes.c.number == w.scene))
    .where(of_game(waiting_offers), scenes.c.active)
    .order_by(w.entry)
    .limit(given("limit"))
)
_STOP_WAITING = delete(waiting_offers).where(of_game(waiting_offers), w.entry == given("entry"))
_MET = select(met_rows.c.scene).where(of_game(met_rows), met_rows.c.entry == given("entry"))


def waiting(tx: Tx, game: int, limit: int) -> list[tuple[int, int]]:
    """List the entry and scene numbers of the offers that wait in active encounters, oldest first."""
    return [(row[0], row[1]) for row in tx.all(_WAITING, game=game, limit=limit)]


def start_waiting(tx: Tx, game: int, entry: int, scene: int) -> None:
    tx.insert(waiting_offers, (game, entry, scene))


def stop_waiting(tx: Tx, game: int, entry: int) -> None:
    tx.change(_STOP_WAITING, game=game, entry=entry)


def met_as(tx: Tx, game: int, entry: int) -> int | None:
    """Return the number of the encounter that was started from a roll on a table, if there is one."""
    row = tx.first(_MET, game=game, entry=entry)
    return row[0] if row else None


def note_met(tx: Tx, game: int, entry: int, scene: int) -> None:
    tx.insert(met_rows, (game, entry, scene))
