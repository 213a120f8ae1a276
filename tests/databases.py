"""Databases for tests, and deadlines that a busy machine will not miss."""

from contextlib import contextmanager
from dataclasses import fields
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import NullPool, create_engine, inspect

from bot.features import registry
from bot.store.database import Database
from config.deadlines import Deadlines

PATIENT = Deadlines(**{each.name: 60 for each in fields(Deadlines)} | {"worker_idle": 10**9})


def migrated(url, deadlines=PATIENT):
    """Open a database at the latest version. A new SQLite file is a copy of one that was migrated once."""
    database = Database(url, deadlines)
    if database.path:
        database.engine.dialect = _sqlite_dialect()  # statements are compiled once for each of these
    if database.path and not database.path.exists():
        database.path.touch(0o600)
        database.path.write_bytes(_empty_file())
    else:
        database.migrate()
    return database


def drop_everything(url):
    with _alone_in(url) as connection:
        connection.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")


def delete_every_row(url):
    """Empty Tenfoot's tables in a PostgreSQL database, and drop any others that a test has made."""
    ours = [table.name for table in registry().catalog.tables]
    with _alone_in(url) as connection:
        for name in set(inspect(connection).get_table_names()) - {*ours, "alembic_version"}:
            connection.exec_driver_sql(f'DROP TABLE "{name}" CASCADE')
        connection.exec_driver_sql(";".join(f'DELETE FROM "{name}"' for name in reversed(ours)))


@contextmanager
def _alone_in(url):
    """Open a transaction on a PostgreSQL database, and cut off whatever an earlier test left connected."""
    with Database(url).engine.begin() as connection:
        connection.exec_driver_sql(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid != pg_backend_pid()"
        )
        yield connection


@cache
def _sqlite_dialect():
    with create_engine("sqlite://", poolclass=NullPool).connect() as connection:
        return connection.dialect


@cache
def _empty_file():
    with TemporaryDirectory() as folder:
        path = Path(folder, "empty.db")
        Database(f"sqlite:///{path}").migrate()
        return path.read_bytes()
