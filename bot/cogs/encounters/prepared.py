"""Encounters with a room's creatures or wandering monsters.

Anybody may set off such a meeting, but that gives them no claim to its secrets.
"""

from dataclasses import replace

from bot.cogs.encounters.creatures import UNNAMED
from bot.cogs.encounters.meeting import meet
from bot.cogs.encounters.options import ReactionOptions
from bot.cogs.encounters.scene import Encounter
from bot.engine.context import GameContext
from bot.engine.loaded_scene import LoadedScene
from bot.store.showings import Place
from rules.meetings import Giveaway
from rules.stat_lines import readable_stat_line
from rules.tables import Tone


def meet_prepared(
    context: GameContext,
    place: Place,
    stats: str,
    giveaway: Giveaway | None,
    name: str = UNNAMED,
    author: int | None = None,
) -> int:
    """Start an encounter, and return its number.

    A `giveaway` of None means that these creatures join others, so no surprise or distance is rolled. They
    are called `name` if the stat line has no name, or has one that may run on into the referee's notes.
    """
    line = readable_stat_line(stats)
    options = ReactionOptions(
        creature=None if line and line.name and not line.other_names else name,
        stats=stats if line else None,
        notes=None if line else stats[:1_000] or None,
        place=None if giveaway is None else "dungeon",
    )
    return meet(context, options, giveaway or "", place, author=author).recorded.entry.number


def tone_of(scene: LoadedScene[Encounter]) -> Tone | None:
    """Return the tone of the creature's mood, or None if the encounter is no longer active."""
    return scene.state.mood_in(scene.book).band.tone if scene.row.active else None


def part_from(scene: LoadedScene[Encounter]) -> None:
    """Leave an encounter behind, unless an offer in it still waits for the referee's ruling.

    Its surprise and distance are cleared, since they won't hold when the party comes back.
    """
    if scene.row.active and not scene.state.waiting:
        scene.change(replace(scene.state, meeting=None, surprised=None, distance=None))
        scene.leave_behind()
