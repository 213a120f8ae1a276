"""Opening a database, migrating it, and what differs between SQLite and PostgreSQL."""

import logging
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import NullPool, create_engine, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from bot.store.sql import Tx
from rules.errors import Refusal

log = logging.getLogger(__name__)

PATIENCE = 5  # seconds to wait for a lock or a connection
_MIGRATIONS = Path(__file__).with_name("migrations")
_CAUSES = {"lock": "locked", "full": "full", "space": "full", "I/O": "full, or its disk is failing"}
_MIGRATION_LOCK = 0x7E9F007


class Unavailable(Exception):
    """The database failed. `cause` is a few words that may be shown to anybody."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


def revisions() -> list[str]:
    """Every schema version that this Tenfoot knows, oldest first."""
    return sorted(path.name.partition("_")[0] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))


class Database:
    def __init__(self, url: str) -> None:
        self.url = url
        try:
            parsed = make_url(url)
        except (ArgumentError, ValueError):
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
                    connect_args={"connect_timeout": PATIENCE, "tcp_user_timeout": 4000 * PATIENCE},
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
            address, timeout=PATIENCE, isolation_level=None, check_same_thread=False, uri=True
        )

    def migrate(self) -> bool:
        """True if it changed the schema. Whoever comes second waits for the lock and finds nothing to do."""
        migrated = False
        with self.explained():
            if self.path and not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(0o600)
            with self.engine.begin() as connection:
                if not self._current(connection):
                    lock = (
                        "BEGIN IMMEDIATE" if self.path else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
                    )
                    connection.exec_driver_sql(lock)
                    if migrated := not self._current(connection):
                        self._upgrade(connection)
            if self.path:
                with closing(self._open_file()) as file:
                    file.execute("PRAGMA journal_mode=WAL")
        return migrated

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Word a failure for the host."""
        try:
            yield
        except (DBAPIError, sqlite3.Error, OSError, Unavailable) as error:
            reason = str(getattr(error, "orig", error)).strip().splitlines()[0]
            raise Refusal(f"The database ({self.name}) can't be used: {reason}") from None

    def _current(self, connection: Any) -> bool:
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


class Connection:
    """One thread's connection. It opens when first needed, and again after any failure."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._driver: Any = database.engine.dialect.loaded_dbapi
        self._raw: Any = None
        self._cursor: Any = None
        self._inode = 0

    def close(self) -> None:
        raw, self._raw = self._raw, None
        if raw is not None:
            with suppress(self._driver.Error):
                raw.close()

    def is_outage(self, error: BaseException) -> bool:
        """Whether the database failed, as opposed to one statement being wrong."""
        driver = self._driver
        ours = (driver.IntegrityError, driver.ProgrammingError, driver.DataError)
        return isinstance(error, driver.Error | DBAPIError) and not isinstance(error, ours)

    @contextmanager
    def reading(self) -> Iterator[Tx]:
        with self._guarded():
            yield self._ready()

    @contextmanager
    def writing(self, locks: Collection[int]) -> Iterator[Tx]:
        """A transaction that no other process holding any of these locks can overlap."""
        with self._guarded():
            tx = self._ready()
            self._cursor.execute("BEGIN IMMEDIATE" if self._database.path else "BEGIN")
            try:
                if not self._database.path:
                    each = "SELECT pg_advisory_xact_lock(key) FROM unnest(%s::bigint[]) AS key"
                    self._cursor.execute(each, [sorted(locks)])
                yield tx
                self._cursor.execute("COMMIT")
            except BaseException as error:
                if not self.is_outage(error):
                    self._cursor.execute("ROLLBACK")
                raise

    def scrub(self) -> bool:
        """Clear SQLite's write-ahead log of what has been deleted. False if a reader is in the way."""
        if not self._database.path:
            return True
        with self.reading():
            self._cursor.execute("PRAGMA busy_timeout=0")
            try:
                return not self._cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
            finally:
                self._cursor.execute(f"PRAGMA busy_timeout={PATIENCE * 1000}")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not self.is_outage(error):
                raise
            self.close()
            reason = str(getattr(error, "orig", error)).strip()
            log.error("The database failed: %s", reason)
            cause = next((cause for sign, cause in _CAUSES.items() if sign in reason), "out of reach")
            raise Unavailable(cause) from error

    def _ready(self) -> Tx:
        if self._raw is not None and not self._alive():
            self.close()
        if self._raw is None:
            self._open()
        return Tx(self._cursor, self._database.engine.dialect)

    def _alive(self) -> bool:
        if self._database.path:
            return self._file() == self._inode
        try:
            self._cursor.execute("")
        except self._driver.Error:
            return False
        return True

    def _file(self) -> int:
        """SQLite would go on writing to a deleted file, and every roll would be lost with it."""
        assert self._database.path
        try:
            return self._database.path.stat().st_ino
        except OSError as error:
            log.error("The database failed: %s", error)
            raise Unavailable("missing") from error

    def _open(self) -> None:
        if self._database.path:
            self._inode = self._file()
            settings = ["PRAGMA synchronous=FULL", "PRAGMA fullfsync=ON", "PRAGMA secure_delete=ON"]
        else:
            settings = [f"SET lock_timeout='{PATIENCE}s'", "SET statement_timeout='60s'"]
        self._raw = self._database.engine.raw_connection()
        if not self._database.path:
            self._raw.driver_connection.autocommit = True
        self._cursor = self._raw.cursor()
        for setting in settings:
            self._cursor.execute(setting)
