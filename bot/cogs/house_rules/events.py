"""A change to a game's rules."""

from dataclasses import dataclass

from bot.engine.events import Event


@dataclass(frozen=True)
class RulesChanged(Event):
    tag, kind = "house_rules:changed", "rules"

    lines: tuple[str, ...]

    def export_fields(self) -> dict[str, object]:
        return {"what": "rules", "changes": self.lines}
