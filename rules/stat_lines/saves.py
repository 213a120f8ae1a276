"""A creature's printed save: five columns, one number, or a class and a level."""

import re
from dataclasses import dataclass, replace

from rules import saves
from rules.book import Rulebook
from rules.errors import quoted
from rules.saves import Target
from rules.stat_lines.labels import CLASS_AND_LEVEL, SAVE, first_clause, labelled, values

_LABEL = labelled(SAVE)
_COLUMNS = re.compile(r"\bd\s?[0-9]+(?:[\s,/]*[a-z]\s?[0-9]+){2}[\s,/]*b\s?[0-9]+[\s,/]*s\s?([0-9]{1,2})\b")
_FIVE_NUMBERS = re.compile(r"(?:[0-9]{1,2}[\s,/]+){4}([0-9]{1,2})\b")
_ONE_NUMBER = re.compile(r"([0-9]{1,2})\b(?![-\s]?(?:or|vs|hd|level)\b|[,/]\s?[0-9])")
_CLASSES = {
    "fighter": "f|ftr|fighting[- ]man|fighter",
    "cleric": "c|cl|clr|cleric",
    "magic-user": "m|mu|m-u|magic[- ]?user",
    "thief": "t|th|thief",
    "dwarf": "d|dw|dwarf",
    "elf": "e|elf",
    "halfling": "h|halfling",
}
_LEVEL_THEN = r"(?:level\s)?([0-9]{1,2})(?:st|nd|rd|th)?[-\s](?:(?:hd|level)\s)?"
_AS_A_CLASS = [
    (name, re.compile(rf"(?:an?\s)?{pattern}\b"))
    for name, words in _CLASSES.items()
    for pattern in (rf"(?:{words})[\s:.-]*(?:level\s)?([0-9]{{1,2}})", _LEVEL_THEN + words.rpartition("|")[2])
]
_WITH_NO_LABEL = re.compile(rf"(?<![^\s(]){CLASS_AND_LEVEL}(?=[\s,;.)]|$)")
_NORMAL_HUMAN = re.compile(r"(?:nm|nh|normal\s(?:man|human)|[fl]\s?0|0[- ]level)\b")
_ANOTHER_COLUMN = re.compile(r",?\s?[wr][0-9]")
_WITH_BONUS = re.compile(r"\s*\(?(?:with\s)?(dwarf|elf|halfling)\sbonus")
_MORE_LEVELS = re.compile(r"\s?(?:-|to|or|/)\s?[a-z]{0,2}[0-9]")
_IN_PROSE = re.compile(
    r"(?:vs?|versus|against|or|to|at|for|is|are|and|if|when|with|the|[-+][0-9]|[0-9]+\sor)\b|\W|$"
)


@dataclass(frozen=True, slots=True)
class PrintedSave:
    """A save as a stat line gives it: the number against spells, or the class and level to save as."""

    number: int | None = None
    class_: str | None = None
    level: int | None = None
    ancestry: str | None = None  # the ancestry whose save bonus it has

    def score(self, ability: str) -> None:
        """Return no ability score. This method lets a printed save stand in for an `Adventurer`."""


def read_save(folded: str, doubts: list[str]) -> PrintedSave | None:
    if (found := _COLUMNS.search(folded)) and int(found[1]):
        return PrintedSave(int(found[1]))
    unread = []
    for value in values(_LABEL, folded):
        if save := _read_save_value(value, doubts):
            return save
        unread += [] if _IN_PROSE.match(value) else [value]
    if unread:
        doubts.append(f"I can't read the save {quoted(first_clause(unread[0]))}.")
    return None


def read_unlabelled_save(folded: str, doubts: list[str]) -> PrintedSave | None:
    """Read a class and a level that stand alone among the numbers, as in `1d6 F2 MV 12`."""
    return (
        _read_save_value(folded[found.start() :], doubts)
        if (found := _WITH_NO_LABEL.search(folded))
        else None
    )


def without_saves(folded: str) -> str:
    return _WITH_NO_LABEL.sub("", _COLUMNS.sub("", folded))


def printed_target(book: Rulebook, printed: PrintedSave) -> Target:
    """Turn a printed save into a target, looking a class up in the game's system or else in B/X."""
    if printed.number:
        return Target(printed.number, "as printed")
    target = saves.target_for(book, printed, "spells")
    bx = book.systems["bx"]
    target = target or saves.target_for(replace(book, system=bx, classes=bx.classes), printed, "spells")
    assert target
    # A roll shows the name of each bonus, and the creature's class is the referee's secret.
    return replace(target, modifiers=(("bonus", target.bonus),) if target.bonus else ())


def _read_save_value(value: str, doubts: list[str]) -> PrintedSave | None:
    if _NORMAL_HUMAN.match(value):
        return PrintedSave(class_="normal human")
    for name, pattern in _AS_A_CLASS:
        if (
            (found := pattern.match(value))
            and int(found[1])
            and not _ANOTHER_COLUMN.match(value, found.end())
        ):
            if _MORE_LEVELS.match(value, found.end()):
                doubts.append(f"The save {quoted(first_clause(value))} gives a choice, so I took the first.")
            bonus = _WITH_BONUS.match(value, found.end())
            return PrintedSave(None, name, int(found[1]), bonus[1] if bonus else None)
    found = _FIVE_NUMBERS.match(value) or _ONE_NUMBER.match(value)
    return PrintedSave(int(found[1])) if found and 1 <= int(found[1]) <= 30 else None
