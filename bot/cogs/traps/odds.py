"""The chances of disarming, from the same approach and the same rule as the roll."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bot.cogs.characters import Sheet
from bot.cogs.traps.approach import Approach, approach, approach_pressed
from bot.cogs.traps.options import DisarmOddsOptions, DisarmOptions
from bot.engine.context import GameContext
from rules import traps
from rules.book import Outcome
from rules.harm import TypedHarm
from rules.odds import chances
from rules.traps import Disarmer, Level


@dataclass(frozen=True, slots=True)
class DisarmOdds:
    who: str
    disarmer: Disarmer
    scene_name: str | None
    level: Level | None  # None where it is hidden
    known: bool  # the players know that there is a trap
    ignored: bool  # a level or damage was typed for a trap that has its own
    chances: dict[Outcome, Fraction]
    chances_if_high: dict[Outcome, Fraction] | None  # where the level is hidden and could matter


@dataclass(frozen=True, slots=True)
class Risk:
    """What the Disarm button shows, and what its Roll button has to carry."""

    odds: DisarmOdds
    precaution_helps: bool
    character: int | None
    fingerprint: str
    typed: DisarmOptions


def disarm_odds(context: GameContext, options: DisarmOddsOptions) -> DisarmOdds:
    full = DisarmOptions(**options.given())
    return _odds(approach(context, full, needs_try=False), full)


def risk(context: GameContext, game: int, number: int, typed: DisarmOptions, keep: bool) -> Risk:
    stats = Sheet(dexterity=typed.dex, training=typed.training)
    if typed.thief_level:
        stats = replace(stats, class_="thief", level=typed.thief_level)
        typed = replace(typed, dex=None, training=None)
    return risk_of(approach_pressed(context, game, number, typed, stats if keep else None), typed)


def risk_of(at: Approach, typed: DisarmOptions) -> Risk:
    # By the house rules alone, since whether the referee named a save is a secret.
    usual, book = TypedHarm().saving_throw(at.book), at.book
    helps = book.house.disarm == "post" and usual.is_allowed(book, prepared=True) != usual.is_allowed(
        book, prepared=False
    )
    return Risk(_odds(at, typed), helps, at.actor.player.character, at.fingerprint, typed)


def _odds(at: Approach, options: DisarmOptions) -> DisarmOdds:
    """A hidden trap gets both cases, even for its referee, so that these odds are always safe to share."""

    def at_level(level: int) -> dict[Outcome, Fraction]:
        return chances(
            lambda dice: traps.disarm(at.book, dice, at.disarmer, level, options.modifier or 0).outcome
        )

    level_matters = at.hidden and at.disarmer.level > 1 and at.book.house.disarm == "post"
    return DisarmOdds(
        at.actor.name,
        at.disarmer,
        at.scene.public.name if at.scene else None,
        None if at.hidden else at.trap.level,
        at.scene is None or at.scene.state.known,
        at.scene is not None and options.describes_trap,
        at_level(1 if at.hidden else at.trap.level.number),
        at_level(at.disarmer.level) if level_matters else None,
    )
