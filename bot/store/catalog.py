"""Erasing a person and deleting a game or a server, in every table, by the marks on its columns."""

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
    """Every table, shared or a feature's, and the statements that erase and delete from them."""

    def __init__(self, of_features: Iterable[FeatureTables]) -> None:
        own = sort_tables([table for metadata in of_features for table in metadata.sorted_tables])
        for table in own:
            if not _marked_columns([table], GAME, OWNER):
                raise ValueError(
                    f"Nothing would ever delete from {table}. Give it a game or an owner column."
                )
            if not table.primary_key:
                raise ValueError(
                    f"{table} needs a primary key, so that it can be deleted a few rows at a time."
                )
        self.tables = [*schema.metadata.sorted_tables, *own]
        self._erasures = [_erasure(column) for column in _marked_columns(self.tables, OWNER, MENTION)]
        self._server_deletions = [
            delete(column.table).where(_at_most(column.table, column == given("server"), _SWEPT_AT_ONCE))
            for column in _marked_columns(self.tables, SERVER)
        ]
        self._sizes = [
            select(func.sum(column)).where(column.table.c[UPLOADER] == given("user"))
            for column in _marked_columns(self.tables, SIZE)
        ]
        self._discards: list[Delete] = []
        self._sweeps: list[Delete] = []
        for column in _marked_columns(self.tables, GAME):
            of_game = column == given("game")
            if LARGE in column.table.info:
                self._sweeps.append(
                    delete(column.table).where(_at_most(column.table, of_game, column.table.info[LARGE]))
                )
            else:
                self._discards.append(delete(column.table).where(of_game))

    def erase_some(self, tx: Tx, user: int) -> bool:
        """Erase a person from a few rows, so that nobody waits long. Return False if none was left."""
        return sum(tx.count_changed(statement, user=user) for statement in self._erasures) > 0

    def bytes_uploaded(self, tx: Tx, user: int) -> int:
        """Add up the size of a person's uploads that are still stored, in every game."""
        return sum(int(tx.all(statement, user=user)[0][0] or 0) for statement in self._sizes)

    def discard_game(self, tx: Tx, game: int) -> None:
        """Put a game out of everyone's reach at once. `sweep_some` empties the large tables afterwards."""
        games.discard(tx, game)
        for statement in self._discards:
            tx.change(statement, game=game)

    def delete_some_of_a_server(self, tx: Tx, server: int, now: int) -> bool:
        """Delete a little of the data of a server that the bot left long enough ago.

        Return False once nothing is left, or if the deletion has been called off.
        """
        if not departures.has_expired(tx, server, now):
            return False
        if (game := departures.a_game_on(tx, server)) is not None:
            self.discard_game(tx, game)
        elif not any(tx.count_changed(statement, server=server) for statement in self._server_deletions):
            departures.forget_server(tx, server)
        return True

    def drop_an_expired_channel(self, tx: Tx, now: int) -> bool:
        """Take one long-deleted channel out of its game, and discard the game if it has no other.

        Return False if there is no such channel.
        """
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
        """Delete a few rows of a discarded game. Return False if no such game is left."""
        if (game := games.any_discarded(tx)) is None:
            return False
        if not any(tx.count_changed(statement, game=game) for statement in self._sweeps):
            games.forget(tx, game)
        return True


def names_people(tables: FeatureTables) -> bool:
    """Say whether any of a feature's tables has a column that holds a person's id."""
    return bool(_marked_columns(tables.sorted_tables, OWNER, MENTION))


def _marked_columns(tables: Iterable[Table], *marks: str) -> list[Column[Any]]:
    return [column for table in tables for column in table.c if column.info.keys() & marks]


def _erasure(column: Column[Any]) -> Delete | Update:
    some = _at_most(column.table, column == given("user"), _ERASED_AT_ONCE)
    if OWNER in column.info:
        return delete(column.table).where(some)
    return update(column.table).where(some).values({column.name: None, **column.info[MENTION]})


def _at_most(table: Table, condition: ColumnElement[bool], limit: int) -> ColumnElement[bool]:
    """Build a condition that matches at most `limit` of the rows that meet `condition`."""
    return tuple_(*table.primary_key).in_(select(*table.primary_key).where(condition).limit(limit))
