"""A SQLite or PostgreSQL database: its address and its migrations."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from math import ceil
from pathlib import Path
from typing import Any

from sqlalchemy import NullPool, create_engine, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from config.deadlines import USUAL_DEADLINES, Deadlines
from rules.errors import Refusal

# The offset of a byte in a SQLite file's header, and its value if the file uses a write-ahead log.
LOG_MODE_AT, LOG_MODE = 18, b"\2"
_MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0x7E9F007


class Unavailable(Exception):
    """A failure of the database itself. `cause` is a few words that may be shown to anybody."""

    def __init__(self, cause: str, may_stand: bool = False) -> None:
        super().__init__(cause)
        self.cause = cause
        self.may_stand = may_stand  # it failed during a commit, which may have gone through


def revisions() -> list[str]:
    """List every schema version that this Tenfoot knows, oldest first."""
    return sorted(path.name.partition("_")[0] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))


def _is_in_log_mode(path: Path) -> bool:
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(LOG_MODE_AT + 1)[LOG_MODE_AT:] == LOG_MODE
    return False


class Database:
    def __init__(self, url: str, deadlines: Deadlines = USUAL_DEADLINES) -> None:
        self.url = url
        self.deadlines = deadlines
        try:
            parsed = make_url(url)
        except ArgumentError, ValueError:
            parsed = None
        backend = parsed.get_backend_name() if parsed else ""
        self.path: Path | None = None
        if parsed and backend == "sqlite" and parsed.database and parsed.database != ":memory:":
            self.path = Path(parsed.database).expanduser().absolute()
            self.name = str(self.path)
            self.engine = create_engine("sqlite://", creator=self._open_file, poolclass=NullPool)
        elif parsed and backend in ("postgresql", "postgres"):
            self.name = f"{parsed.database} on {parsed.host or 'this machine'}"
            try:
                self.engine = create_engine(
                    parsed.set(drivername="postgresql+psycopg"),
                    poolclass=NullPool,
                    paramstyle="format",
                    connect_args={
                        "connect_timeout": ceil(deadlines.database_lock),
                        "tcp_user_timeout": ceil(4000 * deadlines.database_lock),
                    },
                )
            except ImportError:
                raise Refusal("PostgreSQL needs the `postgres` extra. See docs/hosting.md.") from None
        else:
            raise Refusal(
                "A database's address is `sqlite:///path/to/file` or `postgresql://user@host/name`."
            )

    def _open_file(self) -> sqlite3.Connection:
        assert self.path
        # mode=rw, so that a file that has gone missing is never replaced by an empty one.
        address = f"{self.path.as_uri()}?mode=rw"
        return sqlite3.connect(
            address,
            timeout=self.deadlines.database_lock,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )

    def migrate(self) -> bool:
        """Create the database or bring its schema up to date, and return whether the schema changed.

        A second process waits for the first, and then has nothing to do.
        """
        migrated = False
        with self.explained():
            self.refuse_a_stale_log()
            if self.path and not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(0o600)
            with self.engine.begin() as connection:
                if not self._is_up_to_date(connection):
                    lock = (
                        "BEGIN IMMEDIATE" if self.path else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
                    )
                    connection.exec_driver_sql(lock)
                    if migrated := not self._is_up_to_date(connection):
                        self._upgrade(connection)
            if self.path:
                with closing(self._open_file()) as file:
                    file.execute("PRAGMA journal_mode=WAL")
        return migrated

    def put_to_rest(self) -> None:
        """Turn off a SQLite file's write-ahead log, so that a copy is not mistaken for a live file."""
        if self.path and _is_in_log_mode(self.path):
            with suppress(sqlite3.Error), closing(self._open_file()) as file:
                file.executescript("PRAGMA busy_timeout=0; PRAGMA journal_mode=DELETE")

    def refuse_a_stale_log(self) -> None:
        """Refuse if the write-ahead log beside a SQLite file was left by another copy of the database.

        A backup has no log of its own. SQLite would replay the other file's into it, and corrupt it.
        """
        log = Path(f"{self.path}-wal")
        if self.path and log.exists() and log.stat().st_size and not _is_in_log_mode(self.path):
            raise Refusal(
                f"{log} is left from another copy of the database, so nothing was opened. "
                "Put that copy back, "
                "or run `tenfoot restore BACKUP` to start from a backup."
            )

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn a failure into a refusal that tells the host what went wrong."""
        try:
            yield
        except (DBAPIError, sqlite3.Error, OSError, Unavailable) as error:
            reason = str(getattr(error, "orig", error)).strip().splitlines()[0]
            raise Refusal(f"The database ({self.name}) can't be used: {reason}") from None

    def _is_up_to_date(self, connection: Any) -> bool:
        """Say whether the schema is up to date, refusing one that comes from a newer Tenfoot."""
        if not inspect(connection).has_table("alembic_version"):
            return False
        version = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if version is not None and version not in revisions():
            raise Refusal(
                f"The database ({self.name}) comes from a newer Tenfoot, so it was left untouched. "
                "Upgrade Tenfoot, or restore a backup made by this version."
            )
        return bool(version == revisions()[-1])

    def _upgrade(self, connection: Any) -> None:
        from alembic import command, config  # slow to import, and most starts have nothing to migrate

        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        command.upgrade(settings, "head")
