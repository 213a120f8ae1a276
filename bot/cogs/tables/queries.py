"""Which of a game's own tables its players may use."""

from sqlalchemy import MetaData, Table, Text, delete, select

from bot.store.columns import game_column, key
from bot.store.sql import Tx, of_game

metadata = MetaData()
shared_tables = Table("shared_tables", metadata, game_column(), key("name", Text))

_SHARED = select(shared_tables.c.name).where(of_game(shared_tables))
_CLEAR = delete(shared_tables).where(of_game(shared_tables))


def shared(tx: Tx, game: int) -> set[str]:
    return {row[0] for row in tx.all(_SHARED, game=game)}


def set_shared(tx: Tx, game: int, names: set[str]) -> None:
    tx.change(_CLEAR, game=game)
    tx.insert_all(shared_tables, [(game, name) for name in sorted(names)])
