"""The card for the odds of any dice, and the Share button."""

from collections.abc import Sequence

from bot.cogs.odds.summary import Summary
from bot.engine.cards.card import BLUE, Button, Card, File, custom_id
from bot.engine.cards.chances import bar
from bot.engine.cards.text import clip, dotted, escape, figure, stacked
from rules.dice import Expression


def shareable(card: Card) -> Card:
    """Give a card its Share button. A chart can't be copied from a private card, so it is drawn again."""
    is_chart = card.file is not None and card.file.name.endswith(".png")
    card.rows = [[Button("Share", custom_id("chart" if is_chart else "share"))]]
    return card


def roll_odds(
    typed: str, expressions: Sequence[Expression], summaries: Sequence[Summary], chart: bytes
) -> Card:
    pairs = list(zip(expressions, summaries, strict=True))
    key = "The dashed line is the mean."
    if any(summary.passing for summary in summaries):
        key += " Green is what passes."
    if len(pairs) == 1:
        card = Card(
            f"📊 Odds of {escape(clip(expressions[0].text, 200))}", BLUE, _odds(*pairs[0]), f"*{key}*"
        )
    else:
        card = Card(f"📊 Odds of {len(pairs)} rolls", BLUE, text=f"*{key}*")
        card.fields = [
            (escape(dotted(clip(each.text, 60), clip(each.label, 40))), _odds(each, summary))
            for each, summary in pairs
        ]
    card.file = File("odds.png", chart)
    card.footer = typed  # Share reads the dice from here, as they may be too long for its id
    return card


def _odds(expression: Expression, summary: Summary) -> str:
    reach = f"{figure(summary.low)} to {figure(summary.high)}"
    if summary.depth and expression.high > summary.high:
        reach += " and beyond"
    mean = f"{round(summary.mean, 2) + 0:,.2f}".rstrip("0").rstrip(".")
    cut_off = (
        f"*Each die is cut off after {summary.depth} explosions, which happens under once in a million.*"
    )
    return stacked(
        f"Mean **{mean}** · range **{reach}**",
        None if summary.passes is None else bar(summary.passes, "to pass"),
        "These are the odds of each of the rolls." if expression.repeats > 1 else None,
        f"*Each bar is {summary.totals_in_a_bar:,} totals together.*"
        if summary.totals_in_a_bar > 1
        else None,
        cut_off if summary.depth else None,
    )
