from bot.cogs.riddles import cards, commands

from bot.engine.features import Feature

FEATURE = Feature(cogs=(commands.Riddles,), scene=cards.RIDDLE)
