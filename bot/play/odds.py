"""The chances of an action, from the same preparation and the same rule as the action itself."""

from dataclasses import dataclass
from fractions import Fraction

from bot.play import encounters, stages, traps
from bot.play import options as o
from bot.play.actors import actor
from bot.play.scenes import Encounter, Sight, Trap
from bot.play.stages import Stage
from bot.play.visit import Visit
from rules import reactions, saves
from rules.book import Outcome
from rules.dice import Dice
from rules.influence import Aim
from rules.influence import influence as sway
from rules.odds import chances
from rules.reactions import Mood
from rules.saves import Target
from rules.tables import Band, Table
from rules.traps import Disarmer, Level, disarm, may_save


@dataclass(frozen=True, slots=True)
class TrapOdds:
    who: str
    hands: Disarmer
    sight: Sight | None
    level: Level | None  # None where it is hidden
    cases: dict[str, dict[Outcome, Fraction]]  # by what is supposed of a hidden level
    precaution_helps: bool


@dataclass(frozen=True, slots=True)
class TableOdds:
    table: Table
    rows: list[tuple[Band, Fraction]]
    modifiers: tuple[reactions.Modifier, ...] = ()
    charisma_unused: bool = False


@dataclass(frozen=True, slots=True)
class InfluenceOdds:
    who: str
    aim: Aim
    charisma: int
    sight: Sight | None
    save: Target | None  # None where it is secret, and then only the check has odds
    rows: list[tuple[str, Mood | None, Fraction]]
    save_bonus: int = 0


def of_disarm(visit: Visit, options: o.Disarm, stage: Stage[Trap] | None = None) -> TrapOdds:
    """A hidden trap gets both cases, even for its referee, so that these odds are always safe to share."""
    at = traps.approach(visit, options, stage, to_try=stage is not None)
    levels = {"": at.trap.level.number}
    if at.hidden:
        levels = {"low": 1, "high": at.hands.level} if at.hands.level > 1 else {"": 1}

    def at_level(level: int) -> dict[Outcome, Fraction]:
        return chances(lambda dice: disarm(at.book, dice, at.hands, level, options.modifier or 0).outcome)

    return TrapOdds(
        at.who.name,
        at.hands,
        at.stage.sight if at.stage else None,
        None if at.hidden else at.trap.level,
        {case: at_level(level) for case, level in levels.items()},
        may_save(at.book, True) != may_save(at.book, False),
    )


def risk(visit: Visit, game: int, number: int, options: o.Disarm) -> TrapOdds:
    return of_disarm(visit, options, stages.pressed(visit, game, number, Trap))


def of_reaction(visit: Visit, options: o.Reaction) -> TableOdds:
    table = encounters.table_for(visit, options)
    if options.mood is not None:
        return TableOdds(table, [(table.band(options.mood), Fraction(1))])
    return _of_table(table, options.charisma, options.modifier)


def of_table(visit: Visit, options: o.ShowTable) -> TableOdds:
    return _of_table(visit.book.any_table(options.name), options.charisma, options.modifier)


def of_influence(visit: Visit, options: o.Influence) -> InfluenceOdds:
    """With no encounter here, they are the odds against a creature of 1 Hit Die."""
    stage = (
        stages.chosen(visit, Encounter, options.encounter)
        if options.encounter
        else stages.latest(visit, Encounter)
    )
    who = actor(visit, options.character, referee=stage.referee if stage else visit.referee)
    book = stage.book if stage else visit.book
    charisma, modifier = encounters.charisma_of(who, options), options.modifier or 0
    secret = stage is not None and stage.state.secret
    known = stage.state if stage and not secret else None
    target, bonus = (known.save, known.save_bonus) if known else (saves.creature_target(book, 1), 0)

    def swayed(dice: Dice) -> tuple[str, int]:
        result = sway(book, dice, options.aim, charisma, target, modifier, bonus)
        return ("passed", 0) if secret and result.check.passed else (result.result, result.steps)

    rows = [
        (result, known.shifted(book, steps).mood_by(book) if known and steps else None, chance)
        for (result, steps), chance in chances(swayed).items()
    ]
    sight = stage.sight if stage else None
    return InfluenceOdds(who.name, options.aim, charisma, sight, None if secret else target, rows, bonus)


def _of_table(table: Table, charisma: int | None, modifier: int | None) -> TableOdds:
    def rolled(dice: Dice) -> reactions.TableRoll:
        return reactions.roll_table(table, dice, charisma, modifier or 0)

    found = chances(lambda dice: table.place(rolled(dice).number))
    rows = [(band, found.get(place, Fraction(0))) for place, band in enumerate(table.bands)]
    any_roll = rolled(Dice(lambda sides: 1))
    return TableOdds(table, rows, any_roll.modifiers, any_roll.charisma_unused)
