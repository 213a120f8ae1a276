"""Drawing the chart of one or more rolls, one above the other. Only a worker process imports this."""

from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from bot.cogs.odds.summary import Summary
from bot.engine.cards.charts import BACKGROUND, LINE_COLOUR, TEXT_COLOUR, draw_bars, styled, to_png

_PASS_COLOUR = "#57d17c"


def of_rolls(summaries: list[Summary], names: list[str]) -> bytes:
    count = len(summaries)
    height, bottom, top = (2.3, 0.13, 0.96) if count == 1 else (1.5, 0.19, 0.8)
    figure = Figure((4.4, height * count), facecolor=BACKGROUND)
    for place, (summary, name) in enumerate(zip(summaries, names, strict=True), 1):
        axes = styled(figure.add_axes((0.15, (count - place + bottom) / count, 0.78, (top - bottom) / count)))
        _draw(axes, summary)
        if count > 1:
            axes.set_title(name, color=TEXT_COLOUR, fontsize=11, loc="left")
    return to_png(figure)


def _draw(axes: Axes, summary: Summary) -> None:
    starts, heights = list(summary.bars), list(summary.bars.values())
    step = min((b - a for a, b in pairwise(starts)), default=1)
    middles = [start + (summary.width - 1) / 2 for start in starts]
    thickness = max(step, (starts[-1] - starts[0]) / 200)
    draw_bars(axes, middles, heights, thickness)
    if summary.passing:
        draw_bars(axes, middles, summary.passing, thickness, max(heights), _PASS_COLOUR)
    axes.set_xlim(middles[0] - step * 0.7, middles[-1] + step * 0.7)
    axes.xaxis.set_major_locator(
        MaxNLocator(10 if starts[-1] < 900 else 4, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
    )
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0 if max(heights) > 0.03 else 1))
    axes.axvline(summary.mean, color=LINE_COLOUR, linestyle="--")
