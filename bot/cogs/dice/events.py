"""A roll of any dice."""

from dataclasses import dataclass

from bot.engine.events import Event, UserText
from rules.dice import Roll


@dataclass(frozen=True, kw_only=True)
class RollText(UserText):
    """After Roll again, the entry's subject is whoever first typed these dice."""

    subject_fields = ("dice", "label", "notes")

    dice: str = ""  # all that was typed
    label: str = ""
    notes: tuple[str, ...] = ()  # those in square brackets

    @property
    def subject_name(self) -> str:
        return ""

    def typed_options(self) -> dict[str, str]:
        return {"dice": self.dice}


@dataclass(frozen=True)
class DiceRolled(Event):
    tag, kind = "Rolled", "roll"

    user_text: RollText
    rolls: tuple[Roll, ...]  # one for each repeat. Only the first keeps its `form`, which they all share

    @property
    def total(self) -> int:
        return sum(roll.total for roll in self.rolls)

    @property
    def outcome(self) -> str | None:
        verdict = self.rolls[0].verdict
        if verdict is None or len(self.rolls) > 1:
            return None
        return "passed" if verdict.passed else "failed"

    def export_fields(self) -> dict[str, object]:
        totals = [roll.total for roll in self.rolls] if len(self.rolls) > 1 else None
        return {"label": self.user_text.label or None, "totals": totals}
