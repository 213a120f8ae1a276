from bot.cogs import encounters, traps
from bot.cogs.clock import cards, commands, keeping, wandering
from bot.engine.features import Feature

FEATURE = Feature(
    cogs=(commands.ClockButtons,),
    scene=cards.DELVE,
    panel_details=wandering.first_waiting,
    awaiting=wandering.awaiting,
    subscriptions={
        traps.SearchRolled: keeping.after_a_task,
        traps.DisarmRolled: keeping.after_a_task,
        encounters.ReactionRolled: keeping.after_a_meeting,
        encounters.LightMatters: lambda context, _: keeping.has_light(context),
    },
)
