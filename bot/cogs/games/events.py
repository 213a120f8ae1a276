"""A change to a game."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.events import Event, NamedText


@dataclass(frozen=True, kw_only=True)
class GameText(NamedText):
    channel: str = ""  # the id of the channel that was linked, if any


@dataclass(frozen=True)
class GameChanged(Event):
    tag, kind = "games:changed", "game"

    user_text: GameText
    what: Literal["start", "add", "remove", "replace", "link", "game"]  # "game" is a change of settings
    lines: tuple[str, ...] = ()  # what changed in the settings, in words

    def export_fields(self) -> dict[str, object]:
        return {"name": self.user_text.name or None, "what": self.what, "changes": self.lines or None}
