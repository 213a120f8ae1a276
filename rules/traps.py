"""Removing and springing a trap."""

from dataclasses import dataclass
from typing import Literal

from rules.book import Outcome, Rulebook, row_for
from rules.dice import Dice, Expression, Roll, parse
from rules.errors import Refusal
from rules.reactions import Modifier
from rules.saves import Save, Target, TrapSave, after_save, save


@dataclass(frozen=True, slots=True)
class Disarmer:
    """Who is trying to remove a trap. For anyone but a thief, `level` is their years of training."""

    thief: bool
    level: int
    dexterity: int | None = None


@dataclass(frozen=True, slots=True)
class Level:
    """A trap's level, and where that number came from."""

    number: int
    source: Literal["stated", "dungeon", "damage", "assumed"]


@dataclass(frozen=True, slots=True)
class Attempt:
    """The result of one try at removing a trap."""

    roll: Roll
    modifiers: tuple[Modifier, ...]
    uncapped: int  # the total before Dexterity caps it, as it does for anyone but a thief
    total: int
    grade: str
    outcome: Outcome
    fumbled: bool  # a natural 2, which triggers the trap whatever the total
    cap_decided: bool  # the Dexterity cap changed the outcome
    low_level: bool | None  # whether the trap was below their level; None if that made no difference
    within: int | None = None  # the percentage chance, if it was rolled as Remove Traps %


@dataclass(frozen=True, slots=True)
class Harm:
    """What a sprung trap did to one character."""

    damage: Roll
    full: int  # the damage before any save
    save: Save | None
    taken: int
    save_kind: TrapSave | None = None


def trap_level(book: Rulebook, stated: int | None, dungeon: int | None, damage: Expression | None) -> Level:
    if stated is not None:
        return Level(stated, "stated")
    if damage and damage.dice and (dungeon is None or book.house.trap_level == "damage"):
        return Level(damage.dice, "damage")
    return Level(1, "assumed") if dungeon is None else Level(dungeon, "dungeon")


def usual_damage(book: Rulebook, level: int) -> Expression:
    return parse(f"{level}d{book.numbers.trap_damage_sides}")


def require_that_anyone_may_try(book: Rulebook) -> None:
    if book.house.non_thieves == "may-not" or book.house.disarm == "book":
        raise Refusal("In this game only a thief may try to remove a trap.")


def disarm(book: Rulebook, dice: Dice, disarmer: Disarmer, level: int, modifier: int = 0) -> Attempt:
    if not disarmer.thief:
        require_that_anyone_may_try(book)
    if book.house.disarm == "book":
        return _by_the_book(book, dice, disarmer.level, modifier)
    roll = dice.roll(parse(book.numbers.trap_dice))
    modifiers = []
    if disarmer.thief:
        modifiers.append(
            (f"thief {disarmer.level}", (disarmer.level + (book.house.thief_bonus == "up")) // 2)
        )
    if modifier:
        modifiers.append(("modifier", modifier))
    uncapped = roll.total + sum(value for _, value in modifiers)
    total = uncapped if disarmer.thief or disarmer.dexterity is None else min(uncapped, disarmer.dexterity)
    if roll.total == book.numbers.trap_fumble:
        worst = book.grades[min(book.grades)].name
        return Attempt(roll, tuple(modifiers), uncapped, total, worst, "triggered", True, False, None)

    def judge(total: int) -> tuple[str, Outcome, bool | None]:
        grade = row_for(book.grades, total)
        result = grade.thief if disarmer.thief else grade.other
        if result != "low-level":
            return grade.name, result, None
        return grade.name, "removed" if disarmer.level > level else "armed", disarmer.level > level

    grade, outcome, low_level = judge(total)
    cap_decided = total != uncapped and judge(uncapped)[1] != outcome
    return Attempt(roll, tuple(modifiers), uncapped, total, grade, outcome, False, cap_decided, low_level)


def _by_the_book(book: Rulebook, dice: Dice, thief_level: int, modifier: int) -> Attempt:
    """Roll a thief's Remove Traps %, which is B/X's if the system has none. A failure never springs it."""
    rows = book.system.tasks["find_trap"].thief_percent or book.systems["bx"].tasks["find_trap"].thief_percent
    roll, within = dice.roll(parse("d100")), row_for(rows, thief_level) + modifier
    outcome: Outcome = "removed" if roll.total <= within else "armed"
    modifiers = (("modifier", modifier),) if modifier else ()
    return Attempt(roll, modifiers, roll.total, roll.total, "", outcome, False, False, None, within)


def spring(
    book: Rulebook,
    dice: Dice,
    damage: Expression,
    target: Target | None,
    kind: TrapSave | None = None,
    wisdom: int | None = None,
) -> Harm:
    """Roll the damage, and a saving throw if there is a `target` for one. A made save avoids any effect."""
    return suffer(book, dice, dice.roll(damage), target, kind, wisdom)


def suffer(
    book: Rulebook, dice: Dice, damage: Roll, target: Target | None, kind: TrapSave | None, wisdom: int | None
) -> Harm:
    """Work out what one character takes from damage already rolled, rolling their save if they have one."""
    full = max(damage.total, 0)
    magical, bonus, on_save = (kind.magical, kind.bonus, kind.on_save) if kind else (False, 0, None)
    saved = save(book, dice, target, bonus, wisdom if magical else None) if target else None
    return Harm(
        damage, full, saved, after_save(book, full, made=bool(saved and saved.made), on_save=on_save), kind
    )
