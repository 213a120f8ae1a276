"""What a referee does from a trap's panel."""

from dataclasses import replace

from bot.cogs.traps.events import SearchRolled, TrapRevealed, TrapRuled
from bot.cogs.traps.scene import Trap
from bot.engine import tries
from bot.engine.loaded_scene import LoadedScene
from bot.engine.panels import NothingChanged, ruling
from rules.errors import Refusal


@ruling(Trap)
def rearm(scene: LoadedScene[Trap]) -> None:
    """Arm the trap again, and give everybody's tries back. A trap that the players knew of stays found."""
    if scene.state.status == "decoy":
        raise Refusal("Everybody knows that this is a decoy. Set a new trap.")
    if scene.row.active and not tries.used(scene):
        raise NothingChanged("It is in play, and nobody has used a try, so there is nothing to reset.")
    scene.change(replace(scene.state, status="found" if scene.state.known else "unknown"), active=True)
    tries.give_all_back(scene)
    scene.announce(TrapRuled(scene.context.by_caller, "rearm"))


@ruling(Trap)
def remove(scene: LoadedScene[Trap]) -> None:
    """Take the trap out of play. If the players never found it, they don't learn whether it was a decoy."""
    scene.require_active()
    known = scene.state.known
    scene.change(replace(scene.state, status="removed" if known else "cleared"), active=False)
    scene.announce(TrapRuled(scene.context.by_caller, "remove", keeps_seals=not known))


def reveal(scene: LoadedScene[Trap]) -> None:
    """Reveal the trap's numbers and its sealed rolls. The referee's notes stay private."""
    trap = scene.state
    if trap.revealed:
        raise NothingChanged("There is nothing left to reveal.")
    status = (
        "decoy" if trap.numbers.decoy else "found" if scene.row.active or trap.left_behind else trap.status
    )
    left_behind = trap.left_behind and status == "found"
    revealed = replace(trap, public_dice=True, revealed=True, status=status, left_behind=left_behind)
    scene.change(revealed, active=status == "found" and not left_behind)
    tries.give_all_back(scene, SearchRolled.kind)
    scene.announce(TrapRevealed(scene.context.by_caller, trap.numbers))
