"""Beginning and ending a delve."""

from dataclasses import replace
from typing import NamedTuple

from bot.cogs import clock, keys, rooms, tables
from bot.cogs.characters import party_of, set_party_closed
from bot.cogs.clock import Delve
from bot.cogs.delves.events import DelveBegan, DelveEnded
from bot.cogs.delves.options import StartDelveOptions
from bot.cogs.delves.record import record_of
from bot.cogs.encounters import check_loyalties
from bot.engine import find_scene
from bot.engine.context import GameContext
from bot.engine.loaded_scene import make_scene
from bot.engine.scenes import SceneText
from rules.errors import Refusal


class Began(NamedTuple):
    """What the referee is told when a delve begins."""

    elsewhere: int | None  # the players' channel, if it is not the caller's
    key: keys.StoredKey | None
    first_room: keys.Heading | None  # None with no key, or if the party is in one of its rooms already
    table: str | None


def start(context: GameContext, options: StartDelveOptions) -> Began:
    """Begin a delve, and close the party. An empty party is left open, since otherwise nobody could act."""
    context.require_referee("start a delve")
    if context.game.clock:
        raise Refusal("A delve is under way. `/delve show` brings its clock down, and `/delve end` ends it.")
    key, here = (
        keys.find_key(context, options.key) if options.key else None,
        rooms.where_the_party_is(context),
    )
    named = tables.find_table(context, options.table).id if options.table else None
    place = rooms.players_place(context, options.where)
    first = keys.first_headings(context.tx, key.game, key.id, 1)[0] if key else None
    if here and (key is None or key.id == here.state.key):
        first, table = None, _table_in(context, here.state.key, here.state.id)
    else:
        table = _table_in(context, key.id, first.id) if key and first else None
    if key:
        keys.note_use(context, key.id)
    numbers, has_party = context.book.system.delve, bool(party_of(context).ranks)
    state = Delve(
        SceneText(),
        numbers.wandering_every if options.every is None else options.every,
        numbers.wandering_in_6,
        bool(options.roam),
        named or table or _games_own_table(context),
        table_was_named=named is not None,
        rooms=(here.row.number,) if here and not first else (),
    )
    if has_party:
        set_party_closed(context, True)
    scene = make_scene(context, state, secret=False, prepared_for=place)
    clock.set_running(context, scene.row.number)
    context.record(DelveBegan(context.by_caller, state.roam, has_party), scene=scene, place=place)
    return Began(context.elsewhere(place), key, first, state.table)


def start_pressed(context: GameContext, game: int, options: StartDelveOptions) -> Began:
    context.require_game(game)
    return start(context, options)


def end(context: GameContext, pressed: tuple[int, int] | None = None) -> None:
    """End the delve: post its record, take the party out of its room, and open the party again.

    What the party found and did in the rooms is remembered for the next delve.
    """
    scene = find_scene.load_by_number(context, Delve, *pressed) if pressed else clock.running(context)
    context.require_referee("end a delve")
    if scene is None:
        raise Refusal("No delve is under way.")
    scene.require_active()
    place, state = scene.place_for_roll(), scene.state
    record = record_of(scene, place)
    rooms.leave(context)
    scene.change(replace(state, waiting=(), clock=replace(state.clock, busy=())), active=False)
    clock.set_running(context, None)
    set_party_closed(context, False)
    has_retainers = any(each.is_retainer for each in party_of(context).members)
    met, traps = (tuple(line.text for line in lines) for lines in (record.met, record.traps))
    event = DelveEnded(
        context.by_caller,
        scene.state.clock,
        len(state.rooms),
        state.lights_lit,
        has_retainers,
        record.rooms,
        met,
        traps,
    )
    context.record(event, scene=scene, place=place)
    for field, lines in (("met", record.met), ("traps", record.traps)):
        for index, line in enumerate(lines):
            context.note_quotation(line.author, field, index, line.without_name)
    scene.redraw()


def check_loyalty(context: GameContext, game: int, number: int) -> None:
    scene = find_scene.load_by_number(context, Delve, game, number)
    scene.require_referee("call for loyalty checks")
    if scene.state.loyalty_checked:
        raise Refusal("Loyalty has been checked for this delve. `/morale retainer:` checks one again.")
    if not (retainers := [each for each in party_of(context).members if each.is_retainer]):
        raise Refusal("The party has no retainers.")
    scene.change(replace(scene.state, loyalty_checked=True))
    check_loyalties(context, retainers)


def _table_in(context: GameContext, key: int, room: str) -> str | None:
    keyed = keys.room_of(context.tx, context.game.id, key, room)
    return rooms.wandering_table_in(context, key, keyed) if keyed else None


def _games_own_table(context: GameContext) -> str | None:
    """Find the game's own wandering table, if just one of its tables has "wander" in its id."""
    found = [id_ for id_ in context.book.own_tables if "wander" in id_]
    return found[0] if len(found) == 1 else None
