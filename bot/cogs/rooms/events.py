"""What happens as a party goes from room to room."""

from dataclasses import dataclass
from typing import Literal

from bot.cogs.rooms.scene import Hindrance
from bot.engine.events import Event, PublicSummary
from rules.exploring import Chance


@dataclass(frozen=True)
class RoomEntered(Event):
    tag, kind = "rooms:entered", "room"
    on_panel = False

    again: bool
    exit: str = ""  # the public name of the exit that the party took to get here

    @property
    def outcome(self) -> str:
        return "returned" if self.again else "entered"

    def export_fields(self) -> dict[str, object]:
        return {"exit": self.exit or None}


@dataclass(frozen=True)
class ShownAgain(Event):
    """Another showing of the card of a room, or of something in it.

    It is logged so that the card can be posted late if it fails to arrive.
    """

    tag, kind = "rooms:shown", "shown"
    on_panel, is_routine = False, True


@dataclass(frozen=True)
class ExitsTried(Event):
    tag, kind = "rooms:tried", "exit"

    shut: tuple[str, ...] = ()  # a line for each exit that would not open, such as `Low door: stuck`

    @property
    def outcome(self) -> str:
        return "tried"

    def export_fields(self) -> dict[str, object]:
        return {"result": "; ".join(self.shut) or None}


@dataclass(frozen=True)
class MoveAsked(Event):
    tag, kind = "rooms:asked", "exit"

    hindrance: Hindrance
    exit: str = ""  # the public name of the exit that the party wants to take

    @property
    def outcome(self) -> str:
        return "asked"

    @property
    def is_news(self) -> bool:
        return True

    @property
    def alerts_referee(self) -> bool:
        """Whether to ping. Without `roam` the referee is at the table, and needs no ping at every door."""
        return self.hindrance != "no roaming"

    def export_fields(self) -> dict[str, object]:
        return {"exit": self.exit or None}


@dataclass(frozen=True)
class WentOn(PublicSummary):
    pass


@dataclass(frozen=True)
class RoomCrossed(Event):
    """The secret roll for traps as the party goes on.

    One is logged even in a room with no trap, so that the numbering does not give a trap away.
    """

    tag, kind = "rooms:crossed", "crossing"
    sealed_as = WentOn
    on_panel, is_routine = False, True

    chance: Chance  # the roll for the last trap that had a chance, or a roll at 0 in 6 if none had

    @property
    def total(self) -> int:
        return self.chance.total

    @property
    def outcome(self) -> str:
        return "triggered" if self.chance.passed else "safe"

    def export_fields(self) -> dict[str, object]:
        return {"target": self.chance.within}


@dataclass(frozen=True)
class RoomRuled(Event):
    tag, kind = "rooms:ruled", "ruling"

    what: Literal["door", "open", "hidden", "trap", "wait", "carry on"]
    about: str = ""  # what the players are told

    def export_fields(self) -> dict[str, object]:
        return {"what": self.what, "result": self.about or None}
