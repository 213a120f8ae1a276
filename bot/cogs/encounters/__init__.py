"""`/reaction`, `/influence`, `/morale` and `/encounter`: meeting a creature, and trying to sway it."""

from bot.cogs.encounters.events import LightMatters, ReactionRolled
from bot.cogs.encounters.morale import check_loyalties
from bot.cogs.encounters.odds import influence_odds, reaction_odds
from bot.cogs.encounters.odds_cards import influence_odds as influence_odds_card
from bot.cogs.encounters.options import InfluenceOddsOptions, ReactionOddsOptions
from bot.cogs.encounters.prepared import meet_prepared, part_from, tone_of
from bot.cogs.encounters.rulings import end as end_encounter
from bot.cogs.encounters.scene import Encounter

__all__ = [
    "Encounter",
    "InfluenceOddsOptions",
    "LightMatters",
    "ReactionOddsOptions",
    "ReactionRolled",
    "check_loyalties",
    "end_encounter",
    "influence_odds",
    "influence_odds_card",
    "meet_prepared",
    "part_from",
    "reaction_odds",
    "tone_of",
]
