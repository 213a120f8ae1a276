"""A character as their card shows them."""

from dataclasses import dataclass

from bot.cogs.characters import fit
from bot.cogs.characters.queries import Character
from bot.cogs.characters.sheet import Sheet
from bot.engine.options import Person
from rules import exploring
from rules.book import Rulebook
from rules.exploring import Skill
from rules.house import Column
from rules.saves import COLUMNS, Target
from rules.systems import TaskName


@dataclass(frozen=True, slots=True)
class SheetView:
    name: str
    sheet: Sheet
    loyalty: int | None  # None unless they are a retainer
    in_use: bool = False
    employer: str = ""
    player: Person | None = None  # who plays them; set only in a list, for somebody else's character


@dataclass(frozen=True, slots=True)
class FullSheet:
    """A sheet with the saves and skills that the game's system gives it, and what it lacks there."""

    character: SheetView
    saves: dict[Column, Target | None]
    skills: dict[TaskName, Skill | None]
    lacks: list[str]
    changes: tuple[str, ...] = ()
    new: bool = False
    note: str = ""


@dataclass(frozen=True, slots=True)
class Deletion:
    """A character who is about to be deleted, and what would go with them."""

    id: int
    name: str
    is_retainer: bool
    names_by_kind: dict[str, list[str]]  # the names under each noun, such as "retainer" or "macro"


def full_sheet(book: Rulebook, character: Character, *, in_use: bool, employer: str) -> FullSheet:
    sheet = character.sheet
    return FullSheet(
        SheetView(character.name, sheet, character.loyalty, in_use, employer),
        {column: sheet.save_target(book, column) for column in COLUMNS},
        {name: exploring.skill_at(book, name, sheet) for name in book.system.tasks},
        fit.lacks(book, sheet),
    )
