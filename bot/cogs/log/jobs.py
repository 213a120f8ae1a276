"""Drawing the chart in a worker.

The import is inside the function, to keep matplotlib out of the bot's own process.
"""

from rules.fairness import Tally


def draw(tallies: tuple[Tally, ...]) -> bytes:
    from bot.cogs.log.chart import of_tallies

    return of_tallies(tallies)
