"""Cards for the chances of disarming."""

from fractions import Fraction

from bot.cogs.traps.cards import OUTCOMES, disarmer_words
from bot.cogs.traps.odds import DisarmOdds
from bot.cogs.traps.options import DisarmOptions
from bot.cogs.traps.scene_cards import level_words
from bot.engine.cards.card import BLUE, ORANGE, Button, Card, custom_id
from bot.engine.cards.chances import bar, percent
from bot.engine.cards.text import dotted
from rules.book import Outcome


def disarm_odds(odds: DisarmOdds) -> Card:
    author = dotted(f"{odds.who} ({disarmer_words(odds.disarmer)})", odds.scene_name)
    footer = f"Trap {level_words(odds.level)}" if odds.level else "If there is a trap at all"
    card = Card("📊 Odds of disarming", BLUE, author=author, footer=footer)
    if odds.chances_if_high is None:
        card.text = _bars(odds.chances)
    else:
        card.fields = [
            (f"If the trap's level is below {odds.disarmer.level}", _bars(odds.chances)),
            (f"If it is {odds.disarmer.level} or above", _bars(odds.chances_if_high)),
        ]
    return card


def risk(odds: DisarmOdds, game: int, number: int, typed: DisarmOptions) -> Card:
    """What a player sees before the dice, on pressing Disarm."""
    card = disarm_odds(odds)
    worst = max(case.get("triggered", Fraction(0)) for case in (odds.chances, odds.chances_if_high or {}))
    card.title, card.colour = f"🪤 {percent(worst)} to set it off", ORANGE
    ids = game, number, typed.thief_level, typed.dex, typed.training
    row = [Button("Roll", custom_id("lift", *ids), "success")]
    if odds.precaution_helps:
        card.working = "A precaution, such as soaking your clothes, earns a saving throw if it goes off."
        row.append(Button("Take a precaution and roll", custom_id("precaution", *ids), "primary"))
    card.rows = [row]
    return card


def _bars(chances: dict[Outcome, Fraction]) -> str:
    return "\n".join(
        bar(chances.get(outcome, Fraction(0)), words) for outcome, (_, words, _) in OUTCOMES.items()
    )
