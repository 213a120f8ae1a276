"""What runs in the worker. The imports are inside the functions to keep them out of the bot's own process."""

import sys
from functools import lru_cache

from rules.dice import parse
from rules.dice.spreads import Summary, summary


def prepare() -> None:
    """Load the libraries and the fonts now, so that nobody's time limit pays for them."""
    sys.setrecursionlimit(10_000)  # icepool recurses once for each die, and for each face
    draw(summarise("d2"))


@lru_cache(maxsize=64)
def summarise(text: str) -> Summary:
    from rules.dice.exact import spread

    return summary(spread(parse(text)))


def draw(odds: Summary) -> bytes:
    from bot.cogs.odds.chart import of_spread

    return of_spread(odds)
