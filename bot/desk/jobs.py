"""Work that is too slow for the bot's own process. Each function here runs in a worker."""

import os
import sys
from collections.abc import Callable
from contextlib import closing
from typing import Any, TypeVar

from rules.dice import parse
from rules.dice.spreads import Summary, summary
from rules.fairness import Tally

T = TypeVar("T")


def warm() -> None:
    """Pay for the imports and the fonts before anybody's time limit is running."""
    from config.plans import plan_import

    sys.setrecursionlimit(10_000)  # icepool recurses once for each die, and for each face
    draw_spread(summarise("d2"))
    plan_import({}, "warm.csv", b"1,a")


def give_way() -> None:
    if hasattr(os, "nice"):
        os.nice(10)


def summarise(text: str) -> Summary:
    from rules.dice.exact import spread

    return summary(spread(parse(text)))


def draw_spread(odds: Summary) -> bytes:
    from bot.cards import charts

    return charts.of_spread(odds)


def draw_tallies(tallies: tuple[Tally, ...]) -> bytes:
    from bot.cards import charts

    return charts.of_tallies(tallies)


def reading(url: str, work: Callable[..., T], *args: Any) -> T:
    from bot.store.database import Connection, Database

    with closing(Connection(Database(url))) as connection, connection.reading() as tx:
        return work(tx, *args)
