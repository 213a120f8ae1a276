"""Noticing that a running bot's SQLite file has been deleted, moved or replaced."""

import logging
import os
from pathlib import Path
from threading import Lock

from bot.store.database import LOG_MODE, LOG_MODE_AT, Unavailable

log = logging.getLogger(__name__)


class OpenFile:
    """A handle on the database's file, held open so that no other file can be given its inode number.

    Close it only once every connection is closed: closing any handle on a file drops all of this process's
    locks on it.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._handle = path.open("rb", buffering=0)
        self._identity = os.fstat(self._handle.fileno())
        self._lock = Lock()

    def close(self) -> None:
        self._handle.close()

    def has_moved(self) -> bool:
        try:
            return not os.path.samestat(self._path.stat(), self._identity)
        except OSError:
            return True

    def check(self) -> None:
        """Raise `Unavailable` if the file has been deleted, moved or replaced.

        Otherwise SQLite would go on writing to a deleted file, or mix the old file's log into a new one.
        """
        if not self.has_moved() and self._is_in_log_mode():
            return
        if not self._path.exists():
            log.error(
                "The database %s is missing. Put it back, or stop the bot and run `tenfoot restore`.",
                self._path,
            )
            raise Unavailable("missing")
        log.error(
            "The database %s has been replaced. Stop the bot, and run `tenfoot restore BACKUP`.", self._path
        )
        raise Unavailable("not the file that Tenfoot started with")

    def _is_in_log_mode(self) -> bool:
        """Say whether the file's header says that it has a write-ahead log.

        A backup's does not, so this detects a backup that was copied over the file.
        """
        with self._lock:
            self._handle.seek(LOG_MODE_AT)
            return self._handle.read(1) == LOG_MODE
