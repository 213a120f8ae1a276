from dataclasses import dataclass

from bot.engine.events import Event, SceneOpened
from rules.dice import Roll


@dataclass(frozen=True)
class RiddleSet(Event):
    tag, kind = "riddles:set", "riddle"
    sealed_as = SceneOpened

    difficulty: int


@dataclass(frozen=True)
class Pondered(Event):
    tag, kind = "riddles:pondered", "ponder"

    roll: Roll
    solved: bool

    @property
    def total(self) -> int:
        return self.roll.total

    def export_fields(self) -> dict[str, object]:
        return {"solved": self.solved}
