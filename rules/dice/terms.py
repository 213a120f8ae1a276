"""The parts of a dice expression, and what each does when it is rolled."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.errors import Refusal

MAX_DICE = 1_000
TOO_MANY_DICE = f"That takes more than {MAX_DICE:,} dice, the limit, counting explosions and repeats."

# A source of randomness: given a number of sides, it returns a fair result from 1 to that number.
Source = Callable[[int], int]
# One die as the log keeps it: its sides (or its faces, if they are not 1 to N) and what it showed.
Thrown = tuple[int | tuple[int, ...], int]
# One die as a card shows it: its value and any of the marks below.
Face = tuple[int, str]
DROPPED, EXPLODED, HIT = "-", "!", "*"

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
    "min": max,  # a minimum of 1 is the larger of the total and 1
    "max": min,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "≥": operator.ge,
    "≤": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


class Tray:
    """Where dice are thrown. It draws each from the source, records them in order, and caps how many."""

    __slots__ = ("pools", "source", "thrown")

    def __init__(self, source: Source) -> None:
        self.source = source
        self.thrown: list[Thrown] = []
        self.pools: list[tuple[Face, ...]] = []

    def throw(self, die: Die) -> int:
        if len(self.thrown) + die.digits > MAX_DICE:
            raise Refusal(TOO_MANY_DICE)
        if die.faces:
            value = die.faces[self.source(die.sides) - 1]
            self.thrown.append((die.faces, value))
            return value
        value = 0
        for _ in range(die.digits):
            digit = self.source(die.sides)
            self.thrown.append((die.sides, digit))
            value = value * 10 + digit
        return value


class Die(NamedTuple):
    sides: int
    faces: tuple[int, ...] = ()  # in rising order, when they are not 1 to `sides`
    digits: int = 1  # 2 for a d66: one die for the tens and one for the units

    @property
    def values(self) -> Sequence[int]:
        """Every equally likely result, in rising order."""
        if self.digits == 1:
            return self.faces or range(1, self.sides + 1)
        higher = self._replace(digits=self.digits - 1).values
        return [tens * 10 + unit for tens in higher for unit in range(1, self.sides + 1)]


class Keep(NamedTuple):
    """An option that keeps, or drops, some of the highest or lowest dice."""

    keeps: bool
    highest: bool
    many: int

    def of(self, ranks: range) -> range:
        """Return the ranks that this option leaves. A rank is a die's place in order, from the lowest."""
        cut = max(len(ranks) - self.many, 0) if self.highest else self.many
        return ranks[cut:] if self.keeps == self.highest else ranks[:cut]


@dataclass(frozen=True, slots=True)
class Pool:
    """Some dice of one kind. They are rerolled, exploded, bounded, kept and counted, in that order."""

    count: int
    die: Die
    text: str
    reroll: range | None = None
    reroll_once: bool = False
    explode: range | None = None
    least: int | None = None
    most: int | None = None
    keeps: tuple[Keep, ...] = ()
    hits: range | None = None  # if set, the total is the number of dice that show one of these faces

    def __hash__(self) -> int:
        return hash(self.text)

    def bounded(self, value: int) -> int:
        if self.least is not None and value < self.least:
            return self.least
        return self.most if self.most is not None and value > self.most else value

    def kept(self, dice: int) -> range:
        """Return the ranks, from the lowest, of the dice that count when this many are on the table."""
        ranks = range(dice)
        for keep in self.keeps:
            ranks = keep.of(ranks)
        return ranks

    def roll(self, tray: Tray) -> int:
        die, throw = self.die, tray.throw
        faces: list[Face] = []
        standing: list[tuple[int, int]] = []  # each die that still counts: its value and index in `faces`
        left, has_bounds = self.count, self.least is not None or self.most is not None
        while left:
            value = throw(die)
            while self.reroll and value in self.reroll:
                faces.append((value, DROPPED))
                value = throw(die)
                if self.reroll_once:
                    break
            mark = EXPLODED if self.explode and value in self.explode else ""
            left -= not mark
            if (bounded := self.bounded(value) if has_bounds else value) != value:
                faces.append((value, DROPPED))
            standing.append((bounded, len(faces)))
            faces.append((bounded, mark))
        if self.keeps:
            standing.sort()
            ranks = self.kept(len(standing))
            for value, place in standing[: ranks.start] + standing[ranks.stop :]:
                faces[place] = (value, faces[place][1] + DROPPED)
            standing = standing[ranks.start : ranks.stop]
        total = 0
        for value, place in standing:
            if self.hits is None:
                total += value
            elif value in self.hits:
                faces[place] = (value, faces[place][1] + HIT)
                total += 1
        tray.pools.append(tuple(faces))
        return total


class Constant(NamedTuple):
    value: int

    def roll(self, tray: Tray) -> int:
        return self.value


class Operation(NamedTuple):
    left: Term
    sign: str
    right: Term

    def roll(self, tray: Tray) -> int:
        return ARITHMETIC[self.sign](self.left.roll(tray), self.right.roll(tray))


class Negative(NamedTuple):
    term: Term

    def roll(self, tray: Tray) -> int:
        return -self.term.roll(tray)


Term = Pool | Constant | Operation | Negative
