"""Saving throws, for characters and for creatures."""

import re
from dataclasses import dataclass, replace
from typing import get_args

from rules.book import Rulebook, row_for
from rules.characters import Adventurer, ancestry_of, class_name
from rules.dice import Dice, Roll, parse
from rules.dice.spelling import fold
from rules.errors import Refusal, quoted
from rules.house import Column, OnSave
from rules.reactions import Modifier
from rules.systems import SaveRows

COLUMNS: tuple[Column, ...] = get_args(Column)
MAGICAL_COLUMNS: tuple[Column, ...] = ("wands", "spells")  # against magic, unless the roller says otherwise
_PADDING = re.compile(r"hit\s*dic?e:?|\bhd\b:?|(?<=\d)hd|[*†]|\(.*\)")
_UNDER_ONE = re.compile(r"0|nh|nm|0?[.,]\d+|[½¼¾⅓]|[1-3]/[2-8]|<1|1-1|1d[2-6]|\d(?:[-d]\d)?(?:hp|hitpoints?)")
_WHOLE = re.compile(r"([1-9]\d?)(?:d8)?(?:\+(?:\d+(?:[-d]\d+)?)?|-(\d+)|½|[.,]5)?")


@dataclass(frozen=True)
class Target:
    """The number that a saving throw must reach, and where it came from."""

    number: int
    source: str = ""
    assumed: bool = False  # the sheet lacked what was needed, so this is a default
    modifiers: tuple[Modifier, ...] = ()  # the saver's own bonuses, added to the roll

    @property
    def bonus(self) -> int:
        return sum(value for _, value in self.modifiers)


@dataclass(frozen=True, slots=True)
class Save:
    roll: Roll
    bonus: int
    total: int
    target: Target
    made: bool
    wisdom: Modifier | None = None  # what Wisdom added against magic, if anything

    @property
    def margin(self) -> int:
        return abs(self.total - self.target.number)


@dataclass(frozen=True, slots=True)
class TrapSave:
    """The saving throw that a trap allows."""

    column: Column
    for_everyone: bool  # the referee named a save, so it is allowed even without a precaution
    magical: bool
    denied: bool = False  # the referee said that there is no save
    bonus: int = 0
    on_save: OnSave | None = None  # the damage that a made save leaves; None for the house rule

    def is_allowed(self, book: Rulebook, *, prepared: bool) -> bool:
        """Tell whether a victim gets this save, by what the referee said and the house rule.

        Those caught by an area trap had no precaution to take, so they count as `prepared`.
        """
        rule = book.house.trap_save
        return not self.denied and (
            self.for_everyone or rule == "always" or (prepared and rule == "prepared")
        )


def save(book: Rulebook, dice: Dice, target: Target, bonus: int = 0, wisdom: int | None = None) -> Save:
    """Roll a saving throw. Pass the `wisdom` score only for a save against magic."""
    roll, scale = dice.roll(parse(book.numbers.save_dice)), book.system.wisdom_against_magic
    adjustment = row_for(scale, wisdom) if wisdom and scale else 0
    total = roll.total + bonus + adjustment + target.bonus
    shown = (f"Wisdom {wisdom}", adjustment) if adjustment else None
    return Save(roll, bonus, total, target, total >= target.number, shown)


def target_for(
    book: Rulebook,
    who: Adventurer,
    column: Column,
    number: int | None = None,
    *,
    trap: TrapSave | None = None,
) -> Target | None:
    """Find a character's save, with their bonuses.

    Return None if no `number` is given and the sheet says too little to look one up.
    """
    if by_ability := book.system.saves_by_ability:
        ability = by_ability.abilities[column]
        if (score := who.score(ability)) is None:
            return Target(number) if number else None
        bonus = (f"{ability.capitalize()} {score}", row_for(book.system.ability_bonus, score))
        return Target(number or by_ability.target, modifiers=(bonus,))
    target = Target(number) if number else class_target(book, who.class_, who.level, column)
    return target and replace(target, modifiers=_bonuses(book, who, column, trap))


