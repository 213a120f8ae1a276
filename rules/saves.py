"""Saving throws, for characters and for creatures."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from rules.book import CharacterClass, Rulebook, row_for
from rules.dice import Dice, Roll, parse
from rules.dice.spelling import fold
from rules.errors import Refusal, quoted
from rules.house import Column
from rules.reactions import Modifier

COLUMNS: tuple[Column, ...] = get_args(Column)
MAGICAL_COLUMNS: tuple[Column, ...] = ("wands", "spells")  # unless the roller says otherwise
_PADDING = re.compile(r"hit\s*dic?e:?|\bhd\b:?|(?<=\d)hd|[*†]|\(.*\)")
_UNDER_ONE = re.compile(r"0|nh|nm|0?[.,]\d+|[½¼¾⅓]|[1-3]/[2-8]|<1|1-1|1d[2-6]|\d(?:[-d]\d)?(?:hp|hitpoints?)")
_WHOLE = re.compile(r"([1-9]\d?)(?:d8)?(?:\+(?:\d+(?:[-d]\d+)?)?|-(\d+)|½|[.,]5)?")


@dataclass(frozen=True, slots=True)
class Target:
    """The number to reach, and where it came from."""

    number: int
    source: str = ""
    assumed: bool = False  # nothing gave a class and a level


@dataclass(frozen=True, slots=True)
class Save:
    roll: Roll
    bonus: int
    total: int
    target: Target
    made: bool
    wisdom: Modifier | None = None

    @property
    def margin(self) -> int:
        return abs(self.total - self.target.number)


def save(book: Rulebook, dice: Dice, target: Target, bonus: int = 0, wisdom: int | None = None) -> Save:
    """Give the `wisdom` score only for a save against magic."""
    roll = dice.roll(parse(book.numbers.save_dice))
    adjustment = row_for(book.numbers.wisdom_against_magic, wisdom) if wisdom else 0
    total = roll.total + bonus + adjustment
    shown = (f"Wisdom {wisdom}", adjustment) if adjustment else None
    return Save(roll, bonus, total, target, total >= target.number, shown)


def class_target(book: Rulebook, class_: CharacterClass, level: int, column: Column) -> Target:
    source = class_ if class_ == "normal human" else f"{class_} {level}"
    return Target(_cell(book, class_, level, column), source)


def creature_target(book: Rulebook, hit_dice: int) -> Target:
    """A creature's save against spells. 0 Hit Dice stands for less than one."""
    source = f"{hit_dice} HD" if hit_dice else "under 1 HD"
    if book.house.monster_saves == "swords-wizardry":
        return Target(row_for(book.numbers.single_save, hit_dice), source)
    return Target(_cell(book, "monster", hit_dice, "spells"), source)


def read_hit_dice(text: str) -> int:
    """Whole Hit Dice from what a book prints, with 0 for less than one."""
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


def _cell(book: Rulebook, who: CharacterClass | Literal["monster"], level: int, column: Column) -> int:
    return row_for(book.numbers.saves[who], level)[COLUMNS.index(column)]
