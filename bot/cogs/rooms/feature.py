from bot.cogs.keys import KeyChanged
from bot.cogs.rooms import commands, going_on, panel_cards, rulings, updating
from bot.engine.features import Feature

FEATURE = Feature(
    cogs=(commands.Rooms,),
    scene=panel_cards.ROOM,
    panel_details=rulings.look_up,
    awaiting=going_on.awaiting,
    subscriptions={KeyChanged: updating.after_a_key_changes},
)
