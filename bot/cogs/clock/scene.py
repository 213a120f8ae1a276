"""A delve in progress. The players see its clock, but nothing of its wandering checks."""

from dataclasses import dataclass, field, replace

from bot.engine.scenes import SceneState
from rules.book import Rulebook
from rules.delving import EVERYONE, Clock, with_task
from rules.systems import LightKind

_MAX_ENCOUNTERS = 30


@dataclass(frozen=True, slots=True)
class PublicDelve:
    clock: Clock
    turns_until_rest: int | None
    roam: bool


@dataclass(frozen=True)
class Delve(SceneState[PublicDelve]):
    kind, made_with, unnamed = "delve", "/delve start", "The delve"

    check_every: int  # turns between wandering checks, or 0 for none
    check_in_6: int  # the chance that a wandering check hits
    roam: bool = False  # whether the party may go on without asking the referee
    table: str | None = None  # the id of the wandering table
    table_was_named: bool = False  # whether the referee chose the table, so that no room changes it
    clock: Clock = field(default_factory=Clock)
    last_lit: LightKind = "torch"
    lights_lit: int = 0
    waiting: tuple[int, ...] = ()  # the entries of the checks that hit and wait for the referee
    creatures_present: tuple[int, ...] = ()  # the encounters that the party has had since it last moved
    met: tuple[int, ...] = ()  # the encounters that the party has had since it set out
    rooms: tuple[int, ...] = ()  # the scenes of the rooms that the party has entered
    loyalty_checked: bool = False

    def with_creatures(self, *encounters: int, takes_the_turn: bool) -> Delve:
        present, met = (
            tuple(dict.fromkeys([*had, *encounters]))[-_MAX_ENCOUNTERS:]
            for had in (self.creatures_present, self.met)
        )
        clock = with_task(self.clock, EVERYONE) if takes_the_turn else self.clock
        return replace(self, clock=clock, creatures_present=present, met=met)

    def public_details(self, book: Rulebook) -> PublicDelve:
        return PublicDelve(self.clock, self.clock.turns_until_rest(book.system.delve), self.roam)
