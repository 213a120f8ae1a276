"""`/reaction`, `/influence` and `/encounter`: meeting a creature, and trying to sway it."""

from bot.cogs.encounters.odds import influence_odds, reaction_odds
from bot.cogs.encounters.odds_cards import influence_odds as influence_odds_card
from bot.cogs.encounters.options import InfluenceOddsOptions, ReactionOddsOptions

__all__ = [
    "InfluenceOddsOptions",
    "ReactionOddsOptions",
    "influence_odds",
    "influence_odds_card",
    "reaction_odds",
]
