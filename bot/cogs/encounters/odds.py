"""The chances of a reaction or an influence, from the same rules as the rolls."""

from dataclasses import dataclass
from fractions import Fraction

from bot.cogs.characters import find_actor
from bot.cogs.encounters.actions import charisma_of, table_for
from bot.cogs.encounters.options import InfluenceOddsOptions, ReactionOddsOptions
from bot.cogs.encounters.scene import Encounter
from bot.cogs.tables import TableOdds, odds_of_table
from bot.engine import find_scene
from bot.engine.context import GameContext
from rules import saves
from rules.dice import Dice
from rules.influence import Aim, influence
from rules.odds import chances
from rules.reactions import Mood
from rules.saves import Target


@dataclass(frozen=True, slots=True)
class InfluenceOdds:
    who: str
    aim: Aim
    charisma: int
    scene_name: str | None
    save: Target | None  # None where it is secret, and then only the check has odds
    save_bonus: int
    rows: list[tuple[str, Mood | None, Fraction]]  # a result, the mood that it leads to, and its chance


def reaction_odds(context: GameContext, options: ReactionOddsOptions) -> TableOdds:
    table = table_for(context, options)
    if options.mood is not None:
        return TableOdds(table, [(table.band(options.mood), Fraction(1))])
    return odds_of_table(table, options.charisma, options.modifier)


def influence_odds(context: GameContext, options: InfluenceOddsOptions) -> InfluenceOdds:
    """With no encounter here, they are the odds against a creature of 1 Hit Die."""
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
    target, bonus = (known.save, known.save_bonus) if known else (saves.creature_target(book, 1), 0)

    def result(dice: Dice) -> tuple[str, int]:
        rolled = influence(book, dice, options.aim, charisma, target, options.modifier or 0, bonus)
        return ("passed", 0) if secret and rolled.check.passed else (rolled.result, rolled.steps)

    rows = [
        (name, known.shifted(book, steps).mood_in(book) if known and steps else None, chance)
        for (name, steps), chance in chances(result).items()
    ]
    scene_name = scene.public.name if scene else None
    return InfluenceOdds(
        actor.name, options.aim, charisma, scene_name, None if secret else target, bonus, rows
    )
