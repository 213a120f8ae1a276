from bot.cogs.exploring import actions, commands, events
from bot.engine.features import Feature

FEATURE = Feature(
    cogs=(commands.Exploring,),
    subscriptions=dict.fromkeys((events.Explored, events.RoomExplored), actions.after_exploring),
)
