"""Listening, forcing doors, picking locks and searching, by the system's chances."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.book import Rulebook, row_for
from rules.characters import Adventurer, ancestry_of, thief_level
from rules.checks import Check, check
from rules.dice import Dice, Roll, parse
from rules.systems import TaskName

AVERAGE_SCORE = 10  # stands in for an ability score that the sheet lacks


class Skill(NamedTuple):
    """A chance such as 2 in 6."""

    within: int
    sides: int


@dataclass(frozen=True, slots=True)
class Chance:
    """A roll of one die that passes on `within` or less.

    It has `total`, `target` and `passed`, so it can be read in the same way as a `Check`.
    """

    roll: Roll
    within: int

    @property
    def total(self) -> int:
        return self.roll.total

    @property
    def target(self) -> int:
        return self.within

    @property
    def passed(self) -> bool:
        return self.total <= self.within


def chance(dice: Dice, within: int, sides: int = 6) -> Chance:
    return Chance(dice.roll(parse(f"d{sides}")), within)


def skill_at(book: Rulebook, name: TaskName, who: Adventurer) -> Skill | None:
    """Find a character's best chance at a task, or None if they have none or it is an ability check."""
    task = book.system.tasks[name]
    within = task.chance + task.ancestries.get(ancestry_of(book, who) or "", 0)
    if task.ability and task.by_score:
        within += row_for(task.by_score, who.score(task.ability) or AVERAGE_SCORE)
    skills = [Skill(within, task.sides)]
    if level := thief_level(book, who):
        thieves = ((task.thief_in_6, 6), (task.thief_percent, 100))
        skills += [Skill(row_for(rows, level), sides) for rows, sides in thieves if rows]
    best = max(skills, key=lambda skill: Fraction(*skill))
    return best if best.within > 0 else None


def attempt(book: Rulebook, dice: Dice, name: TaskName, who: Adventurer) -> Chance | Check | None:
    """Roll for a character's try at a task. If they have no chance, roll nothing and return None."""
    task = book.system.tasks[name]
    if task.is_check and task.ability:
        return check(book, dice, who.score(task.ability) or AVERAGE_SCORE)
    skill = skill_at(book, name, who)
    return chance(dice, *skill) if skill else None


def search(book: Rulebook, dice: Dice, who: Adventurer) -> dict[TaskName, Chance | Check]:
    """Roll a search for traps and secret doors at once, with the better chance first.

    One roll serves both if they use the same die.
    """
    tasks, names = book.system.tasks, list[TaskName](("find_trap", "find_door"))
    skills = {name: skill_at(book, name, who) for name in names}
    first, second = sorted(names, key=lambda name: -Fraction(*skills[name] or (0, 1)))
    better, (one, other) = attempt(book, dice, first, who), (skills[first], skills[second])
    if tasks[first] == tasks[second]:
        worse = better
    elif isinstance(better, Chance) and one and other and one.sides == other.sides:
        worse = Chance(better.roll, other.within)
    else:
        worse = attempt(book, dice, second, who)
    return {name: result for name, result in ((first, better), (second, worse)) if result}
