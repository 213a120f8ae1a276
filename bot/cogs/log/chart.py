"""The chart of the faces that have been rolled. Only a worker process imports this."""

from matplotlib.figure import Figure

from bot.engine.cards.charts import BACKGROUND, LINE_COLOUR, TEXT_COLOUR, draw_bars, styled, to_png
from rules.fairness import Tally


def of_tallies(tallies: tuple[Tally, ...]) -> bytes:
    """Draw a PNG with bars for the faces seen, and a line for what fair dice would give."""
    figure = Figure((4.4, 1.4 * len(tallies)), facecolor=BACKGROUND)
    for place, tally in enumerate(tallies):
        height = 1 / len(tallies)
        axes = styled(figure.add_axes((0.18, 1 - (place + 0.8) * height, 0.79, 0.6 * height)))
        places = list(range(len(tally.bars)))
        expected = [bar.expected for bar in tally.bars]
        draw_bars(axes, places, [bar.seen for bar in tally.bars], 1, max(expected))
        axes.stairs(
            expected, [x - 0.5 for x in range(len(places) + 1)], baseline=None, color=LINE_COLOUR, linewidth=2
        )
        every = 1 + sum(len(bar.faces) + 1 for bar in tally.bars) // 36
        axes.set_xticks(places[::every], [bar.faces for bar in tally.bars[::every]])
        axes.set_xlim(-0.6, len(places) - 0.4)
        axes.set_title(
            f"{tally.die[:30]}, {tally.rolls:,} rolled", color=TEXT_COLOUR, loc="left", y=1, fontsize=12
        )
    return to_png(figure)
