"""Exploring, either in the party's room or with no room in play."""

from bot.cogs import clock, rooms
from bot.cogs.characters import Actor, find_actor, require_in_party
from bot.cogs.exploring import in_rooms
from bot.cogs.exploring.events import Explored, ExploredBlind
from bot.cogs.exploring.options import ExploreOptions
from bot.cogs.exploring.rolling import roll_task
from bot.cogs.rooms import RoomInPlay
from bot.engine.context import GameContext


def explore(context: GameContext, options: ExploreOptions) -> None:
    _explore(context, rooms.room_here(context), options, pressed=False)


def explore_pressed(context: GameContext, game: int, number: int, options: ExploreOptions) -> None:
    _explore(context, rooms.room_pressed(context, game, number), options, pressed=True)


def _explore(
    context: GameContext, room: RoomInPlay | None, options: ExploreOptions, *, pressed: bool
) -> None:
    actor = find_actor(context, options.character, as_referee=context.is_referee)
    require_in_party(context, actor.character)
    if room is None:
        _explore_without_a_room(context, actor, options)
    elif options.action in ("listen", "search"):
        in_rooms.listen_or_search(room, actor, options)
    else:
        in_rooms.force_or_pick(room, actor, options, pressed=pressed)


def after_exploring(context: GameContext, event: Explored) -> None:
    if event.action in ("search", "pick"):
        clock.after_a_task(context, event)


def _explore_without_a_room(context: GameContext, actor: Actor, options: ExploreOptions) -> None:
    """Roll and log a task with no room to answer it. Listening and searching are rolled blind.

    In a game with no referee to read the roll, it is sealed for its roller to reveal.
    """
    rolls = roll_task(context, actor, options)
    event, started = Explored(actor.text, options.action, rolls), context.game.started
    if options.action in ("force", "pick"):
        actor.record(context, event, options)
        return
    actor.record(
        context, event, options, summary=ExploredBlind(actor.text, options.action, started), blind=started
    )
