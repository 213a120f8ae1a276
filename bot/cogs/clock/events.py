"""Time passing, and what comes of it."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.events import Event, PublicSummary
from rules.delving import Light
from rules.exploring import Chance


@dataclass(frozen=True)
class TurnBegan(Event):
    tag, kind = "clock:turn", "turn"
    on_panel, is_routine = False, True

    number: int
    rested: bool

    @property
    def total(self) -> int:
        return self.number

    def export_fields(self) -> dict[str, object]:
        return {"rested": self.rested or None}


@dataclass(frozen=True)
class LightLit(Event):
    tag, kind = "clock:light", "light"

    light: Light

    @property
    def total(self) -> int | None:
        return self.light.turns_left

    @property
    def outcome(self) -> str:
        return self.light.kind


@dataclass(frozen=True)
class CheckMade(PublicSummary):
    pass


@dataclass(frozen=True)
class WanderingChecked(Event):
    """A wandering check.

    On a hit the table is rolled in the same entry, so that the numbering does not tell a hit from a miss.
    """

    tag, kind = "clock:wandering", "wandering"
    sealed_as = CheckMade

    chance: Chance
    # The row of the wandering table. It is kept out of `user_text`, which whoever moved the clock can export.
    row: str = ""
    waits: bool = False  # whether the hit waits for the referee's answer

    @property
    def total(self) -> int:
        return self.chance.total

    @property
    def outcome(self) -> str:
        return "met" if self.chance.passed else "quiet"

    @property
    def is_news(self) -> bool:
        return self.waits

    def export_fields(self) -> dict[str, object]:
        return {"target": self.chance.within, "result": self.row or None}


@dataclass(frozen=True)
class RowTold(Event):
    """A row of the wandering table that is told to the players, rather than met as creatures."""

    tag, kind = "clock:told", "table"

    row: str

    def export_fields(self) -> dict[str, object]:
        return {"result": self.row}


@dataclass(frozen=True)
class ClockRuled(Event):
    tag, kind = "clock:ruled", "ruling"

    what: Literal["roam", "stop roaming", "correct", "put out"]

    def export_fields(self) -> dict[str, object]:
        return {"what": self.what}
