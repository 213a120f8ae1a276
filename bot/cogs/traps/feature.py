from bot.cogs.traps import commands, queries, rulings, scene_cards
from bot.engine.features import Feature

FEATURE = Feature(
    cogs=(commands.Disarming, commands.Traps),
    scene=scene_cards.TRAP,
    reveal=rulings.reveal,
    tables=queries.metadata,
)
