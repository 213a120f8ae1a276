"""Which saving throw a trap calls for, and who gets one."""

import re
from dataclasses import dataclass

from rules.book import Rulebook
from rules.house import Column
from rules.saves import MAGICAL_COLUMNS

_NAMES_A_SAVE = re.compile(r"(?<!\bno )(?<!\bwithout a )\bsav(?:es?|ing throws?)\b(.*)", re.IGNORECASE)
_COLUMN_WORDS = re.compile(
    r"\b(?:(?P<death>death|poison\w*|venom\w*)|(?P<wands>(?:magic )?wands?)"
    r"|(?P<paralysis>paraly\w+|petrif\w+|stone)|(?P<breath>breath)|(?P<spells>spells?|magic|staves))\b",
    re.IGNORECASE,
)
_OR_DIE = re.compile(r"\bor die\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class TrapSave:
    column: Column
    for_everyone: bool  # the referee named it, so it takes no precaution
    magical: bool


def trap_save(book: Rulebook, stated: Column | None, harm: str) -> TrapSave:
    """The column that is stated, else the one after "save vs" in `harm`, else the one that it suggests.

    With none of those it borrows the house's column, and is not magic even if that column is.
    """
    named = _NAMES_A_SAVE.search(harm)
    column = stated or _column_in(named[1] if named else "") or _column_in(harm)
    if column is None and _OR_DIE.search(harm):
        column = "death"
    return TrapSave(column or book.house.trap_save_column, bool(stated or named), column in MAGICAL_COLUMNS)


def may_save(book: Rulebook, save: TrapSave, prepared: bool) -> bool:
    rule = book.house.trap_save
    return save.for_everyone or rule == "always" or (prepared and rule == "prepared")


def _column_in(text: str) -> Column | None:
    found = _COLUMN_WORDS.search(text)
    return found.lastgroup if found else None  # type: ignore[return-value]