def assumed_target(book: Rulebook, who: Adventurer, trap: TrapSave) -> Target:
    """Make up a save against a trap for a character whose sheet says too little.

    They save at level 1, as the system's first class if their own is unknown, and with no ability bonus.
    """
    if by_ability := book.system.saves_by_ability:
        return Target(by_ability.target, assumed=True)
    first, column = next(iter(book.system.classes)), trap.column
    target = class_target(book, who.class_, 1, column) or _target_from_table(book, first, first, 1, column)
    assert target
    return replace(target, assumed=True, modifiers=_bonuses(book, who, column, trap))


def class_target(book: Rulebook, class_: str | None, level: int | None, column: Column) -> Target | None:
    """Look up a class's save at a level, without any bonus. Return None if either is unknown."""
    if (name := class_name(book.classes, class_)) is None:
        return None
    found = book.classes[name]
    if found.has_levels and not level:
        return None
    return _target_from_table(book, name, found.saves_as or name, level if found.has_levels else None, column)


def creature_target(book: Rulebook, hit_dice: int, wisdom: int = 0) -> Target:
    """Look up a creature's save against spells. 0 Hit Dice means less than one, and `wisdom` is a bonus."""
    system = book.systems.get(book.house.monster_saves, book.system)
    if system.saves_by_ability:
        return Target(system.saves_by_ability.target, modifiers=(("Wisdom", wisdom),) if wisdom else ())
    source = f"{hit_dice} HD" if hit_dice else "under 1 HD"
    return Target(_number_in_table(system.creature_saves, hit_dice, "spells"), source)


def after_save(book: Rulebook, damage: int, *, made: bool, on_save: OnSave | None = None) -> int:
    """Work out how much of the damage is taken, given whether the save was made."""
    if not made:
        return damage
    return {"full": damage, "half": damage // 2, "none": 0}[on_save or book.house.saved_damage]


def read_hit_dice(text: str) -> int:
    """Read Hit Dice as a book prints them into a whole number, with 0 for less than one."""
    plain = _PADDING.sub("", fold(text))
    plain = "".join(re.sub(r"(?<=\d)\s+1/2", "½", plain).split())
    if _UNDER_ONE.fullmatch(plain):
        return 0
    found = _WHOLE.fullmatch(plain) if not re.search(r"\d\s+\d(?!/)", text) else None
    if not found:
        raise Refusal(
            f"I can't read {quoted(text)} as Hit Dice. Try `hd:3`, `hd:4+1*`, `hd:1-1` or `hd:1/2`."
        )
    if found[2] and int(found[2]) > int(found[1]):
        raise Refusal(
            f"{quoted(text)} is a range of Hit Dice. Give this creature's own, such as `hd:{found[1]}`."
        )
    return int(found[1])


def _bonuses(book: Rulebook, who: Adventurer, column: Column, trap: TrapSave | None) -> tuple[Modifier, ...]:
    """List what a character's class and ancestry add to a save.

    A bonus against traps does not add to one against the trap's column: they are the same bonus. A class's
    bonus against magic does not count if the trap uses a magical column but is not magic.
    """
    class_, ancestry = class_name(book.classes, who.class_) or "", ancestry_of(book, who) or ""
    is_borrowed = trap is not None and column in MAGICAL_COLUMNS and not trap.magical
    sources = (
        (class_, book.classes.get(class_), not is_borrowed),
        (ancestry, book.system.ancestries.get(ancestry), True),
    )
    bonuses = (
        (
            name,
            (by_column and each.save_bonus.get(column)) or (each.save_bonus.get("traps", 0) if trap else 0),
        )
        for name, each, by_column in sources
        if each
    )
    return tuple(each for each in bonuses if each[1])


def _target_from_table(
    book: Rulebook, name: str, saves_as: str, level: int | None, column: Column
) -> Target | None:
    if (rows := book.system.saves.get(saves_as)) is None:
        return None
    return Target(_number_in_table(rows, level or 0, column), f"{name} {level}" if level else name)


def _number_in_table(rows: SaveRows, level: int, column: Column) -> int:
    row = row_for(rows, level)
    return row if isinstance(row, int) else row[COLUMNS.index(column)]
