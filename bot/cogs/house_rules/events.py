"""A change to a game's rules."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.events import Event


@dataclass(frozen=True)
class RulesChanged(Event):
    tag, kind = "Changed", "rules"

    lines: tuple[str, ...]
    what: Literal["rules"] = "rules"

    def export_fields(self) -> dict[str, object]:
        return {"what": self.what, "changes": self.lines}
