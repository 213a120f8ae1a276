"""The chances of disarming, from the same approach and the same rule as the roll."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bot.cogs.characters import Sheet, keep_answers
from bot.cogs.traps.approach import approach
from bot.cogs.traps.options import DisarmOptions
from bot.cogs.traps.scene import Trap
from bot.engine import find_scene
from bot.engine.context import GameContext
from bot.engine.loaded_scene import LoadedScene
from rules import traps
from rules.book import Outcome
from rules.odds import chances
from rules.traps import Disarmer, Level


@dataclass(frozen=True, slots=True)
class DisarmOdds:
    who: str
    disarmer: Disarmer
    scene_name: str | None
    level: Level | None  # None where it is hidden
    chances: dict[Outcome, Fraction]
    chances_if_high: dict[Outcome, Fraction] | None  # where the level is hidden and could matter
    precaution_helps: bool


def disarm_odds(
    context: GameContext, options: DisarmOptions, scene: LoadedScene[Trap] | None = None
) -> DisarmOdds:
    """A hidden trap gets both cases, even for its referee, so that these odds are always safe to share."""
    at = approach(context, options, scene, needs_try=scene is not None)

    def at_level(level: int) -> dict[Outcome, Fraction]:
        return chances(
            lambda dice: traps.disarm(at.book, dice, at.disarmer, level, options.modifier or 0).outcome
        )

    return DisarmOdds(
        at.actor.name,
        at.disarmer,
        at.scene.public.name if at.scene else None,
        None if at.hidden else at.trap.level,
        at_level(1 if at.hidden else at.trap.level.number),
        at_level(at.disarmer.level) if at.hidden and at.disarmer.level > 1 else None,
        traps.may_save(at.book, prepared=True) != traps.may_save(at.book, prepared=False),
    )


def risk(
    context: GameContext, game: int, number: int, typed: DisarmOptions, keep: bool
) -> tuple[DisarmOdds, DisarmOptions]:
    """For the Disarm button. Returns the odds, and the answers from its form that the roll is to use."""
    stats = Sheet(dexterity=typed.dex, training=typed.training)
    if typed.thief_level:
        stats = replace(stats, class_="thief", level=typed.thief_level)
        typed = DisarmOptions(thief_level=typed.thief_level)
    if keep:
        keep_answers(context, stats)
    return disarm_odds(context, typed, find_scene.pressed(context, Trap, game, number)), typed
