"""Charts as PNG. Only a worker process imports this, and with it matplotlib."""

from io import BytesIO
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from rules.dice.spreads import Summary
from rules.fairness import Tally

_GROUND, _INK, _BAR, _LINE = "#2b2d31", "#dbdee1", "#3e9bdc", "#f0b232"


def of_spread(summary: Summary) -> bytes:
    figure = Figure((4.4, 2.3), facecolor=_GROUND)
    axes = _styled(figure.add_axes((0.15, 0.13, 0.81, 0.83)))
    starts = sorted(summary.bars)
    step = min((b - a for a, b in pairwise(starts)), default=1)
    middles = [start + (summary.width - 1) / 2 for start in starts]
    _bars(axes, middles, [summary.bars[start] for start in starts], max(step, (starts[-1] - starts[0]) / 200))
    axes.set_xlim(middles[0] - step * 0.7, middles[-1] + step * 0.7)
    axes.xaxis.set_major_locator(
        MaxNLocator(10 if starts[-1] < 1000 else 4, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
    )
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0 if max(summary.bars.values()) > 0.03 else 1))
    axes.axvline(summary.mean, color=_LINE, linestyle="--")
    return _png(figure)


def of_tallies(tallies: tuple[Tally, ...]) -> bytes:
    """Bars for the faces seen, and a line for what fair dice would give."""
    figure = Figure((4.4, 1.4 * len(tallies)), facecolor=_GROUND)
    for place, tally in enumerate(tallies):
        height = 1 / len(tallies)
        axes = _styled(figure.add_axes((0.18, 1 - (place + 0.8) * height, 0.79, 0.6 * height)))
        places = list(range(len(tally.bars)))
        expected = [bar.expected for bar in tally.bars]
        _bars(axes, places, [bar.seen for bar in tally.bars], 1, max(expected))
        axes.stairs(
            expected, [x - 0.5 for x in range(len(places) + 1)], baseline=None, color=_LINE, linewidth=2
        )
        every = 1 + sum(len(bar.faces) + 1 for bar in tally.bars) // 36
        axes.set_xticks(places[::every], [bar.faces for bar in tally.bars[::every]])
        axes.set_xlim(-0.6, len(places) - 0.4)
        axes.set_title(f"{tally.die[:30]}, {tally.rolls:,} rolled", color=_INK, loc="left", y=1, fontsize=12)
    return _png(figure)


def _styled(axes: Axes) -> Axes:
    axes.set_facecolor(_GROUND)
    axes.tick_params(colors=_INK, labelsize=11, length=0)
    axes.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    axes.spines[:].set_visible(False)
    return axes


def _bars(axes: Axes, middles: Any, heights: Any, step: float, at_least: float = 0) -> None:
    """One collection, which draws many times faster than `Axes.bar`."""
    half = step * 0.42
    corners = [
        [(x - half, 0), (x - half, y), (x + half, y), (x + half, 0)]
        for x, y in zip(middles, heights, strict=True)
    ]
    axes.add_collection(PolyCollection(corners, facecolors=_BAR, linewidths=0), autolim=False)
    axes.set_ylim(0, max(*heights, at_least) * 1.08)


def _png(figure: Figure) -> bytes:
    out = BytesIO()
    figure.savefig(out, format="png", dpi=100, pil_kwargs={"compress_level": 1})
    return out.getvalue()
