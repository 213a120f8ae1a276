"""Bringing a room that the party knows up to date, after its key has been imported again or edited."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bot.cogs import traps
from bot.cogs.keys import KeyChanged
from bot.cogs.rooms.in_play import RoomInPlay, in_play, where_the_party_is
from bot.engine.context import GameContext
from bot.engine.loaded_scene import LoadedScene
from readers.keys.model import KeyedCreature, KeyedTrap


def after_a_key_changes(context: GameContext, event: KeyChanged) -> None:
    if scene := where_the_party_is(context):
        follow_the_key(in_play(scene))


def follow_the_key(room: RoomInPlay) -> None:
    """Update a room's traps, creatures and card to match its key.

    Something that was only renamed keeps its scene. Something that is gone from the key does not come back.
    """
    keyed, state = room.keyed, room.scene.state
    laid, met = room.trap_scenes(), room.encounters()
    trap_ids = _ids_now(laid, keyed.traps, lambda scene, trap: traps.is_laid_from(scene, trap.options))
    creature_ids = _ids_now(met, keyed.creatures, _has_the_same_numbers)
    for trap in keyed.traps:
        for old_id, scene in laid.items():
            if trap_ids.get(old_id) == trap.id:
                traps.lay_again(scene, trap.options, keyed.level)
    now_laid = {trap_ids.get(id_, id_): number for id_, number in state.traps.items()}
    now_met = {creature_ids.get(id_, id_): number for id_, number in state.creatures.items()}
    if (now_laid, now_met) != (state.traps, state.creatures):
        room.update(traps=now_laid, creatures=now_met)
    room.refresh()


def _ids_now[Keyed: (KeyedCreature, KeyedTrap)](
    scenes: Mapping[str, LoadedScene[Any]],
    in_the_key: Sequence[Keyed],
    is_the_same: Callable[[LoadedScene[Any], Keyed], bool],
) -> dict[str, str]:
    """Map the id that each scene is stored under to its id in the key now, leaving out any that is gone."""
    ids = {each.id: each.id for each in in_the_key if each.id in scenes}
    for old_id, scene in scenes.items():
        for each in in_the_key:
            is_free = (
                old_id not in ids and each.id not in ids.values() and each.id.split()[0] == old_id.split()[0]
            )
            if is_free and is_the_same(scene, each):
                ids[old_id] = each.id
    return ids


def _has_the_same_numbers(scene: LoadedScene[Any], creature: KeyedCreature) -> bool:
    return bool(scene.state.user_text.stats.partition(":")[2] == creature.stats.partition(":")[2])
