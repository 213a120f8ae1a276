"""The card for the chances of an influence."""

from bot.cogs.encounters.odds import InfluenceOdds
from bot.cogs.encounters.scene_cards import save_words
from bot.engine.cards.card import BLUE, Card
from bot.engine.cards.chances import bar
from bot.engine.cards.text import dotted, escape

_RESULTS = {
    "overwhelmed": "Triumph",
    "swayed": "Works",
    "passed": "Check passes",
    "resisted": "Resisted",
    "failed": "Check fails",
    "backfired": "Backfires",
}


def influence_odds(odds: InfluenceOdds) -> Card:
    lines = []
    for result, mood, chance in sorted(odds.rows, key=lambda row: list(_RESULTS).index(row[0])):
        leads_to = f": {escape(mood.band.name.lower())}" if mood else ""
        lines.append(bar(chance, _RESULTS[result] + leads_to))
    if odds.save is None:
        footer = "The save is the referee's secret, so these are the odds of the check alone"
    else:
        footer = save_words(odds.save, odds.save_bonus)
    author = dotted(f"{odds.who} (Charisma {odds.charisma})", odds.scene_name)
    return Card(f"📊 Odds to {odds.aim}", BLUE, text="\n".join(lines), author=author, footer=footer)
