from bot.cogs.encounters import commands, influencing, panel_cards, queries, rulings, standing
from bot.engine.features import Feature

FEATURE = Feature(
    cogs=(commands.Parley, commands.Encounters),
    scene=panel_cards.ENCOUNTER,
    reveal=rulings.reveal,
    panel_details=standing.standings_now,
    tables=queries.metadata,
    awaiting=influencing.waiting_offers,
)
