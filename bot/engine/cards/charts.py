"""The look that charts share. This imports matplotlib, so only worker processes import it."""

from collections.abc import Sequence
from io import BytesIO

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

BACKGROUND, TEXT_COLOUR, BAR_COLOUR, LINE_COLOUR = "#2b2d31", "#dbdee1", "#3e9bdc", "#f0b232"


def styled(axes: Axes) -> Axes:
    axes.set_facecolor(BACKGROUND)
    axes.tick_params(colors=TEXT_COLOUR, labelsize=11, length=0)
    axes.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    axes.spines[:].set_visible(False)
    return axes


def draw_bars(
    axes: Axes,
    middles: Sequence[float],
    heights: Sequence[float],
    step: float,
    at_least: float = 0,
    colour: str = BAR_COLOUR,
) -> None:
    """Draw bars as one collection, which is many times faster than `Axes.bar`.

    `step` is the distance between bars. The y axis reaches `at_least`, however low the bars are.
    """
    half = step * 0.42
    corners = [
        [(x - half, 0), (x - half, y), (x + half, y), (x + half, 0)]
        for x, y in zip(middles, heights, strict=True)
    ]
    axes.add_collection(PolyCollection(corners, facecolors=colour, linewidths=0), autolim=False)
    axes.set_ylim(0, max(*heights, at_least) * 1.08)


def to_png(figure: Figure) -> bytes:
    out = BytesIO()
    figure.savefig(out, format="png", dpi=100, pil_kwargs={"compress_level": 1})
    return out.getvalue()
