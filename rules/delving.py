"""The clock of a delve: turns, rest, light, and when a wandering check is due."""

import re
from dataclasses import dataclass, replace

from rules.dice import Dice, parse_amount
from rules.systems import DelveNumbers, LightKind

MINUTES_IN_A_TURN = 10
EVERYONE = "everyone"  # stands for the whole party in `Clock.busy`, as during an encounter

_UNDEAD = re.compile(
    r"\b(?:undead|skeletons?|zombies?|ghouls?|ghasts?|wights?|wraiths?|mumm(?:y|ies)|spect(?:re|er)s?|vampires?"
    r"|ghosts?|lich(?:es)?|banshees?|revenants?)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Light:
    kind: LightKind
    turns_left: int | None  # counting the current turn; None if the light burns in real time
    until: int | None = None  # the Unix time when it goes out, if it burns in real time

    def is_burning(self, now: float) -> bool:
        return now < self.until if self.until else bool(self.turns_left)


@dataclass(frozen=True, slots=True)
class Clock:
    turn: int = 1  # the turn in progress
    since_rest: int = 0  # whole turns since the party last rested
    since_check: int = 0  # whole turns since the last wandering check
    lights: tuple[Light, ...] = ()
    gone_out: tuple[LightKind, ...] = ()  # the lights that went out as this turn began
    busy: tuple[str, ...] = ()  # those who have begun a task in this turn

    @property
    def minutes(self) -> int:
        return (self.turn - 1) * MINUTES_IN_A_TURN

    def has_light(self, now: float) -> bool:
        return any(each.is_burning(now) for each in self.lights)

    def turns_until_rest(self, numbers: DelveNumbers) -> int | None:
        """Count the turns until the party must rest, or return None if the system has no rests.

        The count is 0 if this turn should be the rest, and negative if the rest is overdue.
        """
        return numbers.rest_every - 1 - self.since_rest if numbers.rest_every else None


def is_second_task(clock: Clock, who: str) -> bool:
    """Tell whether `who` is already busy this turn, so that the turn must end before their new task.

    More creatures joining an encounter do not count as a second task.
    """
    if who == EVERYONE:
        return bool(clock.busy) and EVERYONE not in clock.busy
    return who in clock.busy or EVERYONE in clock.busy


def with_task(clock: Clock, who: str) -> Clock:
    """Mark `who` as busy for this turn."""
    return replace(clock, busy=tuple(dict.fromkeys([*clock.busy, who])))


def next_turn(clock: Clock, check_every: int, now: float, *, rested: bool) -> tuple[Clock, bool]:
    """Advance the clock one turn. Return the new clock, and whether a wandering check is due."""
    lights = [replace(each, turns_left=each.turns_left and each.turns_left - 1) for each in clock.lights]
    is_due = 0 < check_every <= clock.since_check + 1
    following = Clock(
        clock.turn + 1,
        0 if rested else clock.since_rest + 1,
        0 if is_due else clock.since_check + 1,
        tuple(each for each in lights if each.is_burning(now)),
        tuple(each.kind for each in lights if not each.is_burning(now)),
    )
    return following, is_due


def light(numbers: DelveNumbers, dice: Dice, kind: LightKind, now: float) -> Light:
    """Light a torch or a lantern, which burns for turns or for real minutes as the system says."""
    if minutes := numbers.light_minutes.get(kind):
        return Light(kind, None, int(now) + 60 * minutes)
    return Light(kind, dice.roll(parse_amount(numbers.light_turns[kind])).total)


def makes_noise(stat_line: str) -> bool:
    """Tell whether a listener could hear a creature. One whose stat line mentions undead is silent."""
    return not _UNDEAD.search(stat_line)
