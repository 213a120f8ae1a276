"""The chances of a reaction or an influence, from the same rules as the rolls."""

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from bot.cogs.characters import find_actor
from bot.cogs.encounters.influencing import charisma_of
from bot.cogs.encounters.meeting import speaker_for, table_for
from bot.cogs.encounters.options import InfluenceOddsOptions, ReactionOddsOptions
from bot.cogs.encounters.scene import Encounter
from bot.cogs.tables import TableOdds, odds_of_table
from bot.engine import find_scene
from bot.engine.calculations import Calculation
from bot.engine.context import GameContext
from rules import saves
from rules.book import Rulebook
from rules.checks import Check, check, method_of
from rules.dice import Dice, parse
from rules.influence import Aim, after_check
from rules.odds import chances
from rules.reactions import Mood
from rules.saves import Target


@dataclass(frozen=True, slots=True)
class InfluenceOdds:
    who: str
    aim: Aim
    charisma: int
    scene_name: str | None
    save: Target | None  # None if the save is secret, in which case the odds are those of the check alone
    save_bonus: int
    rows: list[tuple[str, Mood | None, Fraction]]  # a result, the mood that it leads to, and its chance


def reaction_odds(context: GameContext, options: ReactionOddsOptions) -> Calculation[TableOdds]:
    table = table_for(context, options)
    if options.mood is not None:
        return Calculation(partial(TableOdds, table, [(table.band(options.mood), Fraction(1))]), 1)
    return odds_of_table(table, speaker_for(context, options)[1], options.modifier)


def influence_odds(context: GameContext, options: InfluenceOddsOptions) -> Calculation[InfluenceOdds]:
    """Prepare to calculate the odds of an influence, leaving out the creature's terms.

    With no encounter here, they are the odds against a creature of 1 Hit Die.
    """
    finder = find_scene.SceneFinder(context, Encounter, "encounter")
    scene = finder.required(options.encounter) if options.encounter else finder.unnamed()
    if scene and options.encounter:
        scene.require_active()
    scene = scene if scene and scene.row.active else None
    actor = find_actor(
        context,
        options.character,
        as_referee=scene.caller_is_referee if scene else context.is_referee,
        needs_sheet=options.charisma is None,
    )
    book = scene.book if scene else context.book
    charisma = charisma_of(actor, options)
    secret = scene is not None and (scene.state.secret or scene.state.private_save)
    known = scene.state if scene and not secret else None
    # Leave out the Hit Dice or class that the save comes from, since a roll shows only the number to reach.
    target, bonus = (
        (replace(known.save, source=""), known.save_bonus) if known else (saves.creature_target(book, 1), 0)
    )

    odds = InfluenceOdds(
        actor.name,
        options.aim,
        charisma,
        scene.public.name if scene else None,
        None if secret else target,
        bonus,
        [],
    )
    # The book may be sent to a worker process, which needs no table but the encounter's own.
    slim = replace(book, tables={}, reactions={known.table: book.reactions[known.table]} if known else {})
    return Calculation(
        partial(_with_rows, odds, slim, known, options.modifier or 0), parse(method_of(book).dice).ways
    )


def _with_rows(odds: InfluenceOdds, book: Rulebook, known: Encounter | None, modifier: int) -> InfluenceOdds:
    """Fill in the chance of each result.

    Checks that end alike lead to the same saves, so the save is worked out once for each way of ending.
    """
    examples: dict[tuple[bool, bool], Check] = {}

    def kind_of_check(dice: Dice) -> tuple[bool, bool]:
        tried = check(book, dice, odds.charisma, modifier)
        examples[tried.passed, tried.badly] = tried
        return tried.passed, tried.badly

    def result(tried: Check, dice: Dice) -> tuple[str, int]:
        if odds.save is None and tried.passed:
            return "passed", 0
        rolled = after_check(book, dice, odds.aim, tried, odds.save or Target(0), odds.save_bonus)
        return rolled.result, rolled.steps

    found: dict[tuple[str, int], Fraction] = defaultdict(Fraction)
    for kind, chance in chances(kind_of_check).items():
        for outcome, then in chances(partial(result, examples[kind])).items():
            found[outcome] += chance * then
    rows = [
        (name, known.shifted(book, steps).mood_in(book) if known and steps else None, chance)
        for (name, steps), chance in found.items()
    ]
    return replace(odds, rows=rows)
