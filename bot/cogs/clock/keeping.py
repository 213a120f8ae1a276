"""Ending turns, as the referee says or as the party's actions use them up."""

import time
from dataclasses import replace

from bot.cogs.characters import may_act
from bot.cogs.clock import wandering
from bot.cogs.clock.cards import turn_note
from bot.cogs.clock.events import TurnBegan
from bot.cogs.clock.scene import Delve
from bot.cogs.encounters import Encounter, ReactionRolled, tone_of
from bot.engine import find_scene
from bot.engine.context import GameContext
from bot.engine.events import Event
from bot.engine.loaded_scene import LoadedScene
from bot.engine.views import Recorded
from bot.store.showings import Place
from bot.store.tries import user_hash
from rules import delving
from rules.errors import Refusal
from rules.systems import LightKind

_MAX_ROOMS_RECORDED = 200


def running(context: GameContext) -> LoadedScene[Delve] | None:
    """Load the delve that is under way, if there is one."""
    game = context.game
    return find_scene.load_by_number(context, Delve, game.id, game.clock) if game.clock else None


def set_running(context: GameContext, scene: int | None) -> None:
    context.save_game(context.game._replace(clock=scene))


def end_turns(scene: LoadedScene[Delve], count: int, place: Place, *, rested: bool = False) -> None:
    """End `count` turns, logging each new one and making any wandering checks that fall due."""
    context, gone_out = scene.context, tuple[LightKind, ...]()
    for _ in range(count):
        clock, is_due = delving.next_turn(
            scene.state.clock, scene.state.check_every, time.time(), rested=rested
        )
        clock = replace(clock, gone_out=gone_out + clock.gone_out)
        scene.change(replace(scene.state, clock=clock))
        context.record(TurnBegan(context.by_caller, clock.turn, rested), scene=scene, quiet=True, place=place)
        if is_due:
            wandering.check(scene, place)
        gone_out = clock.gone_out
    scene.redraw()


def after_a_task(context: GameContext, event: Event) -> None:
    """Spend the turn of whoever made a roll that takes one. An onlooker's roll takes none of the party's."""
    if context.game.clock and may_act(context, (recorded := context.entry_of(event)).character):
        user = recorded.subject or context.caller.user
        _begin_task(
            context, recorded, str(recorded.character or user_hash(context.game.id, context.game.clock, user))
        )


def after_a_meeting(context: GameContext, event: ReactionRolled) -> None:
    """Spend the party's turn on creatures that the referee has just brought in with `/reaction`."""
    if context.game.clock and not event.prepared:
        begin_task_for_all(context, context.entry_of(event))


def begin_task_for_all(context: GameContext, recorded: Recorded) -> None:
    """Spend the whole party's turn on what an entry records."""
    _begin_task(context, recorded, delving.EVERYONE)


def has_light(context: GameContext) -> bool:
    scene = running(context)
    return scene is not None and scene.state.clock.has_light(time.time())


def _begin_task(context: GameContext, recorded: Recorded, who: str) -> None:
    """Mark somebody as busy, first ending the turn if this is their second task in it.

    A roll that stays in a channel with no players is preparation, and takes no time.
    """
    if (scene := running(context)) and (
        recorded.entry.elsewhere or context.has_players(context.caller.place)
    ):
        require_peace(scene)
        if delving.is_second_task(scene.state.clock, who):
            _end_turn_on(recorded, scene, scene.place_for_roll())
        scene.change(replace(scene.state, clock=delving.with_task(scene.state.clock, who)))


def note_move(
    scene: LoadedScene[Delve], entered: Recorded, place: Place, table: str | None, *, takes_a_turn: bool
) -> None:
    """Note that the party has entered a room, and end the turn if the move takes one.

    `table` is the room's wandering table, which the delve now uses unless the referee named one.
    """
    state = scene.state
    assert entered.entry.scene
    rooms = tuple(dict.fromkeys([*state.rooms, entered.entry.scene.number]))[:_MAX_ROOMS_RECORDED]
    table = state.table if state.table_was_named else table or state.table
    scene.change(
        replace(
            state, rooms=rooms, table=table, creatures_present=() if takes_a_turn else state.creatures_present
        )
    )
    scene.note_players_at(place)
    if takes_a_turn:
        _end_turn_on(entered, scene, place)


def note_creatures(scene: LoadedScene[Delve], numbers: list[int], *, takes_the_turn: bool) -> None:
    """Note that these encounters, given by scene number, are in the party's room."""
    scene.change(scene.state.with_creatures(*numbers, takes_the_turn=takes_the_turn))


def creatures_present(scene: LoadedScene[Delve]) -> list[LoadedScene[Encounter]]:
    return [
        find_scene.load_by_number(scene.context, Encounter, scene.row.game, each)
        for each in scene.state.creatures_present
    ]


def require_peace(scene: LoadedScene[Delve]) -> None:
    """Refuse to let a roaming party spend time while it is attacked, since a fight needs the referee."""
    if (
        scene.state.roam
        and not scene.context.is_referee
        and "attack" in map(tone_of, creatures_present(scene))
    ):
        raise Refusal(
            "The party is under attack, so there is no time for that. Parley, or wait for the referee."
        )


def _end_turn_on(recorded: Recorded, scene: LoadedScene[Delve], place: Place) -> None:
    """End the turn, and say so on an entry's card, since the clock's card may be far up the channel."""
    end_turns(scene, 1, place)
    recorded.entry.note = turn_note(scene.public.details)
