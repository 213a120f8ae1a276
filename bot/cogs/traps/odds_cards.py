"""Cards for the chances of disarming."""

from fractions import Fraction

from bot.cogs.traps.cards import OUTCOMES, disarmer_words
from bot.cogs.traps.odds import DisarmOdds, Risk
from bot.cogs.traps.scene_cards import level_words
from bot.engine.cards.card import BLUE, ORANGE, Button, Card, custom_id
from bot.engine.cards.chances import bar, percent
from bot.engine.cards.text import dotted
from rules.book import Outcome


def disarm_odds(odds: DisarmOdds) -> Card:
    author = dotted(f"{odds.who} ({disarmer_words(odds.disarmer)})", odds.scene_name)
    footer = (
        f"Trap {level_words(odds.level)}" if odds.level else "" if odds.known else "If there is a trap at all"
    )
    card = Card("📊 Odds of disarming", BLUE, author=author, footer=footer)
    if odds.ignored:
        card.quote = "A set trap's own level, damage and save hold."
    if odds.chances_if_high is None:
        card.text = _bars(odds.chances)
    else:
        card.fields = [
            (f"If the trap's level is below {odds.disarmer.level}", _bars(odds.chances)),
            (f"If it is {odds.disarmer.level} or above", _bars(odds.chances_if_high)),
        ]
    return card


def risk(shown: Risk, game: int, number: int) -> Card:
    """Draw the card that a player gets on pressing Disarm: the odds, and a button to roll."""
    odds, typed = shown.odds, shown.typed
    card = disarm_odds(odds)
    worst = max(case.get("triggered", Fraction(0)) for case in (odds.chances, odds.chances_if_high or {}))
    card.title, card.colour = f"🪤 {percent(worst)} to set it off", ORANGE
    if not worst:  # by the book, a failure only leaves it armed
        card.title = f"🪤 {percent(odds.chances.get('removed', Fraction(0)))} to remove it"
    ids = game, number, shown.character, shown.fingerprint, typed.thief_level, typed.dex, typed.training
    row = [Button("Roll", custom_id("traps:roll", *ids), "success")]
    if shown.precaution_helps:
        card.working = "A precaution, such as soaking your clothes, earns a saving throw if it goes off."
        row.append(Button("Take a precaution and roll", custom_id("traps:precaution", *ids), "primary"))
    card.rows = [row]
    return card


def _bars(chances: dict[Outcome, Fraction]) -> str:
    return "\n".join(
        bar(chances.get(outcome, Fraction(0)), words) for outcome, (_, words, _) in OUTCOMES.items()
    )
