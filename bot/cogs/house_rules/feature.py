from bot.cogs.house_rules import actions, commands
from bot.engine.features import Feature

FEATURE = Feature(
    cogs=(commands.HouseRules,), belongings=actions.belongings, prepare_worker=actions.prepare_worker
)
