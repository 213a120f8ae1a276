"""The card for the odds of any dice, and the Share button."""

from bot.engine.cards.card import BLUE, Button, Card, File, custom_id
from bot.engine.cards.chances import bar
from bot.engine.cards.text import clip, figure, stacked
from rules.dice import Expression
from rules.dice.spreads import Summary


def shareable(card: Card) -> Card:
    """A chart can't be copied from the private card, so its button draws it again."""
    is_chart = card.file is not None and card.file.name.endswith(".png")
    card.rows = [[Button("Share", custom_id("chart" if is_chart else "share"))]]
    return card


def roll_odds(typed: str, expression: Expression, summary: Summary, chart: bytes) -> Card:
    reach = f"{figure(summary.low)} to {figure(summary.high)}"
    if summary.depth and expression.high > summary.high:
        reach += " and beyond"
    mean = f"{summary.mean:,.2f}".rstrip("0").rstrip(".")
    card = Card(f"📊 Odds of {clip(expression.text, 200)}", BLUE, f"Mean **{mean}** · range **{reach}**")
    cut_off = (
        f"*Each die is cut off after {summary.depth} explosions, which happens under once in a million.*"
    )
    card.text = stacked(
        None if summary.passes is None else bar(summary.passes, "to pass"),
        "These are the odds of each of the rolls." if expression.repeats > 1 else None,
        cut_off if summary.depth else None,
    )
    card.file = File("odds.png", chart)
    card.footer = typed  # Share reads the dice from here, as they may be too long for its id
    return card
