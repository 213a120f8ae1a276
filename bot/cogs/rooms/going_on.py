"""Pressing an exit: the door may be shut, the referee may be needed, and a trap may go off on the way."""

from collections.abc import Iterator

from bot.cogs import clock, encounters, traps
from bot.cogs.characters import Actor, actor_for, find_actor, party_member, party_of
from bot.cogs.rooms import moving
from bot.cogs.rooms.events import (
    ExitsTried,
    MoveAsked,
    RoomCrossed,
    RoomRuled,
    WentOn,
)
from bot.cogs.rooms.in_play import RoomInPlay, in_play, room_pressed, where_the_party_is
from bot.cogs.rooms.scene import Asked, Hindrance, RoomState
from bot.engine import panels
from bot.engine.cards.card import Button, custom_id
from bot.engine.cards.entries import entry_line, referee_button
from bot.engine.cards.text import escape
from bot.engine.context import GameContext
from bot.engine.events import UserText
from bot.engine.features import Awaiting
from bot.engine.loaded_scene import LoadedScene
from bot.engine.panels import Panel
from readers.keys.model import Exit, KeyedTrap
from rules import exploring
from rules.errors import Refusal, quoted
from rules.exploring import Chance

_UNKEYED = "The key does not say where that leads. Choose a room under Move the party."


def go_on(context: GameContext, game: int, number: int, short_name: str) -> Panel | None:
    """Take the exit that was pressed, unless it is shut or the referee must be asked first.

    An empty `short_name` means that the party knows of no exit, so the referee says where they go.
    """
    room, actor = room_pressed(context, game, number), party_member(context)
    exit_ = room.exit_called(short_name)
    if short_name and exit_ is None:
        raise Refusal("That exit has changed. `/room` shows the room as it is now.")
    text = UserText(who=actor.name)
    if exit_ and room.is_shut(exit_):
        _find_it_shut(room, exit_, actor.name)
        return None
    if context.is_referee:
        return _go(room, exit_, actor if actor.character else leader_of(context), text)
    if (hindrance := _hindrance(room, exit_)) is None:
        return _go(room, exit_, actor, text)
    asked, id_ = room.scene.state.asked, exit_.id if exit_ else None
    if asked and asked.exit == id_:
        raise Refusal(f"The referee has been asked already, in #{asked.entry}.")
    room.update(asked=Asked(context.next_number, id_, actor.player.character))
    context.record(MoveAsked(text, hindrance, exit_.name if exit_ else ""), scene=room.scene)
    return None


def answer(context: GameContext, game: int, number: int, entry: int, lets_them: bool) -> Panel | None:
    """Answer the party's request to go on: let them go, or tell them to wait."""
    room = room_pressed(context, game, number)
    room.scene.require_referee("answer that")
    if (asked := room.scene.state.asked) is None or asked.entry != entry:
        since = (
            f"They have asked again since, in #{asked.entry}." if asked else "That has been answered already."
        )
        raise Refusal(since)
    if not lets_them:
        room.update(asked=None)
        room.scene.announce(RoomRuled(context.by_caller, "wait"))
        return None
    exit_ = next((each for each in room.known_exits if each.id == asked.exit), None)
    leader = leader_of(context, asked.character)
    return _go(room, exit_, leader, context.by_caller)


def awaiting(context: GameContext) -> Iterator[Awaiting]:
    if scene := where_the_party_is(context):
        yield from _for_the_referee(scene) if context.is_referee else _for_a_player(scene)


def _for_a_player(scene: LoadedScene[RoomState]) -> Iterator[Awaiting]:
    """Point a player in a forum to the party's room, if play has moved on to another post."""
    context, channel = scene.context, scene.players_place().channel
    if context.caller.forum and channel != context.caller.channel:
        line = f"🚪 The party is in {escape(scene.public.name)}, in <#{channel}>"
        yield Awaiting(line, Button(scene.public.name, custom_id("rooms:here", scene.row.game), "primary"))


def _for_the_referee(scene: LoadedScene[RoomState]) -> Iterator[Awaiting]:
    context = scene.context
    room, panel = in_play(scene), Button(scene.public.name, referee_button(scene.public).id, "primary")
    if asked := scene.state.asked:
        id_ = custom_id("rooms:let", scene.row.game, scene.row.number, asked.entry)
        line = entry_line(context.loader().public(scene.entry(asked.entry)), 0)
        yield Awaiting(line, Button("Let them go", id_, "success"))
    if (delve := clock.running(context)) is None or not delve.state.roam:
        return
    if room.times_sprung() > scene.state.acknowledged_springs:
        yield Awaiting(f"💥 A trap has gone off in {escape(scene.public.name)}", panel)
    for each in moving.creatures_in(room):
        if encounters.tone_of(each) == "attack":
            button = Button(f"Rule on {each.public.name[:30]}", referee_button(each.public).id, "primary")
            yield Awaiting(f"⚔️ The party is attacked by {escape(each.public.name)}", button)


