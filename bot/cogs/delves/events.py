"""The beginning and the end of a delve."""

from dataclasses import dataclass

from bot.engine.events import Event
from rules.delving import Clock


@dataclass(frozen=True)
class DelveBegan(Event):
    tag, kind = "delves:began", "delve"
    on_panel = False

    roam: bool
    closed_party: bool

    @property
    def outcome(self) -> str:
        return "began"

    def export_fields(self) -> dict[str, object]:
        return {"roam": self.roam}


@dataclass(frozen=True)
class DelveEnded(Event):
    tag, kind = "delves:ended", "delve"

    clock: Clock
    rooms: int
    lights: int
    has_retainers: bool
    # The record, with only what the players have seen.
    room_names: tuple[str, ...] = ()
    met: tuple[str, ...] = ()
    traps: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        return self.clock.turn

    @property
    def outcome(self) -> str:
        return "ended"

    def export_fields(self) -> dict[str, object]:
        return {"rooms": self.rooms, "lights": self.lights}
