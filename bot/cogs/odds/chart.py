"""The chart of a dice expression. Only a worker process imports this."""

from itertools import pairwise

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from bot.engine.cards.charts import BACKGROUND, LINE_COLOUR, draw_bars, styled, to_png
from rules.dice.spreads import Summary


def of_spread(summary: Summary) -> bytes:
    figure = Figure((4.4, 2.3), facecolor=BACKGROUND)
    axes = styled(figure.add_axes((0.15, 0.13, 0.81, 0.83)))
    starts = sorted(summary.bars)
    step = min((b - a for a, b in pairwise(starts)), default=1)
    middles = [start + (summary.width - 1) / 2 for start in starts]
    draw_bars(
        axes, middles, [summary.bars[start] for start in starts], max(step, (starts[-1] - starts[0]) / 200)
    )
    axes.set_xlim(middles[0] - step * 0.7, middles[-1] + step * 0.7)
    axes.xaxis.set_major_locator(
        MaxNLocator(10 if starts[-1] < 1000 else 4, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
    )
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0 if max(summary.bars.values()) > 0.03 else 1))
    axes.axvline(summary.mean, color=LINE_COLOUR, linestyle="--")
    return to_png(figure)
