"""Copies of a whole database: a backup, and the move to PostgreSQL."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func, insert, select

from bot.store.catalog import Catalog
from bot.store.database import Database
from rules.errors import Refusal

_ROWS_AT_ONCE = 5_000


def back_up(database: Database, target: Path) -> None:
    """A consistent copy of a live SQLite database. The file appears only once it is whole."""
    _check_file(database, "For PostgreSQL, use pg_dump.")
    if target.exists():
        raise Refusal(f"{target} exists already. Give a new name.")
    try:
        with (
            TemporaryDirectory(dir=target.parent) as folder,
            closing(database.engine.raw_connection()) as source,
        ):
            copy = Path(folder, "copy")
            copy.touch(0o600)
            source.cursor().execute("VACUUM INTO ?", (str(copy),))
            with copy.open("rb+") as file:
                os.fsync(file.fileno())
            copy.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"The backup to {target} failed: {getattr(error, 'strerror', error)}") from None


def move(source: Database, target: Database, catalog: Catalog) -> dict[str, int]:
    """Copy every row into an empty database, in one transaction. Returns the rows of each table."""
    _check_file(source, "Set TENFOOT_DATABASE_URL to the SQLite file to move from.")
    source.migrate()
    target.migrate()
    counts = {}
    with target.explained(), source.engine.connect() as old, target.engine.begin() as new:
        old.exec_driver_sql("BEGIN")
        if any(new.scalar(select(func.count()).select_from(table)) for table in catalog.tables):
            raise Refusal(f"The database ({target.name}) is not empty, so nothing was copied.")
        for table in catalog.tables:
            for rows in old.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
                new.execute(insert(table), [dict(row) for row in rows])
            counts[table.name] = new.scalar(select(func.count()).select_from(table)) or 0
    return counts


def _check_file(database: Database, otherwise: str) -> None:
    if database.path is None:
        raise Refusal(f"The database is not a SQLite file. {otherwise}")
    if not database.path.exists():
        raise Refusal(f"There is no database at {database.path}. Check TENFOOT_DATABASE_URL.")
