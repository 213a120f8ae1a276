"""Moving a faction's standing from the panel of an encounter that is over."""

from dataclasses import replace
from typing import NamedTuple

from bot.cogs import factions
from bot.cogs.encounters.scene import Encounter
from bot.engine.loaded_scene import LoadedScene
from bot.engine.names import short_id
from bot.engine.panels import NothingChanged, ruling


class StandingsNow(NamedTuple):
    faction: str  # the faction's short id, for a button
    own: int
    rivals: int | None
    has_moved: bool


def standings_now(scene: LoadedScene[Encounter]) -> StandingsNow | None:
    """Look up the standings of an encounter's faction and its rival, once the encounter is over."""
    faction = None if scene.row.active else factions.faction_of_scene(scene.context, scene.row.number)
    if faction is None:
        return None
    key, rival = short_id(faction.key), factions.rival_of(scene.context, faction)
    has_moved = scene.state.moved_standing_of == key
    return StandingsNow(key, faction.standing, rival.standing if rival else None, has_moved)


@ruling(Encounter)
def move(scene: LoadedScene[Encounter], shown: str, steps: int, rival_too: bool) -> None:
    """Move the standing of the encounter's faction, and perhaps its rival's the other way.

    `shown` is the short id of the faction that the panel showed.
    """
    context, number = scene.context, scene.row.number
    faction = factions.faction_of_scene(context, number)
    if faction is None or short_id(faction.key) != shown:
        raise NothingChanged("That is no longer this encounter's faction, so nothing was moved.")
    if scene.state.moved_standing_of == shown:
        raise NothingChanged(
            "Their standing has been moved for this encounter. `/faction set` can change it again."
        )
    factions.move_standing(context, faction, steps, number)
    if rival_too and (rival := factions.rival_of(context, faction)):
        factions.move_standing(context, rival, -steps, number)
    scene.change(replace(scene.state, moved_standing_of=shown))
