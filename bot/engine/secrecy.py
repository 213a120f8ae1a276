"""Sealing an entry, and deciding who may know how much of one."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

from bot.store.entries import Entry, may_read_secret
from bot.store.scenes import SceneRow
from rules import seals
from rules.dice import Thrown


class Reader(NamedTuple):
    """Somebody who asks to see entries, and the channel that they ask from."""

    user: int
    channel: int
    is_referee: bool

    def may_see(self, entry: Entry) -> bool:
        """Say whether this reader may know an entry's public side."""
        return self.is_referee or entry.channel == self.channel or entry.secret_owner == self.user

    def may_read(self, entry: Entry) -> bool:
        """Say whether this reader may know the whole of an entry, with any secret in it."""
        if entry.sealed:
            return bool(may_read_secret(entry, self.user, self.is_referee))
        return self.may_see(entry)


def sealed(
    entry: Entry, dice: Iterable[Thrown], scene: SceneRow | None, game_started: bool, *, blind: bool
) -> Entry:
    """Return the entry sealed: with a salt, a seal, and a note of who may read it.

    A scene's secret belongs to whoever runs the scene. Any other belongs to its roller, unless it is `blind`,
    and to the referees if the game has been started.
    """
    if scene is None:
        owner, referees_may_read = None if blind else entry.user, game_started
    elif scene.maker_only:
        owner, referees_may_read = scene.maker, False
    else:
        owner, referees_may_read = None if game_started else scene.maker, True
    salt = secrets.token_hex(16)
    sides_and_values = ((die if isinstance(die, int) else len(die), value) for die, value in dice)
    seal = seals.seal(seals.sealed_text(salt, entry.number, sides_and_values, entry.total))
    return entry._replace(
        sealed=True, secret_owner=owner, referees_may_read=referees_may_read, salt=salt, seal=seal
    )
