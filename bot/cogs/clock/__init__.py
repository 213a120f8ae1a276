"""A delve's clock: turns, rest, light and wandering checks. `/delve` starts and stops it."""

from bot.cogs.clock.actions import ClockView, light, pass_turns, repost
from bot.cogs.clock.cards import elapsed
from bot.cogs.clock.keeping import (
    after_a_task,
    begin_task_for_all,
    creatures_present,
    has_light,
    note_creatures,
    note_move,
    running,
    set_running,
)
from bot.cogs.clock.options import EVERY, ROAM
from bot.cogs.clock.scene import Delve

__all__ = [
    "EVERY",
    "ROAM",
    "ClockView",
    "Delve",
    "after_a_task",
    "begin_task_for_all",
    "creatures_present",
    "elapsed",
    "has_light",
    "light",
    "note_creatures",
    "note_move",
    "pass_turns",
    "repost",
    "running",
    "set_running",
]
