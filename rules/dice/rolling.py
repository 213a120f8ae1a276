"""A whole expression, and rolling it."""

from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from rules.dice.terms import COMPARISONS, Face, Pool, Source, Term, Thrown, Tray

# Placeholders in an expression's form, for where a pool's dice and a note are shown.
POOL_MARK, NOTE_MARK = " ()", " []"


class Expression(NamedTuple):
    term: Term
    form: str  # the tidy spelling of `term`, with placeholders and none of the person's words
    pools: tuple[Pool, ...]
    low: int  # no total is below this
    high: int
    comparison: tuple[str, Term, str] | None = None  # the sign, the other side and its form
    repeats: int = 1
    notes: tuple[str, ...] = ()
    label: str = ""
    parts: tuple[Term, ...] = ()  # the terms of a sum with differing units, such as `1d8 slashing + 1d6 fire`
    units: tuple[str, ...] = ()  # the unit of each part, such as "fire"

    @property
    def text(self) -> str:
        """The dice alone, spelled so that they parse to the same thing.

        Multiplication is written `*`, since `×` could be read two ways.
        """
        if self.comparison:
            return bare(" ".join((self.form, *self.comparison[::2]))).replace("×", "*")
        return bare(self.form).replace("×", "*") if self.pools else str(self.low)

    @property
    def ways(self) -> int:
        """The most ways that its dice can fall, if none explodes or is rerolled more than once."""
        return prod(len(pool.die.values) ** (pool.count * (2 if pool.reroll else 1)) for pool in self.pools)

    @property
    def dice(self) -> int:
        """How many dice are picked up, before any reroll or explosion."""
        return sum(pool.count for pool in self.pools)


@dataclass(frozen=True, slots=True)
class Verdict:
    """Whether a total passed its comparison. `form` is the sign and the other side, such as `≥ 15`."""

    form: str
    passed: bool


@dataclass(frozen=True)
class Roll:
    total: int
    form: str
    pools: tuple[tuple[Face, ...], ...] = ()
    verdict: Verdict | None = None
    parts: tuple[int, ...] = ()


def bare(form: str) -> str:
    """Remove the placeholders from an expression's form."""
    return form.replace(POOL_MARK, "").replace(NOTE_MARK, "")


class Dice:
    """The dice for one action. Rules roll through it, and the log reads `thrown` afterwards."""

    def __init__(self, source: Source) -> None:
        self._tray = Tray(source)

    @property
    def thrown(self) -> list[Thrown]:
        return self._tray.thrown

    def roll(self, expression: Expression) -> Roll:
        """Roll an expression once, whatever its `repeats`."""
        tray = self._tray
        tray.pools.clear()
        parts = tuple([part.roll(tray) for part in expression.parts]) if expression.parts else ()
        total = sum(parts) if parts else expression.term.roll(tray)
        verdict = None
        if expression.comparison:
            sign, other, form = expression.comparison
            verdict = Verdict(f"{sign} {form}", COMPARISONS[sign](total, other.roll(tray)))
        return Roll(total, expression.form, tuple(tray.pools), verdict, parts)
