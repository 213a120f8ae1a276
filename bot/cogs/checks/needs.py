"""What a sheet lacks for a call, and how to ask for it."""

from bot.cogs.characters import Sheet, class_and_level_questions
from bot.cogs.checks.events import RollCalled
from bot.engine.forms import Question, question
from rules import characters
from rules.book import Rulebook
from rules.systems import Ability


def lacking(book: Rulebook, call: RollCalled, sheet: Sheet) -> str:
    """Empty if it can be rolled."""
    if ability := _ability(book, call):
        return "" if sheet.score(ability) else ability.capitalize()
    assert call.save
    if sheet.save_target(book, call.save, call.target):
        return ""
    if not sheet.class_:
        return "a class"
    return "a class that fits" if _is_misfit(book, sheet) else "a level"


def questions(book: Rulebook, call: RollCalled, sheet: Sheet) -> list[Question]:
    """None if no answer would help, as for a class from another system."""
    if ability := _ability(book, call):
        return [question(Sheet, ability)]
    return [] if _is_misfit(book, sheet) else class_and_level_questions(book, sheet, needs_level=True)


def _ability(book: Rulebook, call: RollCalled) -> Ability | None:
    by_ability = book.system.saves_by_ability
    return by_ability.abilities[call.save] if call.save and by_ability else call.check


def _is_misfit(book: Rulebook, sheet: Sheet) -> bool:
    """For a sheet that gives no save: whether its class is the reason."""
    return bool(sheet.class_ and (sheet.level or not characters.class_of(book, sheet)))
