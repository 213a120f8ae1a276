"""What the referee does with `/room` and from a room's panel."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from bot.cogs import clock, encounters, keys, tables
from bot.cogs.characters import party_member
from bot.cogs.rooms import going_on, moving
from bot.cogs.rooms.events import RoomRuled
from bot.cogs.rooms.finding import lay_found
from bot.cogs.rooms.in_play import RoomInPlay, in_play, where_the_party_is
from bot.cogs.rooms.options import RoomOptions
from bot.cogs.rooms.scene import RoomState, RoomText
from bot.engine import panels
from bot.engine.context import GameContext
from bot.engine.loaded_scene import LoadedScene
from bot.engine.names import short_id
from bot.engine.outbox import ForCaller
from bot.engine.panels import NothingChanged, Panel, ruling
from bot.engine.scenes import PublicScene
from bot.store.showings import Place
from readers.keys.model import Exit, KeyedCreature, KeyedRoom, KeyedTrap
from rules import exploring
from rules.errors import Refusal


class Overrule(NamedTuple):
    label: str
    id: str  # short enough to be a value in a menu
    act: Callable[[], None]


class RoomBriefing(NamedTuple):
    """What a room's panel shows of the key."""

    keyed: KeyedRoom
    notes: str
    exits: list[tuple[Exit, list[str]]]  # each exit, with what has happened to it
    traps: list[tuple[KeyedTrap, int | None]]  # each trap, with its scene's number if it has one
    creatures: list[tuple[KeyedCreature, int | None]]
    overrules: list[tuple[str, str]]
    nearby: list[keys.Heading]
    has_sprung: bool  # whether a trap has gone off since the referee last had a say


def room(context: GameContext, options: RoomOptions) -> Panel | PublicScene[RoomText]:
    """Bring the party into the room that a referee names.

    With none named, a referee gets the panel of the party's room and reposts its card where there are
    players, and a player gets a private copy of the card.
    """
    if not (options.given() or context.is_referee):
        return for_a_player(context, context.game.id)
    context.require_referee("bring the party into a room")
    here, caller = where_the_party_is(context), context.caller
    if here and not (options.room or options.key):
        if caller.forum or context.has_players(caller.place):
            moving.show_again(here, caller.place)
        return panels.panel_of(here)
    key = keys.find_key(context, options.key or (f"id:{here.state.key}" if here and _has_key(here) else None))
    id_ = keys.find_room(context, key, options.room)
    return _bring_in(
        context, key.id, id_, moving.players_place(context, options.where), options.meet is not False
    )


def for_a_player(context: GameContext, game: int) -> PublicScene[RoomText]:
    context.require_game(game)
    party_member(context)
    if (here := where_the_party_is(context)) is None:
        raise Refusal("The party is in no room. A referee brings them into one with `/room`.")
    return here.public


def move(context: GameContext, game: int, key: int, picked: str) -> Panel:
    """Bring the party into the room whose id is `picked`. A `!` after the id leaves its creatures unmet."""
    context.require_game(game)
    stored = keys.find_key(context, f"id:{key}")
    place = moving.players_place(context, "home")
    return _bring_in(context, stored.id, picked.removesuffix("!"), place, not picked.endswith("!"))


@ruling(RoomState)
def overrule(scene: LoadedScene[RoomState], picked: str) -> None:
    scene.require_active()
    for each in _overrules(in_play(scene)):
        if each.id == picked:
            each.act()
            return
    raise NothingChanged("That has changed since this panel was opened. Choose again.")


@ruling(RoomState)
def carry_on(scene: LoadedScene[RoomState]) -> None:
    """Acknowledge the traps that have gone off, so that a roaming party can go on without asking."""
    scene.require_active()
    room = in_play(scene)
    if (sprung := room.times_sprung()) <= scene.state.acknowledged_springs:
        raise NothingChanged("No trap is holding the party up.")
    room.update(acknowledged_springs=sprung)
    _announce(room, "carry on", "")


def look_up(scene: LoadedScene[RoomState]) -> RoomBriefing:
    room, state = in_play(scene), scene.state
    where, keyed = (scene.context.tx, scene.row.game, state.key), room.keyed
    beyond = (keys.heading_of(*where, each.to) for each in keyed.exits if each.to)
    nearby = dict.fromkeys([*filter(None, beyond), *keys.headings_near(*where, state.id)])
    return RoomBriefing(
        keyed,
        keys.notes_of(*where, state.id),
        [(each, room.doors.get(each.id, [])) for each in keyed.exits],
        [(each, state.traps.get(each.id)) for each in keyed.traps],
        [(each, state.creatures.get(each.id)) for each in keyed.creatures],
        [(each.label, each.id) for each in _overrules(room)] if scene.row.active else [],
        [each for each in nearby if each.id != state.id or not scene.row.active],
        scene.row.active and room.times_sprung() > state.acknowledged_springs,
    )