def leader_of(context: GameContext, character: int | None = None) -> Actor:
    """Find who leads the way: the member given, else the first in the marching order, else the caller."""
    members = party_of(context).members
    leader = next((each for each in members if each.id == character), next(iter(members), None))
    return actor_for(leader) if leader else find_actor(context, None, as_referee=True, needs_sheet=False)


def spring(room: RoomInPlay, trap: KeyedTrap, actor: Actor, chance: Chance) -> None:
    scene = room.trap_scenes().get(trap.id) or traps.lay(
        room.context, trap.options, room.keyed.level, room.scene.place_for_roll(), "tripped"
    )
    state = room.scene.state
    room.update(
        traps=state.traps | {trap.id: scene.row.number}, tripped=(*state.tripped, trap.id), asked=None
    )
    traps.trip(scene, actor, chance, repeats=True)


def try_exits(room: RoomInPlay, exits: list[Exit], who: str) -> None:
    """Try some exits, and tell the party which of them are stuck or locked."""
    for each in exits:
        room.mark(each, "tried")
    shut = tuple(f"{each.name}: {each.shut}" for each in filter(room.is_shut, exits))
    room.context.record(
        ExitsTried(UserText(who=who), shut), scene=room.scene, place=room.scene.place_for_roll()
    )


def _find_it_shut(room: RoomInPlay, exit_: Exit, who: str) -> None:
    if exit_ not in room.untried_exits:
        ways = "Pick or Force" if exit_.shut == "locked" else "Force"
        raise Refusal(f"{quoted(exit_.name)} is {exit_.shut}. Press {ways}, or ask the referee to open it.")
    try_exits(room, [exit_], who)


def _hindrance(room: RoomInPlay, exit_: Exit | None) -> Hindrance | None:
    """Find why the party must wait for the referee before taking an exit, or return None if it need not.

    Creatures that are ill disposed let the party go back, but not on.
    """
    delve, state = clock.running(room.context), room.scene.state
    if delve is None or not delve.state.roam:
        return "no roaming"
    tones = {encounters.tone_of(each) for each in moving.creatures_in(room)}
    if "attack" in tones:
        return "attacked"
    if room.times_sprung() > state.acknowledged_springs:
        return "trap"
    if exit_ is None or room.beyond(exit_) is None:
        return "unkeyed"
    return "barred" if "bad" in tones and exit_.id != state.came_by else None


def _go(room: RoomInPlay, exit_: Exit | None, leader: Actor, text: UserText) -> Panel | None:
    context = room.context
    if _cross(room, leader, turns_back=exit_ is not None and exit_.id == room.scene.state.came_by):
        return None
    if exit_ is None or (beyond := room.beyond(exit_)) is None:
        room.update(asked=None)
        room.scene.notice = _UNKEYED
        return _panel_for_a_referee(room.scene)
    room.mark(exit_, "found", "open")  # from the other side, it may be secret or shut
    place = room.scene.place_for_roll()
    return _panel_for_a_referee(
        moving.enter(context, room.scene.state.key, beyond, place, text, room.far_side(exit_), exit_.name)
    )


def _panel_for_a_referee(scene: LoadedScene[RoomState]) -> Panel | None:
    return panels.panel_of(scene) if scene.caller_is_referee else None


def _cross(room: RoomInPlay, leader: Actor, *, turns_back: bool) -> bool:
    """Give each armed trap its chance, and return whether one went off, which keeps the party here.

    A party that `turns_back` runs no risk from a trap that it knows of.
    """
    context, laid = room.context, room.trap_scenes()
    chance, fired = None, None
    for trap in room.hidden_traps:
        is_a_risk = trap.id not in laid or (laid[trap.id].row.active and not turns_back)
        if is_a_risk and trap.id not in room.scene.state.tripped:
            fires = traps.chance_to_fire(context.book, trap.options)
            if (chance := exploring.chance(context.dice, fires)).passed:
                fired = trap
                break
    chance, text = chance or exploring.chance(context.dice, 0), UserText(who=context.caller.name)
    place = room.scene.place_for_roll()
    context.record(RoomCrossed(text, chance), scene=room.scene, summary=WentOn(text), quiet=True, place=place)
    if fired:
        spring(room, fired, leader, chance)
    return fired is not None
