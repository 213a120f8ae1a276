"""Taking the party out of one room and into another. Nothing in a room is rolled until they get there."""

from dataclasses import replace
from typing import Any

from bot.cogs import clock, encounters, keys, traps
from bot.cogs.encounters import Encounter
from bot.cogs.rooms.events import RoomEntered, ShownAgain
from bot.cogs.rooms.in_play import RoomInPlay, in_play, text_of, where_the_party_is
from bot.cogs.rooms.scene import RoomState
from bot.cogs.rooms.updating import follow_the_key
from bot.engine import find_scene
from bot.engine.context import GameContext
from bot.engine.events import UserText
from bot.engine.loaded_scene import LoadedScene, make_scene
from bot.store import scenes
from bot.store.showings import Place
from readers.keys.model import KeyedCreature, KeyedRoom
from rules.meetings import Giveaway

_MAX_MET_AT_ONCE = 4  # any more creatures wait for the referee to meet them from the panel


def players_place(context: GameContext, answer: str | None) -> Place:
    """Find where the players are: here, unless only referees have used this channel.

    Otherwise it is where the party last played. If play has not begun anywhere, ask the referee.
    """
    caller = context.caller
    if answer == "here" or caller.forum or context.has_players(caller.place):
        return caller.place
    if scene := where_the_party_is(context) or clock.running(context):
        return scene.players_place()
    if last := find_scene.newest(context, RoomState, scenes.SceneFilter(active=False), 1):
        return last[0].players_place()
    return context.place_for_players(answer)


def enter(
    context: GameContext,
    key: int,
    keyed: KeyedRoom,
    place: Place,
    text: UserText,
    came_by: str | None = None,
    exit_name: str = "",
    *,
    meets: bool = True,
) -> LoadedScene[RoomState]:
    """Move the party into a room, showing its things, meeting its creatures and updating the clock."""
    left = leave(context)
    memory = keys.memory_of(context.tx, context.game.id, key, keyed.id)
    if memory.scene:
        scene = find_scene.load_by_number(context, RoomState, context.game.id, memory.scene)
        scene.change(replace(scene.state, came_by=came_by, asked=None, tripped=()), active=True)
        scene.note_players_at(place)
    else:
        state = RoomState(text_of(keyed, memory.doors, (), came_by), key, keyed.id, came_by=came_by)
        scene = make_scene(context, state, secret=False, prepared_for=place)
        keys.remember(context.tx, context.game.id, key, keyed.id, memory._replace(scene=scene.row.number))
    room = RoomInPlay(scene, keyed, memory.doors)
    follow_the_key(room)
    entered = context.record(
        RoomEntered(text, again=bool(memory.scene), exit=exit_name), scene=scene, place=place
    )
    _set_out_things(room, place)
    is_a_meeting = _meet_creatures(room, place, meets=meets)
    if left is None or left.state.key != key:
        keys.note_use(context, key)
    if delve := clock.running(context):
        clock.note_move(
            delve, entered, place, wandering_table_in(context, key, keyed), takes_a_turn=left is not None
        )
        if present := [each.row.number for each in room.encounters().values() if each.row.active]:
            clock.note_creatures(delve, present, takes_the_turn=is_a_meeting)
    return scene


def leave(context: GameContext) -> LoadedScene[RoomState] | None:
    """Take the party out of its room, and return that room's scene, if it was in one.

    The room's cards stop working until the party comes back, and wanderers go their own way.
    """
    if (scene := where_the_party_is(context)) is None:
        return None
    room = in_play(scene)
    for trap in room.trap_scenes().values():
        trap.leave_behind()
    for encounter in creatures_in(room):
        encounters.part_from(encounter)
    room.update(asked=None)
    scene.leave_behind()
    return scene


def creatures_in(room: RoomInPlay) -> list[LoadedScene[Encounter]]:
    """List the encounters in a room: its own creatures, and any wanderers."""
    delve = clock.running(room.context)
    present = [*room.encounters().values(), *(clock.creatures_present(delve) if delve else ())]
    return list({each.row.number: each for each in present}.values())


def wandering_table_in(context: GameContext, key: int, keyed: KeyedRoom) -> str | None:
    found = keys.tables_of(context.tx, context.game.id, key).get(keyed.wandering) if keyed.wandering else None
    return found[0] if found else None


def meet(room: RoomInPlay, creature: KeyedCreature, place: Place, *, is_first: bool) -> int:
    """Start a creature's encounter, and return its number.

    Surprise and distance are rolled only for the first creature that is met in the room.
    """
    context = room.context
    was_heard = any("noisy" in marks for marks in room.doors.values())
    giveaway: Giveaway = "noise" if was_heard else "light" if clock.has_light(context) else ""
    met = encounters.meet_prepared(
        context, place, creature.stats, giveaway if is_first else None, creature.public_name
    )
    room.update(creatures=room.scene.state.creatures | {creature.id: met})
    return met


def show_again(scene: LoadedScene[Any], place: Place) -> None:
    scene.note_players_at(place)
    scene.context.record(ShownAgain(UserText()), scene=scene, place=place)


def _set_out_things(room: RoomInPlay, place: Place) -> None:
    known = room.trap_scenes()
    for trap in (known[each.id] for each in room.keyed.traps if each.id in known):
        trap.come_back()
        if trap.row.active and not trap.state.opened:
            show_again(trap, place)
    laid = {
        each.id: traps.lay(room.context, each.options, room.keyed.level, place, "in view").row.number
        for each in room.keyed.traps
        if each.in_view and each.id not in known
    }
    if laid or known:
        seen = sum(trap.state.times_sprung for trap in known.values())
        room.update(traps=room.scene.state.traps | laid, acknowledged_springs=seen)


def _meet_creatures(room: RoomInPlay, place: Place, *, meets: bool) -> bool:
    """Bring back the creatures that the party knows, and meet new ones. Return whether any were newly met.

    New ones past the limit, or all of them without `meets`, are left for the referee to meet from the panel.
    """
    known = room.encounters()
    for encounter in (known[each.id] for each in room.keyed.creatures if each.id in known):
        encounter.come_back()
        if encounter.row.active:
            show_again(encounter, place)
    new = [each for each in room.keyed.creatures if each.id not in room.scene.state.creatures]
    met = new[:_MAX_MET_AT_ONCE] if meets else []
    for each in met:
        meet(room, each, place, is_first=each is met[0])
    if skipped := new[len(met) :]:
        room.update(creatures=room.scene.state.creatures | {each.id: 0 for each in skipped})
    return bool(met)
