"""The jobs that run in a worker process.

They import inside the functions, to keep numpy and matplotlib out of the bot's own process.
"""

import sys
from functools import lru_cache

from bot.cogs.odds.summary import Summary
from rules.dice import parse_rolls


def prepare() -> None:
    """Load the libraries and the fonts now, so that nobody's time limit pays for them."""
    sys.setrecursionlimit(10_000)  # icepool recurses once for each die, and for each face
    draw(summarise("d2"), ["d2"])


@lru_cache(maxsize=64)
def summarise(text: str) -> list[Summary]:
    from bot.cogs.odds.summarising import summary_of

    return [summary_of(expression) for expression in parse_rolls(text)]


def draw(odds: list[Summary], names: list[str]) -> bytes:
    from bot.cogs.odds.chart import of_rolls

    return of_rolls(odds, names)
