"""Actions run straight on a store, with no Discord."""

from itertools import count

from bot.cogs.dice import actions as dice
from bot.cogs.dice.options import RollOptions
from bot.engine.actions import run_action
from bot.engine.context import Caller, GameContext
from bot.engine.randomness import system_dice
from bot.features import registry

_ids = count(1 << 60)


def act(store, action, *args, user=1, channel=1):
    caller = Caller(next(_ids), user, "Mira", channel, 1)

    def play(tx):
        return run_action(
            GameContext(tx, registry(), caller, system_dice), lambda context: action(context, *args)
        )

    return store.write(1, play)


def roll(store, **where):
    """Returns the roll's entry, as it was recorded."""

    def action(context):
        dice.roll(context, RollOptions(dice="2d6 naïve 🎲"))
        return context.last_recorded

    return act(store, action, **where)
