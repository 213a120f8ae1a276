from bot.cogs.odds import commands, jobs
from bot.engine.features import Feature

FEATURE = Feature(cogs=(commands.Odds,), prepare_worker=jobs.prepare)
