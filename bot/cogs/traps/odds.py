"""The chances of disarming, worked out from the same try and the same rule as the roll."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bot.cogs.characters import Sheet
from bot.cogs.traps.options import DisarmOddsOptions, DisarmOptions
from bot.cogs.traps.pending_disarm import PendingDisarm, pending_from_button, pending_from_command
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
    level: Level | None  # None if the trap's level is hidden
    known: bool  # the players know that there is a trap
    ignored: bool  # a level or harm was typed, but the trap was set with its own
    chances: dict[Outcome, Fraction]
    # The odds if a hidden level is at least the disarmer's, or None if that makes no difference.
    chances_if_high: dict[Outcome, Fraction] | None


@dataclass(frozen=True, slots=True)
class Risk:
    """The odds that the Disarm button shows, and the values that the card's Roll button has to carry."""

    odds: DisarmOdds
    precaution_helps: bool
    character: int | None
    fingerprint: str
    typed: DisarmOptions


def disarm_odds(context: GameContext, options: DisarmOddsOptions) -> DisarmOdds:
    full = DisarmOptions(**options.given())
    return _odds(pending_from_command(context, full, needs_try=False), full)


def risk(context: GameContext, game: int, number: int, typed: DisarmOptions, keep: bool) -> Risk:
    """Work out the risk for a press of Disarm. With `keep`, save the form's answers to the sheet."""
    stats = Sheet(dexterity=typed.dex, training=typed.training)
    if typed.thief_level:
        stats = replace(stats, class_="thief", level=typed.thief_level)
        typed = replace(typed, dex=None, training=None)
    return risk_of(pending_from_button(context, game, number, typed, stats if keep else None), typed)


def risk_of(pending: PendingDisarm, typed: DisarmOptions) -> Risk:
    # Judge a precaution by the house rules alone, since it is a secret whether the referee named a save.
    usual, book = TypedHarm().saving_throw(pending.book), pending.book
    earns_a_save = usual.is_allowed(book, prepared=True) != usual.is_allowed(book, prepared=False)
    helps = book.house.disarm == "post" and earns_a_save
    return Risk(_odds(pending, typed), helps, pending.actor.player.character, pending.fingerprint, typed)


def _odds(pending: PendingDisarm, options: DisarmOptions) -> DisarmOdds:
    """Work out the chance of each outcome.

    If a hidden level could matter, give the odds for both a low level and a high one. Even the trap's referee
    gets both, so that the odds are always safe to share.
    """

    def at_level(level: int) -> dict[Outcome, Fraction]:
        return chances(
            lambda dice: (
                traps.disarm(pending.book, dice, pending.disarmer, level, options.modifier or 0).outcome
            )
        )

    level_matters = pending.hidden and pending.disarmer.level > 1 and pending.book.house.disarm == "post"
    return DisarmOdds(
        pending.actor.name,
        pending.disarmer,
        pending.scene.public.name if pending.scene else None,
        None if pending.hidden else pending.trap.level,
        pending.scene is None or pending.scene.state.known,
        pending.scene is not None and options.describes_trap,
        at_level(1 if pending.hidden else pending.trap.level.number),
        at_level(pending.disarmer.level) if level_matters else None,
    )
