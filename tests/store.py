"""Actions run straight on a store, with no Discord."""

from itertools import count

from bot.cogs.dice import actions as dice
from bot.cogs.dice.options import RollOptions
from bot.engine.context import Caller, GameContext
from bot.engine.randomness import system_dice
from bot.features import registry

_ids = count(1 << 60)


def act(store, action, *args, user=1, channel=1):
    caller = Caller(next(_ids), user, "Mira", channel, 1)
    return store.write(1, lambda tx: action(GameContext(tx, registry(), caller, system_dice), *args))


def roll(store, **where):
    return act(store, dice.roll, RollOptions(dice="2d6 naïve 🎲"), **where)
