from bot.cogs.house_rules import actions, commands, jobs
from bot.engine.features import Feature

FEATURE = Feature(cogs=(commands.HouseRules,), belongings=actions.belongings, prepare_worker=jobs.prepare)
