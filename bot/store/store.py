"""The store as the event loop sees it. Reads and writes each wait in a queue that takes servers in turn."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from math import inf
from time import monotonic
from typing import Any

from bot.store import entries
from bot.store.connection import Connection
from bot.store.database import Database
from bot.store.lanes import Lanes
from bot.store.postgres import PostgresConnection
from bot.store.sql import Tx
from bot.store.sqlite import SqliteConnection
from bot.store.sqlite_file import OpenFile

NO_SERVER = 0  # stands in for the server of work that belongs to none
_MARKS = -1  # stands in for the server of the writes that mark entries as posted
_MARK_AFTER_SECONDS = 0.03  # on PostgreSQL, marking waits this long, so that many are marked at once
_READERS = 3
_POSTGRES_WRITERS = 16
_SQLITE_BATCH = 60
_SMALL_FILE = 32 << 20  # a file of up to this many bytes is rewritten as soon as somebody is erased
_REWRITE_SECONDS = 0.03  # after this long, a rewrite gives up if anybody wants to write
_REWRITE_SECONDS_AT_STOP = 10
_REST_AFTER_A_REWRITE = 5  # wait this many times a rewrite's length, so that erasures share the next


def reader_of(database: Database) -> Connection:
    """Make a read-only connection, for a process that has no `Store`."""
    return (SqliteConnection if database.path else PostgresConnection)(database, read_only=True)


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._file = OpenFile(database.path) if database.path else None
        if self._file:
            connect: Callable[..., Connection] = partial(SqliteConnection, database, self._file)
            self._writers = Lanes("store-write", [connect()], database.deadlines, _SQLITE_BATCH)
        else:
            connect = partial(PostgresConnection, database)
            self._writers = Lanes(
                "store-write", [connect() for _ in range(_POSTGRES_WRITERS)], database.deadlines
            )
        self._readers = Lanes(
            "store-read", [connect(read_only=True) for _ in range(_READERS)], database.deadlines
        )
        self._posted: deque[int] = deque()
        self._marking: asyncio.Handle | None = None
        self._last_write = self._next_rewrite = monotonic()

    def write[T](self, server: int, work: Callable[[Tx], T]) -> asyncio.Future[T]:
        """Run `work` wholly or not at all. The result comes once it is on disk."""
        self._last_write = monotonic()
        return self._writers.submit(server, work)

    def read[T](self, server: int, work: Callable[[Tx], T]) -> asyncio.Future[T]:
        """Run `work` on a connection that can't write."""
        return self._readers.submit(server, work)

    def mark_posted(self, interaction: int) -> None:
        """Note that the channel has seen an interaction's entries. The write follows shortly."""
        self._posted.append(interaction)
        self._mark_soon()

    async def purge(self, delete_some: Callable[[Tx], bool], server: int = NO_SERVER) -> None:
        """Repeat a small deletion between other people's writes, until it finds nothing more.

        On SQLite, then wipe the traces of the deleted rows. A large or busy file is left for `wipe_if_quiet`.
        """
        while await self.write(server, delete_some):
            pass
        if self._file:
            await self._writers.run_alone(SqliteConnection.note_erasure)
            await asyncio.sleep(self._next_rewrite - monotonic())
            began = monotonic()
            await self._rewrite(_SMALL_FILE, _REWRITE_SECONDS)
            self._next_rewrite = max(
                self._next_rewrite, began + _REST_AFTER_A_REWRITE * (monotonic() - began)
            )

    async def wipe_if_quiet(self, seconds: float) -> None:
        """Rewrite a file that still has traces of deleted rows, if nobody has written for that long."""
        if monotonic() - self._last_write >= seconds:
            await self._rewrite(inf, _REWRITE_SECONDS)

    async def close(self) -> None:
        if self._marking:
            self._marking.cancel()
        if self._posted:
            self._mark()
        await asyncio.gather(self._writers.finish(), self._readers.finish())
        await asyncio.to_thread(self._readers.close)
        await self._rewrite(inf, _REWRITE_SECONDS_AT_STOP, stopping=True)
        await asyncio.to_thread(self._writers.close)
        if self._file:
            self._file.close()

    async def _rewrite(self, most_bytes: float, seconds: float, *, stopping: bool = False) -> None:
        """Rewrite a SQLite file of up to `most_bytes`, if it has traces of deleted rows.

        After `seconds`, give up if anybody wants to write or the bot is stopping.
        """

        def should_stop() -> bool:
            return monotonic() > until and (stopping or self._last_write > began or self._writers.has_waiting)

        if self._file:
            until = (began := monotonic()) + seconds
            await self._writers.run_alone(
                lambda connection: connection.rewrite_if_needed(most_bytes, should_stop)
            )

    def _mark_soon(self) -> None:
        if self._posted and self._marking is None:
            loop = asyncio.get_running_loop()  # on SQLite, marks share the commit of other writes
            self._marking = (
                loop.call_soon(self._mark) if self._file else loop.call_later(_MARK_AFTER_SECONDS, self._mark)
            )

    def _mark(self) -> None:
        def mark(tx: Tx) -> None:
            marked.extend(self._posted.popleft() for _ in range(len(self._posted)))
            entries.mark_posted(tx, marked)

        def finished(done: asyncio.Future[Any]) -> None:
            self._marking = None
            if done.exception():  # try these again with the next post, or when the store closes
                self._posted += marked
            else:
                self._mark_soon()

        marked: list[int] = []
        self._writers.submit(_MARKS, mark).add_done_callback(finished)
