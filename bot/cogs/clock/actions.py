"""What the party and the referee do with the clock."""

import time
from dataclasses import replace
from typing import NamedTuple

from bot.cogs.characters import party_member
from bot.cogs.clock.events import ClockRuled, LightLit
from bot.cogs.clock.keeping import end_turns, require_peace, running
from bot.cogs.clock.options import ClockForm
from bot.cogs.clock.scene import Delve, PublicDelve
from bot.engine import find_scene
from bot.engine.context import GameContext
from bot.engine.edits import Edit, edited
from bot.engine.events import UserText
from bot.engine.loaded_scene import LoadedScene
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
    notice: str = ""  # what to tell somebody who pressed a card that was out of date


class Pressed(NamedTuple):
    """The clock's card on which a button was pressed."""

    game: int
    number: int
    turn: int = 0  # the turn that the card showed


def repost(context: GameContext) -> ClockView:
    scene = _active_delve(context, None)
    party_member(context)
    return _view(scene, None)


def pass_turns(context: GameContext, pressed: Pressed | None, turns: int, rest: bool) -> ClockView:
    """Let turns pass, or rest for them.

    A player in the party may call one turn of rest, or with `roam` wait one turn. If two players press at
    once, only one turn is spent.
    """
    scene = _active_delve(context, pressed)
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
    if rest and scene.state.clock.busy:  # a rest is a second task, so this turn must end first
        end_turns(scene, 1, scene.place_for_roll())
    if not (rest and scene.state.clock.busy):  # wanderers who have just arrived prevent the rest
        end_turns(scene, turns, scene.place_for_roll(), rested=rest)
    return _view(scene, pressed)


def light(context: GameContext, pressed: Pressed | None, kind: LightKind | None) -> ClockView:
    """Light a torch or a lantern. With no `kind`, light another like the last."""
    scene = _active_delve(context, pressed)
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
def set_roam(scene: LoadedScene[Delve], roam: bool) -> None:
    scene.require_active()
    if scene.state.roam == roam:
        raise NothingChanged("That is how it is already.")
    _apply_ruling(
        scene,
        replace(scene.state, roam=roam),
        ClockRuled(scene.context.by_caller, "roam" if roam else "stop roaming"),
    )


@ruling(Delve)
def put_out(scene: LoadedScene[Delve], turn: int, place: int, count: int) -> None:
    """Put out the light at `place` in the panel's menu.

    `turn` and `count` are the turn and the number of lights that the panel showed, to catch a stale panel.
    """
    scene.require_active()
    clock = scene.state.clock
    if (turn, count) != (clock.turn, len(clock.lights)) or not 0 <= place < count:
        raise NothingChanged("The lights have changed since that panel. Choose again.")
    clock = replace(clock, lights=clock.lights[:place] + clock.lights[place + 1 :])
    _apply_ruling(scene, replace(scene.state, clock=clock), ClockRuled(scene.context.by_caller, "put out"))


@ruling(Delve)
def correct(scene: LoadedScene[Delve], edit: Edit[ClockForm] | None) -> None:
    """Correct the clock and its wandering checks from the referee's form.

    Changing the turn changes the turns left on the lights too, so turning it back restores them.
    """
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
    _apply_ruling(scene, corrected, ClockRuled(scene.context.by_caller, "correct"))


def _apply_ruling(scene: LoadedScene[Delve], state: Delve, event: ClockRuled) -> None:
    """Change the clock and log the ruling without posting it, since the clock's own card shows the change."""
    scene.change(state)
    scene.context.record(event, scene=scene, quiet=True, place=scene.players_place())
    scene.redraw()


def _active_delve(context: GameContext, pressed: Pressed | None) -> LoadedScene[Delve]:
    scene = (
        find_scene.load_by_number(context, Delve, pressed.game, pressed.number)
        if pressed
        else running(context)
    )
    if scene is None:
        raise Refusal("No delve is under way. A referee begins one with `/delve start`.")
    scene.require_active()
    return scene


def _view(scene: LoadedScene[Delve], pressed: Pressed | None) -> ClockView:
    """Return what the clock's card needs. For a command, note that it is now shown in this channel too."""
    context = scene.context
    if pressed is None:
        caller = context.caller
        showings.add(
            context.tx, scene.row, caller.place, caller.interaction, by_player=not context.is_referee
        )
    return ClockView(scene.public, context.last_number)
