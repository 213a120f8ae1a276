"""Who is ill spoken of in each game, and which offers may still be improved."""

from collections.abc import Iterator

from sqlalchemy import MetaData, Table, delete, select

from bot.cogs.characters import Character, character_column, characters_table
from bot.store.columns import LARGE, game_column, key, required
from bot.store.entries import Entry
from bot.store.schema import entries
from bot.store.sql import Tx, given, of_game

metadata = MetaData()

ill_will = Table("ill_will", metadata, game_column(), character_column(primary_key=True), required("entry"))
open_offers = Table(
    "open_offers", metadata, game_column(), key("entry"), character_column(), info={LARGE: 100}
)

_ILL_WILL = select(ill_will.c.character, ill_will.c.entry).where(of_game(ill_will))
_OF_PERSON = (
    select(characters_table.c.name, ill_will.c.game)
    .join_from(ill_will, characters_table)
    .where(characters_table.c.user == given("user"))
)
_CLEAR = delete(ill_will).where(of_game(ill_will), ill_will.c.character == given("id"))
_CLOSE = delete(open_offers).where(of_game(open_offers), open_offers.c.entry == given("entry"))
_OPEN = (
    select(entries)
    .join(open_offers, (open_offers.c.game == entries.c.game) & (open_offers.c.entry == entries.c.number))
    .where(of_game(open_offers), open_offers.c.character == given("id"))
)
_EMPLOYERS = {
    table: select(characters_table)
    .join_from(table, characters_table)
    .where(of_game(table), table.c.entry == given("entry"))
    for table in (ill_will, open_offers)
}


def ill_will_entries(tx: Tx, game: int) -> dict[int, int]:
    """Map each character who is ill spoken of to the entry of the latest offer that earned it."""
    return {row[0]: row[1] for row in tx.all(_ILL_WILL, game=game)}


def add_ill_will(tx: Tx, game: int, employer: Character, entry: int) -> None:
    tx.upsert(ill_will, (game, employer.id, entry), "entry")


def employer_with_ill_will(tx: Tx, game: int, entry: int) -> Character | None:
    return _employer(tx, ill_will, game, entry)


def clear_ill_will(tx: Tx, game: int, employer: Character) -> None:
    tx.change(_CLEAR, game=game, id=employer.id)


def open_offer(tx: Tx, game: int, entry: int, employer: Character) -> None:
    tx.insert(open_offers, (game, entry, employer.id))


def employer_of_open_offer(tx: Tx, game: int, entry: int) -> Character | None:
    """Find who made the offer in an entry, or return None if it is no longer open."""
    return _employer(tx, open_offers, game, entry)


def open_offers_by(tx: Tx, game: int, employer: Character) -> list[Entry]:
    return [Entry(*row) for row in tx.all(_OPEN, game=game, id=employer.id)]


def close_offer(tx: Tx, game: int, entry: int) -> None:
    tx.change(_CLOSE, game=game, entry=entry)


def export_person(tx: Tx, user: int) -> Iterator[dict[str, object]]:
    for name, game in tx.all(_OF_PERSON, user=user):
        yield {"ill_will_towards": name, "game": str(game)}


def _employer(tx: Tx, table: Table, game: int, entry: int) -> Character | None:
    row = tx.first(_EMPLOYERS[table], game=game, entry=entry)
    return Character(*row) if row else None
