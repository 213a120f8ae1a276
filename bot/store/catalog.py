"""Every table, shared or a feature's. Erasing a person and deleting a game go by their columns' marks."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Delete,
    MetaData,
    Table,
    Update,
    delete,
    func,
    select,
    tuple_,
    update,
)
from sqlalchemy.schema import sort_tables

from bot.store import departures, games, schema
from bot.store.columns import GAME, LARGE, MENTION, OWNER, SERVER, SIZE, UPLOADER
from bot.store.sql import Tx, given

FeatureTables = MetaData
_ERASED_AT_ONCE = 50
_SWEPT_AT_ONCE = 100


class Catalog:
    def __init__(self, of_features: Iterable[FeatureTables]) -> None:
        own = sort_tables([table for metadata in of_features for table in metadata.sorted_tables])
        for table in own:
            if not _marked([table], GAME, OWNER):
                raise ValueError(
                    f"Nothing would ever delete from {table}. Give it a game or an owner column."
                )
            if not table.primary_key:
                raise ValueError(
                    f"{table} needs a primary key, so that it can be deleted a few rows at a time."
                )
        self.tables = [*schema.metadata.sorted_tables, *own]
        self._erasures = [_erasure(column) for column in _marked(self.tables, OWNER, MENTION)]
        self._of_a_server = [
            delete(column.table).where(_some(column.table, column == given("server"), _SWEPT_AT_ONCE))
            for column in _marked(self.tables, SERVER)
        ]
        self._sizes = [
            select(func.sum(column)).where(column.table.c[UPLOADER] == given("user"))
            for column in _marked(self.tables, SIZE)
        ]
        self._discards: list[Delete] = []
        self._sweeps: list[Delete] = []
        for column in _marked(self.tables, GAME):
            of_game = column == given("game")
            if LARGE in column.table.info:
                self._sweeps.append(
                    delete(column.table).where(_some(column.table, of_game, column.table.info[LARGE]))
                )
            else:
                self._discards.append(delete(column.table).where(of_game))

    def erase_some(self, tx: Tx, user: int) -> bool:
        """Erase a person from a few rows, so that nobody waits long. False when nothing is left."""
        return sum(tx.count_changed(statement, user=user) for statement in self._erasures) > 0

    def bytes_uploaded(self, tx: Tx, user: int) -> int:
        """The size of all that is still stored of a person's uploads, in every game."""
        return sum(int(tx.all(statement, user=user)[0][0] or 0) for statement in self._sizes)

    def discard_game(self, tx: Tx, game: int) -> None:
        """Put a game out of everyone's reach at once. `sweep_some` empties the large tables afterwards."""
        games.discard(tx, game)
        for statement in self._discards:
            tx.change(statement, game=game)

    def delete_some_of_a_server(self, tx: Tx, server: int, now: int) -> bool:
        """False when nothing is left, or if somebody has brought the bot back."""
        if not departures.has_expired(tx, server, now):
            return False
        if (game := departures.a_game_on(tx, server)) is not None:
            self.discard_game(tx, game)
        elif not any(tx.count_changed(statement, server=server) for statement in self._of_a_server):
            departures.forget_server(tx, server)
        return True

    def drop_an_expired_channel(self, tx: Tx, now: int) -> bool:
        """Its game is discarded if it has no other. False if there is none to drop."""
        if (game := departures.unlink_an_expired_channel(tx, now)) is None:
            return False
        if not (channels := games.channels(tx, game)):
            self.discard_game(tx, game)
        elif games.home_of(tx, game) not in channels:
            games.move_home(tx, game, channels[0])
        return True

    def has_discarded_games(self, tx: Tx) -> bool:
        return games.any_discarded(tx) is not None

    def sweep_some(self, tx: Tx) -> bool:
        """Delete a few rows of a discarded game. False when nothing is left."""
        if (game := games.any_discarded(tx)) is None:
            return False
        if not any(tx.count_changed(statement, game=game) for statement in self._sweeps):
            games.forget(tx, game)
        return True


def names_people(tables: FeatureTables) -> bool:
    return bool(_marked(tables.sorted_tables, OWNER, MENTION))


def _marked(tables: Iterable[Table], *marks: str) -> list[Column[Any]]:
    return [column for table in tables for column in table.c if column.info.keys() & marks]


def _erasure(column: Column[Any]) -> Delete | Update:
    some = _some(column.table, column == given("user"), _ERASED_AT_ONCE)
    if OWNER in column.info:
        return delete(column.table).where(some)
    return update(column.table).where(some).values({column.name: None, **column.info[MENTION]})


def _some(table: Table, condition: ColumnElement[bool], limit: int) -> ColumnElement[bool]:
    return tuple_(*table.primary_key).in_(select(*table.primary_key).where(condition).limit(limit))
