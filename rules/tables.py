"""One shape for every table: dice, and bands of totals."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from rules.dice import Expression

Tone = Literal["attack", "bad", "neutral", "good", "best"]
_LOW = attrgetter("low")


@dataclass(frozen=True)
class Band:
    """One row of a table, which covers the totals from `low` to `high`."""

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
    bands: Sequence[Band]  # from the lowest total to the highest
    charisma: Mapping[int, int] | None = None
    low_is_good: bool = False
    step: Literal["number", "band"] = "band"
    note: str = ""
    calls: frozenset[str] = frozenset()  # the ids of the tables that its rows roll on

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
        """Clamp a total to the table's ends."""
        return min(max(total, self.low), self.high)

    def place(self, total: int) -> int:
        """Find the index of a total's band. A total beyond either end falls in the end band."""
        return max(bisect_right(self.bands, total, key=_LOW) - 1, 0)

    def band(self, total: int) -> Band:
        return self.bands[self.place(total)]


class TablesById(Mapping[str, Table]):
    """A mapping that fetches each table only when asked, since a game may have a hundred long ones."""

    def __init__(self, ids: Iterable[str], fetch: Callable[[str], Table]) -> None:
        self._ids = dict.fromkeys(ids)
        self._fetch = fetch

    def __getitem__(self, id_: str) -> Table:
        if id_ not in self._ids:
            raise KeyError(id_)
        return self._fetch(id_)

    def __contains__(self, id_: object) -> bool:
        return id_ in self._ids

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)


def first_of(*sources: Mapping[str, Table], ids: Iterable[str]) -> TablesById:
    """Combine mappings of tables, taking each of `ids` from the first source that has it."""
    return TablesById(ids, lambda id_: next(source for source in sources if id_ in source)[id_])