def _has_key(scene: LoadedScene[RoomState]) -> bool:
    return keys.key_by_id(scene.context.tx, scene.row.game, scene.state.key) is not None


def _bring_in(context: GameContext, key: int, id_: str, place: Place, meets: bool) -> Panel:
    """Put the party straight into a room, past any doors and traps. If it is there, show the card again."""
    if (keyed := keys.room_of(context.tx, context.game.id, key, id_)) is None:
        raise Refusal("That room is no longer in the key.")
    if (here := where_the_party_is(context)) and (here.state.key, here.state.id) == (key, id_):
        moving.show_again(here, place)
        return panels.panel_of(here)
    return panels.panel_of(moving.enter(context, key, keyed, place, context.by_caller, meets=meets))


def _overrules(room: RoomInPlay) -> Iterator[Overrule]:
    def choice(verb: str, name: str, id_: str, act: Callable[[], None]) -> Overrule:
        return Overrule(f"{verb}: {name}", short_id(f"{verb} {id_}"), act)

    met, laid = room.encounters(), room.trap_scenes()
    for creature in room.keyed.creatures:
        if creature.id not in met:
            yield choice("Meet", creature.name, creature.id, partial(_meet, room, creature))
        elif met[creature.id].row.active:
            yield choice("Skip", creature.name, creature.id, partial(_skip, met[creature.id]))
    for door in room.unfound_doors:
        yield choice("Reveal the door", door.name, door.id, partial(_mark, room, door, "found"))
    for door in filter(room.is_shut, room.known_exits):
        yield choice("Open", door.name, door.id, partial(_mark, room, door, "open"))
    for trap in room.hidden_traps:
        if trap.id not in laid:
            yield choice("Reveal the trap", trap.name, trap.id, partial(_reveal_trap, room, trap))
        if trap.id not in laid or laid[trap.id].row.active:
            yield choice("Spring", trap.name, trap.id, partial(_spring, room, trap))
    for text in room.unfound_hidden:
        yield choice("Reveal", text, text, partial(_reveal_hidden, room, text))
    if own := [*room.keyed.tables, *filter(None, [room.keyed.wandering])]:
        known = keys.tables_of(room.context.tx, room.scene.row.game, room.scene.state.key)
        for id_, name in (known[each] for each in dict.fromkeys(own)):
            yield choice("Roll in secret", name, id_, partial(_roll, room, id_))


def _announce(
    room: RoomInPlay, what: Literal["door", "open", "hidden", "trap", "carry on"], about: str
) -> None:
    room.scene.announce(RoomRuled(room.context.by_caller, what, about))


def _meet(room: RoomInPlay, creature: KeyedCreature) -> None:
    met = moving.meet(room, creature, room.scene.players_place(), is_first=not room.encounters())
    clock.begin_task_for_all(room.context, room.context.last_recorded)
    if delve := clock.running(room.context):
        clock.note_creatures(delve, [met], takes_the_turn=False)


def _skip(encounter: LoadedScene[encounters.Encounter]) -> None:
    encounters.end_encounter(encounter.context, encounter.row.game, encounter.row.number)


def _mark(room: RoomInPlay, door: Exit, mark: Literal["found", "open"]) -> None:
    room.mark(door, mark)
    _announce(room, "door" if mark == "found" else "open", door.name)


def _reveal_trap(room: RoomInPlay, trap: KeyedTrap) -> None:
    _announce(room, "trap", trap.name)
    lay_found(room, [trap])


def _spring(room: RoomInPlay, trap: KeyedTrap) -> None:
    going_on.spring(room, trap, going_on.leader_of(room.context), exploring.chance(room.context.dice, 6))
    room.update(acknowledged_springs=room.times_sprung())


def _reveal_hidden(room: RoomInPlay, text: str) -> None:
    room.reveal_hidden([text])
    _announce(room, "hidden", text)


def _roll(room: RoomInPlay, table: str) -> None:
    tables.roll_on_table(room.context, tables.RollTableOptions(name=table, secret=True))
    if secret := room.context.last_recorded.secret:
        room.context.outbox.append(ForCaller(secret))
