"""Copying a whole database: backing it up, restoring it, and moving it to PostgreSQL."""

import os
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import func, insert, select

from bot.store.catalog import Catalog
from bot.store.database import Database, revisions
from rules.errors import Refusal

_ROWS_AT_ONCE = 5_000


def back_up(database: Database, target: Path) -> None:
    """Write a consistent copy of a live SQLite database. The file appears only once it is whole."""
    _check_file(database, "For PostgreSQL, use pg_dump.")
    if target.exists():
        raise Refusal(f"{target} exists already. Give a new name.")
    try:
        with (
            TemporaryDirectory(dir=target.parent) as folder,
            closing(database.engine.raw_connection()) as source,
        ):
            copy = Path(folder, "copy")
            _write_copy(source, copy)
            copy.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"The backup to {target} failed: {getattr(error, 'strerror', error)}") from None


def restore(database: Database, backup: Path) -> Path | None:
    """Put a backup in the database's place, keeping the file's owner.

    Return where the old database has been moved to, or None if there was none.
    """
    if (path := database.path) is None:
        raise Refusal("The database is not a SQLite file. For PostgreSQL, use pg_restore.")
    if not backup.is_file():
        raise Refusal(f"There is no file {backup}.")
    path.parent.mkdir(parents=True, exist_ok=True)
    owner = (path if path.exists() else path.parent).stat()
    with TemporaryDirectory(dir=path.parent) as folder:
        copy = Path(folder, "copy")
        _copy_checked(backup, copy)
        if hasattr(os, "chown") and os.geteuid() == 0:
            os.chown(copy, owner.st_uid, owner.st_gid)
        _refuse_if_in_use(database)
        database.put_to_rest()
        kept = Path(f"{path}.before-{datetime.now():%Y%m%d-%H%M%S}")
        old = [suffix for suffix in ("-shm", "-wal", "") if Path(f"{path}{suffix}").exists()]
        for suffix in old:
            Path(f"{path}{suffix}").rename(f"{kept}{suffix}")
        copy.rename(path)
    return kept if "" in old else None


def _copy_checked(backup: Path, copy: Path) -> None:
    """Copy a backup, refusing one that is damaged or that comes from a newer Tenfoot."""
    try:
        with closing(sqlite3.connect(f"{backup.absolute().as_uri()}?mode=ro", uri=True)) as source:
            ((verdict,),) = source.execute("PRAGMA integrity_check(1)")
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict)
            ((version,),) = source.execute("SELECT version_num FROM alembic_version")
            if version not in revisions():
                raise Refusal(f"{backup} comes from a newer Tenfoot, so nothing was changed. Upgrade first.")
            _write_copy(source, copy)
    except (sqlite3.Error, ValueError) as error:
        raise Refusal(
            f"{backup} is not a whole Tenfoot database ({error}), so nothing was changed."
        ) from None


def _refuse_if_in_use(database: Database) -> None:
    """Refuse if another process is using the database. A missing or damaged file is not in use."""
    assert database.path
    try:
        database.refuse_a_stale_log()
        with closing(sqlite3.connect(f"{database.path.as_uri()}?mode=rw", timeout=0, uri=True)) as old:
            old.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except (sqlite3.Error, Refusal) as error:
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            raise Refusal("The database is in use, so nothing was changed. Stop the bot first.") from None


def _write_copy(source: Any, copy: Path) -> None:
    copy.touch(0o600)
    source.cursor().execute("VACUUM INTO ?", (str(copy),))
    with copy.open("rb+") as file:
        os.fsync(file.fileno())


def move(source: Database, target: Database, catalog: Catalog) -> dict[str, int]:
    """Copy every row into an empty database, in one transaction. Return each table's number of rows."""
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
        new.exec_driver_sql("ANALYZE")
    return counts


def _check_file(database: Database, otherwise: str) -> None:
    """Refuse unless the database is a SQLite file that is safe to open.

    `otherwise` is advice for PostgreSQL.
    """
    if database.path is None:
        raise Refusal(f"The database is not a SQLite file. {otherwise}")
    if not database.path.exists():
        raise Refusal(f"There is no database at {database.path}. Check TENFOOT_DATABASE_URL.")
    database.refuse_a_stale_log()
