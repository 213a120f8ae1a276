"""Who may know what of an entry, and sealing one."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

from bot.store.entries import Entry, may_read_secret
from bot.store.scenes import SceneRow
from rules import seals
from rules.dice import Thrown


class Reader(NamedTuple):
    user: int
    channel: int
    is_referee: bool

    def may_see(self, entry: Entry) -> bool:
        """Whether they may know the public side of an entry."""
        return self.is_referee or entry.channel == self.channel or entry.secret_owner == self.user

    def may_read(self, entry: Entry) -> bool:
        """Whether they may know all of it."""
        if entry.sealed:
            return bool(may_read_secret(entry, self.user, self.is_referee))
        return self.may_see(entry)


def sealed(
    entry: Entry, dice: Iterable[Thrown], scene: SceneRow | None, game_started: bool, *, blind: bool
) -> Entry:
    """A scene's secret belongs to whoever runs the scene. Any other is the referees' and its roller's."""
    if scene is None:
        owner, referees_may_read = None if blind else entry.user, game_started
    elif scene.maker_only:
        owner, referees_may_read = scene.maker, False
    else:
        owner, referees_may_read = None if game_started else scene.maker, True
    salt = secrets.token_hex(16)
    shown = ((die if isinstance(die, int) else len(die), value) for die, value in dice)
    seal = seals.seal(seals.sealed_text(salt, entry.number, shown, entry.total))
    return entry._replace(
        sealed=True, secret_owner=owner, referees_may_read=referees_may_read, salt=salt, seal=seal
    )
