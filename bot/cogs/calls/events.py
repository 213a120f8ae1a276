"""A call for a roll. Each character's answer is an ordinary save or check."""

from dataclasses import dataclass

from bot.engine.events import Event, UserText
from rules.dice import Roll
from rules.house import Column, OnSave
from rules.systems import Ability


@dataclass(frozen=True, kw_only=True)
class CallText(UserText):
    damage: str = ""  # as it was typed
    harm: str = ""  # its label
    effect: str = ""

    def typed_options(self) -> dict[str, str]:
        return {"damage": self.damage, "effect": self.effect}


@dataclass(frozen=True)
class RollCalled(Event):
    tag, kind = "calls:called", "call"

    user_text: CallText
    save: Column | None
    check: Ability | None
    part: str  # `all`, `front` or `back`, or empty if they were named
    modifier: int | None
    target: int | None
    damage: Roll | None
    negates: bool  # success leaves no damage, whatever the house rule
    leaves: OnSave | None = None  # what it leaves otherwise. With neither, the house rule says
    save_bonus: int = 0

    @property
    def on_save(self) -> OnSave | None:
        return "none" if self.negates else self.leaves

    @property
    def whole_modifier(self) -> int:
        return (self.modifier or 0) + self.save_bonus

    @property
    def total(self) -> int | None:
        """The full damage."""
        return max(self.damage.total, 0) if self.damage else None
