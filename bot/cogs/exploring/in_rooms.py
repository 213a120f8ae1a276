"""Exploring the party's room, where the key says what comes of it."""

from dataclasses import replace

from bot.cogs import rooms
from bot.cogs.characters import Actor
from bot.cogs.exploring.events import RoomExplored, RoomExploredBlind
from bot.cogs.exploring.options import ExploreOptions
from bot.cogs.exploring.rolling import require_a_chance_to_pick, roll_task
from bot.cogs.rooms import RoomInPlay
from bot.engine import tries
from bot.engine.names import short_id
from bot.engine.questions import Ambiguous, Answer
from readers.keys.model import Exit, KeyedTrap
from rules.errors import Refusal


def listen_or_search(room: RoomInPlay, actor: Actor, options: ExploreOptions) -> None:
    """Roll blind to listen or search, and tell the players what the key has for them.

    Finding nothing reads the same whether or not there was anything to find.
    """
    context, scene, action = room.context, room.scene, options.action
    actor.require_try(scene, action, f"exploring:{action}")
    rolls = roll_task(context, actor, options)
    passed = {roll.task for roll in rolls if roll.result.passed}
    if action == "listen":
        told, traps = rooms.heard_by_listening(room) if passed else [], list[KeyedTrap]()
    else:
        told, traps = rooms.found_by_searching(
            room, any_trap="find_trap" in passed, any_door="find_door" in passed
        )
    event = RoomExplored(actor.text, action, rolls, tuple(told))
    summary = RoomExploredBlind(actor.text, action, event.findings)
    recorded = actor.record(context, event, options, scene=scene, summary=summary, blind=True, repeats=True)
    tries.spend(scene, action, actor.player, recorded)
    rooms.lay_found(room, traps)


def force_or_pick(room: RoomInPlay, actor: Actor, options: ExploreOptions, *, pressed: bool) -> None:
    """Work out which door is meant, and roll to force it or to pick its lock.

    Unless just one door is in question, the party first tries the handles, so that no refusal tells a secret.
    """
    picks = options.action == "pick"
    if picks:
        require_a_chance_to_pick(room.context, actor, options)
    shut = [each for each in filter(room.is_shut, room.known_exits) if not picks or each.shut == "locked"]
    if options.door:
        if (named := room.exit_called(options.door)) not in shut or named in room.untried_exits:
            raise Refusal("That door is no longer known to be shut.")
        _roll_at(room, actor, options, named)
        return
    if len(shut) == 1 or not (shut or (pressed and room.known_exits)):
        _roll_at(room, actor, options, next(iter(shut), None))
        return
    if room.untried_exits:
        rooms.try_exits(room, room.untried_exits, actor.name)
        return
    if not shut:
        how = "locked" if picks else "stuck or locked"
        raise Refusal(f"No door here is {how}. For anything else, use `/explore action:{options.action}`.")
    if pressed and options.character:  # a button's id has room for the answer to only one question
        raise Refusal("Several doors are shut. Use `/explore` with `character`, and it asks which.")
    answers = [Answer(each.name, "door", short_id(each.name)) for each in shut]
    raise Ambiguous("Which door?", "More than one will not open.", answers)


def _roll_at(room: RoomInPlay, actor: Actor, options: ExploreOptions, door: Exit | None) -> None:
    """Roll to force a door or pick its lock. With no `door`, it is one that only the referee knows of.

    Forcing may be tried again and again, but failing to pick a known door's lock spends a try.
    """
    context, scene = room.context, room.scene
    lock = f"pick:{door.id}" if door and options.action == "pick" else None
    if lock:
        actor.require_try(scene, lock)
    rolls = roll_task(context, actor, replace(options, locked=door.shut == "locked") if door else options)
    passed = rolls[0].result.passed
    if door:
        room.mark(door, "open" if passed else "tried")
    if door and not (passed or lock):
        room.mark(door, "noisy")
    event = RoomExplored(actor.text, options.action, rolls, door=door.name if door else "")
    recorded = actor.record(context, event, options, scene=scene, repeats=True)
    if lock and not passed:
        tries.spend(scene, lock, actor.player, recorded)
