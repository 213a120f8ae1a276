"""What a referee does from a trap's panel."""

from dataclasses import replace

from bot.cogs.traps.actions import UNSEALED_AT_THE_END
from bot.cogs.traps.events import TrapRevealed, TrapRuled
from bot.cogs.traps.scene import Trap
from bot.engine import tries
from bot.engine.events import UserText
from bot.engine.loaded_scene import LoadedScene
from bot.engine.panels import ruling
from bot.engine.views import ActionResult
from rules.errors import Refusal


@ruling(Trap)
def rearm(scene: LoadedScene[Trap]) -> ActionResult:
    """As it was when set, with everybody's tries back."""
    if scene.state.status == "decoy":
        raise Refusal("Everybody knows that this is a decoy. Set a new trap.")
    scene.save(replace(scene.state, status="found" if scene.state.revealed else "unknown"), active=True)
    tries.give_back(scene)
    return scene.context.record(TrapRuled(UserText(who=scene.context.caller.name), "rearm"), scene=scene)


@ruling(Trap)
def remove(scene: LoadedScene[Trap]) -> ActionResult:
    scene.require_active()
    scene.save(replace(scene.state, status="removed"), active=False)
    result = scene.context.record(TrapRuled(UserText(who=scene.context.caller.name), "remove"), scene=scene)
    return scene.unseal(result, *UNSEALED_AT_THE_END)


def reveal(scene: LoadedScene[Trap]) -> ActionResult:
    """Everything but the referee's notes."""
    trap = scene.state
    if trap.revealed:
        raise Refusal("There is nothing left to reveal.")
    status = "decoy" if trap.numbers.decoy else "found" if scene.row.active else trap.status
    scene.save(replace(trap, public_dice=True, revealed=True, status=status), active=status == "found")
    event = TrapRevealed(UserText(who=scene.context.caller.name), trap.numbers)
    return scene.unseal(scene.context.record(event, scene=scene))
