"""Reducing every total's chance to a `Summary`. It needs numpy, so only a worker process imports it."""

import numpy as np

from bot.cogs.odds.summary import Summary
from rules.dice import Expression, exact

MAX_BARS = 100
_UNSEEN = 0.002  # a total this unlikely, compared with the likeliest, is left off the chart's ends


def summary_of(expression: Expression) -> Summary:
    totals, chances = exact.spread(expression.term)
    shown = totals if len(totals) <= 30 else totals[chances >= chances.max() * _UNSEEN]
    low, high = int(shown[0]), int(shown[-1])
    step = int(np.gcd.reduce(np.diff(totals))) if len(shown) > MAX_BARS else 1
    in_a_bar = -(-((high - low) // step + 1) // MAX_BARS) if len(shown) > MAX_BARS else 1
    width = in_a_bar * step
    within = (low <= totals) & (totals <= high)
    starts, places = np.unique(totals[within] - (totals[within] - low) % width, return_inverse=True)
    bars = dict(zip(starts.tolist(), np.bincount(places, chances[within]).tolist(), strict=True))

    passes, passing = None, []
    if (shares := exact.passing(expression, totals)) is not None:
        is_certain = shares.min() == 1 or shares.max() == 0
        passes = float(
            shares[0] if is_certain else np.clip((chances * shares).sum().round(12), 1e-12, 1 - 1e-12)
        )
        passing = np.bincount(places, (chances * shares)[within]).tolist()
    depth = max(map(exact.explosions_followed, expression.pools), default=0)
    mean = round(float((totals * chances).sum() / chances.sum()), 6)
    return Summary(mean, int(totals[0]), int(totals[-1]), passes, depth, width, in_a_bar, bars, passing)
