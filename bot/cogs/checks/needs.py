"""What a sheet lacks for a call, and how to ask for it."""

from bot.cogs.characters import Sheet, class_and_level_questions
from bot.cogs.checks.events import RollCalled
from bot.engine.forms import Question, question
from rules import characters
from rules.book import Rulebook
from rules.systems import Ability


def lacking(book: Rulebook, call: RollCalled, sheet: Sheet) -> str:
    """Name what a sheet lacks for a call, or return an empty string if it lacks nothing."""
    if ability := _ability(book, call):
        return "" if sheet.score(ability) else ability.capitalize()
    assert call.save
    if sheet.save_target(book, call.save, call.target):
        return ""
    if not sheet.class_:
        return "a class"
    return "a class that fits" if _class_does_not_fit(book, sheet) else "a level"


def questions(book: Rulebook, call: RollCalled, sheet: Sheet) -> list[Question]:
    """List the questions that ask for what a sheet lacks.

    The list is empty if no answer would help, as for a class from another system.
    """
    if ability := _ability(book, call):
        return [question(Sheet, ability)]
    return (
        [] if _class_does_not_fit(book, sheet) else class_and_level_questions(book, sheet, needs_level=True)
    )


def _ability(book: Rulebook, call: RollCalled) -> Ability | None:
    """Return the ability that a call tests, or None for a save that goes by class and level."""
    by_ability = book.system.saves_by_ability
    return by_ability.abilities[call.save] if call.save and by_ability else call.check


def _class_does_not_fit(book: Rulebook, sheet: Sheet) -> bool:
    """Return whether a sheet's class is the reason that it gives no save."""
    return bool(sheet.class_ and (sheet.level or not characters.class_of(book, sheet)))
