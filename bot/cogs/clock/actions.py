"""What the party and the referee do with the clock."""

import time
from dataclasses import replace
from typing import NamedTuple

from bot.cogs.characters import party_member
from bot.cogs.clock.events import ClockRuled, LightLit
from bot.cogs.clock.keeping import Scene, end_turns, require_peace, running
from bot.cogs.clock.options import ClockForm
from bot.cogs.clock.scene import Delve, PublicDelve
from bot.engine import find_scene
from bot.engine.context import GameContext
from bot.engine.edits import Edit, edited
from bot.engine.events import UserText
from bot.engine.panels import NothingChanged, ruling
from bot.engine.scenes import PublicScene
from bot.store import showings
from rules import delving
from rules.errors import Refusal
from rules.systems import LightKind

MAX_LIGHTS = 10


class ClockView(NamedTuple):
    scene: PublicScene[PublicDelve]
    version: int
    notice: str = ""  # for whoever pressed a card that was out of date


class Pressed(NamedTuple):
    game: int
    number: int
    turn: int = 0  # that its card showed


def repost(context: GameContext) -> ClockView:
    scene = _delve(context, None)
    party_member(context)
    return _view(scene, None)


def pass_turns(context: GameContext, pressed: Pressed | None, turns: int, rest: bool) -> ClockView:
    """Anyone in the party may call a rest, or with `roam` wait a turn. Two who press at once spend one."""
    scene = _delve(context, pressed)
    if not context.is_referee:
        party_member(context)
        clock = scene.state.clock
        if turns > 1 or not (rest or scene.state.roam):
            context.require_referee("let several turns pass" if turns > 1 else "move the clock on")
        if pressed and pressed.turn != clock.turn:
            return _view(scene, pressed)._replace(
                notice=f"It is turn {clock.turn} already. Press again for another."
            )
    require_peace(scene)
    if rest and scene.state.clock.busy:  # resting is then a second task
        end_turns(scene, 1, scene.place_for_roll())
    if not (rest and scene.state.clock.busy):  # wanderers may just have arrived
        end_turns(scene, turns, scene.place_for_roll(), rested=rest)
    return _view(scene, pressed)


def light(context: GameContext, pressed: Pressed | None, kind: LightKind | None) -> ClockView:
    """With no `kind`, it is another like the last."""
    scene = _delve(context, pressed)
    actor, state, now = party_member(context), scene.state, time.time()
    burning = [each for each in state.clock.lights if each.is_burning(now)]
    if len(burning) >= MAX_LIGHTS:
        raise Refusal(f"{MAX_LIGHTS} lights are burning, the limit. The referee can put one out.")
    lit = delving.light(scene.book.system.delve, context.dice, kind or state.last_lit, now)
    clock = replace(state.clock, lights=(*burning, lit), gone_out=())
    scene.change(replace(state, clock=clock, last_lit=lit.kind, lights_lit=state.lights_lit + 1))
    context.record(
        LightLit(UserText(who=actor.name), lit), scene=scene, quiet=True, place=scene.place_for_roll()
    )
    scene.redraw()
    return _view(scene, pressed)


@ruling(Delve)
def set_roam(scene: Scene, roam: bool) -> None:
    scene.require_active()
    if scene.state.roam == roam:
        raise NothingChanged("That is how it is already.")
    _rule(
        scene,
        replace(scene.state, roam=roam),
        ClockRuled(scene.context.by_caller, "roam" if roam else "stop roaming"),
    )


@ruling(Delve)
def put_out(scene: Scene, turn: int, place: int, count: int) -> None:
    """`turn` and `count` are as the panel had them."""
    scene.require_active()
    clock = scene.state.clock
    if (turn, count) != (clock.turn, len(clock.lights)) or not 0 <= place < count:
        raise NothingChanged("The lights have changed since that panel. Choose again.")
    clock = replace(clock, lights=clock.lights[:place] + clock.lights[place + 1 :])
    _rule(scene, replace(scene.state, clock=clock), ClockRuled(scene.context.by_caller, "put out"))


@ruling(Delve)
def correct(scene: Scene, edit: Edit[ClockForm] | None) -> None:
    """Turning the clock back gives the lights those turns again."""
    scene.require_active()
    state, clock = scene.state, scene.state.clock
    now = ClockForm(
        turn=clock.turn, since_rest=clock.since_rest, every=state.check_every, chance=state.check_in_6
    )
    typed, replaced = edited(now, edit, {"turn": "No checks are made for turns that this skips."})
    turn = typed.turn or clock.turn
    lights = (
        replace(each, turns_left=each.turns_left and max(each.turns_left + clock.turn - turn, 0))
        for each in clock.lights
    )
    clock = replace(
        clock,
        turn=turn,
        since_rest=typed.since_rest or 0,
        lights=tuple(each for each in lights if each.turns_left != 0),
        busy=clock.busy if turn == clock.turn else (),
    )
    scene.notice = " ".join(replaced)
    corrected = replace(
        state, clock=clock, check_every=typed.every or 0, check_in_6=typed.chance or state.check_in_6
    )
    _rule(scene, corrected, ClockRuled(scene.context.by_caller, "correct"))


def _rule(scene: Scene, state: Delve, event: ClockRuled) -> None:
    """The players see it on the clock's own card."""
    scene.change(state)
    scene.context.record(event, scene=scene, quiet=True, place=scene.players_place())
    scene.redraw()


def _delve(context: GameContext, pressed: Pressed | None) -> Scene:
    scene = (
        find_scene.load_by_number(context, Delve, pressed.game, pressed.number)
        if pressed
        else running(context)
    )
    if scene is None:
        raise Refusal("No delve is under way. A referee begins one with `/delve start`.")
    scene.require_active()
    return scene


def _view(scene: Scene, pressed: Pressed | None) -> ClockView:
    """A command brings the card down to where it was typed."""
    context = scene.context
    if pressed is None:
        caller = context.caller
        showings.add(
            context.tx, scene.row, caller.place, caller.interaction, by_player=not context.is_referee
        )
    return ClockView(scene.public, context.last_number)
