"""An ability check, and a saving throw."""

from dataclasses import dataclass

from bot.cogs.characters import ActorText
from bot.engine.events import Event
from rules.checks import Check
from rules.saves import Save


@dataclass(frozen=True)
class CheckRolled(Event):
    tag, kind = "Checked", "check"

    user_text: ActorText
    ability: str
    check: Check

    @property
    def total(self) -> int:
        return self.check.total

    @property
    def outcome(self) -> str:
        return "passed" if self.check.passed else "failed"


@dataclass(frozen=True)
class SaveRolled(Event):
    tag, kind = "Saved", "save"

    user_text: ActorText
    against: str
    save: Save

    @property
    def total(self) -> int:
        return self.save.total

    @property
    def outcome(self) -> str:
        return "saved" if self.save.made else "failed"

    def export_fields(self) -> dict[str, object]:
        return {"target": self.save.target.number}
