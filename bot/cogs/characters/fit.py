"""What a sheet lacks in a game's system.

One sheet serves every game on its server, so a game only reports what is lacking and never changes it.
"""

from collections.abc import Iterator

from bot.cogs.characters.actors import Actor
from bot.cogs.characters.sheet import Sheet
from rules import characters
from rules.book import Rulebook
from rules.errors import either, quoted
from rules.house import Column
from rules.saves import COLUMNS


def lacks(book: Rulebook, sheet: Sheet) -> list[str]:
    """Return a sentence for each way in which a sheet does not fit the game's system."""
    return [*_class_problems(book, sheet), *_ancestry_problems(book, sheet), *_score_problems(book, sheet)]


def how_to_save(book: Rulebook, actor: Actor, column: Column) -> str:
    """Say what to add to a sheet that does not give this save.

    The command that it suggests names the character, who may not be the one in use.
    """
    sheet, command = actor.sheet, f"/character set name:{actor.name}" if actor.character else "/character set"
    if by_ability := book.system.saves_by_ability:
        ability = by_ability.abilities[column]
        example = quoted(f"{command} {ability}:12")
        return f"That save is a {ability.capitalize()} check. Give the score: {example}."
    if misfit := next(_class_problems(book, sheet), None):
        return f"{misfit} Change the sheet with {quoted(command)}."
    class_ = "" if sheet.class_ else f" class:{next(iter(book.classes))}"
    return f"After {quoted(f'{command}{class_} level:1')}, `/save against:{column}` will do."


def _class_problems(book: Rulebook, sheet: Sheet) -> Iterator[str]:
    system, class_ = book.system, characters.class_of(book, sheet)
    if sheet.class_ and class_ is None:
        yield characters.no_such_class(book, sheet.class_)
    elif class_ and class_.saves_as and class_.saves_as not in system.saves and not system.saves_by_ability:
        yield (
            f"That class saves as {quoted(class_.saves_as)}, which {system.name} lacks. "
            "A referee can change it with `/rules class`."
        )


def _ancestry_problems(book: Rulebook, sheet: Sheet) -> Iterator[str]:
    class_ = characters.class_of(book, sheet)
    if sheet.ancestry and class_ and class_.ancestry not in ("", sheet.ancestry):
        yield f"That class is an ancestry too, so {quoted(sheet.ancestry)} is not used."
    elif sheet.ancestry and not characters.ancestry_name(book, sheet.ancestry):
        yield characters.no_such_ancestry(book, sheet.ancestry)


def _score_problems(book: Rulebook, sheet: Sheet) -> Iterator[str]:
    if by_ability := book.system.saves_by_ability:
        missing = [
            each.capitalize()
            for each in dict.fromkeys(by_ability.abilities.values())
            if not sheet.score(each)
        ]
        if missing:
            yield f"In {book.system.name} a save is an ability check, so it needs {either(missing, 'and')}."
        if any(map(sheet.own_save, COLUMNS)):
            yield f"{book.system.name} has no saving throws, so the sheet's own are not used."
