"""Holding an upload until its preview is confirmed, and keeping each person within their limit."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from bot.engine.context import GameContext
from bot.store import held_uploads
from bot.store.held_uploads import HeldUpload
from rules.errors import Refusal


def hold(context: GameContext, name: str, contents: str, size: int) -> str:
    """Keep an upload until it is confirmed, and return its id. `size` is the original's, in bytes."""
    caller, game = context.caller, context.ensure_game()
    upload = HeldUpload(game, str(caller.interaction), caller.user, size, int(time.time()), name, contents)
    with within_the_limit(context):
        held_uploads.add(context.tx, upload)
    return upload.id


def held(context: GameContext, game: int, id_: str) -> str:
    """Return a held upload's contents, refusing if it is gone. Check that the caller is a referee first."""
    context.require_game(game)
    if (contents := held_uploads.contents(context.tx, game, id_, int(time.time()))) is None:
        raise Refusal("That upload has been used or cancelled, or has waited too long. Import it again.")
    return contents


def discard(context: GameContext, game: int, id_: str) -> None:
    context.require_game(game)
    context.require_referee("cancel an import")
    held_uploads.remove(context.tx, game, id_)


@contextmanager
def within_the_limit(context: GameContext) -> Iterator[None]:
    """Refuse if the block adds to the caller's uploads and leaves them over the limit.

    The refusal undoes the whole action.
    """
    catalog, tx, user = context.registry.catalog, context.tx, context.caller.user
    before = catalog.bytes_uploaded(tx, user)
    yield
    if catalog.bytes_uploaded(tx, user) > max(before, context.upload_limit):
        raise Refusal(
            f"That would take your keys and tables past {context.upload_limit >> 20:,} MiB in all "
            "your games, the limit. Make room with `/key delete` or `/game delete`."
        )
