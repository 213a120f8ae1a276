"""One shape for every table: dice, and bands of totals."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from rules.dice import Expression

Tone = Literal["attack", "bad", "neutral", "good", "best"]


@dataclass(frozen=True, slots=True)
class Band:
    low: int
    high: int
    id: str
    name: str
    text: str
    tone: Tone = "neutral"
    symbol: str = ""
    parts: tuple[tuple[str, str], ...] = ()  # more text, each under its header

    @property
    def words(self) -> str:
        """The text and the parts, in one line."""
        return "; ".join(filter(None, [self.text, *(f"{header}: {text}" for header, text in self.parts)]))

    @property
    def span(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    name: str
    dice: Expression
    bands: tuple[Band, ...]  # by rising total
    charisma: Mapping[int, int] | None = None
    low_is_good: bool = False
    step: Literal["number", "band"] = "band"
    note: str = ""

    @property
    def low(self) -> int:
        return self.bands[0].low

    @property
    def high(self) -> int:
        return self.bands[-1].high

    @property
    def favour(self) -> int:
        """The sign of a change that is good for the party."""
        return -1 if self.low_is_good else 1

    def within(self, total: int) -> int:
        return min(max(total, self.low), self.high)

    def place(self, total: int) -> int:
        """The index of a total's band. A total beyond either end falls in the end band."""
        return max(bisect_right(self.bands, total, key=attrgetter("low")) - 1, 0)

    def band(self, total: int) -> Band:
        return self.bands[self.place(total)]
