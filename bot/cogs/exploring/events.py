"""One try at exploring, and what the channel is told of a blind one."""

from dataclasses import dataclass
from typing import ClassVar

from bot.cogs.characters import ActorText
from bot.cogs.exploring.options import Action
from bot.engine.events import Event, PublicSummary
from rules.checks import Check
from rules.exploring import Chance
from rules.systems import TaskName


@dataclass(frozen=True, slots=True)
class TaskRoll:
    task: TaskName
    result: Chance | Check
    ability: str = ""  # the ability that the roll used, if any
    assumed: bool = False  # whether an average score was assumed, since nobody gave one


@dataclass(frozen=True)
class ExploredBlind(PublicSummary):
    user_text: ActorText
    action: Action
    has_referee: bool


@dataclass(frozen=True)
class Explored(Event):
    tag, kind = "exploring:explored", "explore"
    sealed_as: ClassVar[type[PublicSummary]] = ExploredBlind

    user_text: ActorText
    action: Action
    rolls: tuple[TaskRoll, ...]  # a search has two, with the better chance first

    @property
    def total(self) -> int:
        return self.rolls[0].result.total

    @property
    def outcome(self) -> str:
        return _outcome(self.rolls[0])

    def export_fields(self) -> dict[str, object]:
        each = {str(roll.task): _outcome(roll) for roll in self.rolls} if self.action == "search" else {}
        return {"action": self.action, "target": self.rolls[0].result.target, **each}


@dataclass(frozen=True)
class RoomExploredBlind(PublicSummary):
    user_text: ActorText
    action: Action
    findings: tuple[str, ...] = ()


@dataclass(frozen=True)
class RoomExplored(Explored):
    tag = "exploring:room"
    sealed_as = RoomExploredBlind

    findings: tuple[str, ...] = ()  # what the players are told
    door: str = ""

    def export_fields(self) -> dict[str, object]:
        return super().export_fields() | {
            "exit": self.door or None,
            "result": "; ".join(self.findings) or None,
        }


def _outcome(roll: TaskRoll) -> str:
    return "passed" if roll.result.passed else "failed"
