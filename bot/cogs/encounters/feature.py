from bot.cogs.encounters import awaiting, commands, panel_cards, queries, rulings, standing
from bot.engine.features import Feature

FEATURE = Feature(
    cogs=(commands.Parley, commands.Encounters),
    scene=panel_cards.ENCOUNTER,
    reveal=rulings.reveal,
    panel_details=standing.standings_now,
    tables=queries.metadata,
    awaiting=awaiting.waiting_offers,
)
