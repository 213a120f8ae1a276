"""Each game's choice of reaction table, which of its own tables are shared, and who imported each."""

from collections.abc import Iterator

from sqlalchemy import MetaData, Table, Text, delete, select

from bot.store.columns import game_column, key, owner_column, required
from bot.store.sql import Tx, given, of_game

metadata = MetaData()
shared_tables = Table("shared_tables", metadata, game_column(), key("name", Text))
reaction_choices = Table("reaction_choices", metadata, game_column(), required("id", Text))
table_uploaders = Table("table_uploaders", metadata, game_column(), key("id", Text), owner_column())

_CHOSEN = select(reaction_choices.c.id).where(of_game(reaction_choices))
_CLEAR_CHOICE = delete(reaction_choices).where(of_game(reaction_choices))
_UPLOADERS = select(table_uploaders.c.id, table_uploaders.c.user).where(of_game(table_uploaders))
_CLEAR_UPLOADERS = delete(table_uploaders).where(of_game(table_uploaders))
_UPLOADED = select(table_uploaders).where(table_uploaders.c.user == given("user"))
_SHARED = select(shared_tables.c.name).where(of_game(shared_tables))
_CLEAR = delete(shared_tables).where(of_game(shared_tables))


def shared(tx: Tx, game: int) -> set[str]:
    return {row[0] for row in tx.all(_SHARED, game=game)}


def set_shared(tx: Tx, game: int, names: set[str]) -> None:
    tx.change(_CLEAR, game=game)
    tx.insert_all(shared_tables, [(game, name) for name in sorted(names)])


def chosen_reaction_table(tx: Tx, game: int) -> str | None:
    row = tx.first(_CHOSEN, game=game)
    return row[0] if row else None


def choose_reaction_table(tx: Tx, game: int, id_: str | None) -> None:
    if id_:
        tx.upsert(reaction_choices, (game, id_), "id")
    else:
        tx.change(_CLEAR_CHOICE, game=game)


def uploaders(tx: Tx, game: int) -> dict[str, int]:
    return {row[0]: row[1] for row in tx.all(_UPLOADERS, game=game)}


def set_uploaders(tx: Tx, game: int, by_id: dict[str, int]) -> None:
    tx.change(_CLEAR_UPLOADERS, game=game)
    tx.insert_all(table_uploaders, [(game, *each) for each in by_id.items()])


def export_person(tx: Tx, user: int) -> Iterator[dict[str, object]]:
    for game, id_, _ in tx.all(_UPLOADED, user=user):
        yield {"uploaded_table": id_, "game": str(game)}
