"""The digest of the command tree that Discord was last given."""

from sqlalchemy import delete, select

from bot.store.schema import synced
from bot.store.sql import Tx, given

_THIS = synced.c.application == given("application")
_DIGEST = select(synced.c.digest).where(_THIS)
_FORGET = delete(synced).where(_THIS)


def digest(tx: Tx, application: int) -> str | None:
    row = tx.first(_DIGEST, application=application)
    return row[0] if row else None


def remember(tx: Tx, application: int, digest: str) -> None:
    tx.change(_FORGET, application=application)
    tx.insert(synced, (application, digest))
