"""What a character's class and ancestry mean in the game's system."""

from collections.abc import Mapping
from typing import Protocol

from rules.book import Rulebook
from rules.errors import Refusal, nearest, quoted
from rules.systems import Ability, CharacterClass


class Adventurer(Protocol):
    """The parts of a character sheet that the rules read.

    Any of them may be unknown, and the class or the ancestry may be from another system.
    """

    @property
    def class_(self) -> str | None: ...

    @property
    def ancestry(self) -> str | None: ...

    @property
    def level(self) -> int | None: ...

    def score(self, ability: Ability) -> int | None: ...


def term_key(name: str) -> str:
    """Reduce a name to a key for comparing, so that `Magic User` matches `magic-user` and `magicuser`."""
    return "".join(filter(str.isalnum, name.casefold()))


def class_name(classes: Mapping[str, CharacterClass], typed: str | None) -> str | None:
    """Find the proper name of the class that was typed, or None if it is not one of `classes`."""
    if not typed or typed in classes:
        return typed or None
    names = {other: name for name, each in classes.items() for other in each.also_called}
    return {term_key(other): name for other, name in (names | {n: n for n in classes}).items()}.get(
        term_key(typed)
    )


def class_of(book: Rulebook, who: Adventurer) -> CharacterClass | None:
    name = class_name(book.classes, who.class_)
    return book.classes[name] if name else None


def ancestry_name(book: Rulebook, typed: str | None) -> str | None:
    return next(
        (name for name in book.system.ancestries if typed and term_key(name) == term_key(typed)), None
    )


def ancestry_of(book: Rulebook, who: Adventurer) -> str | None:
    """Work out a character's ancestry from their class or their sheet.

    A B/X character of the dwarf class is still a dwarf in a system that has no such class.
    """
    class_ = class_of(book, who)
    if class_ and class_.ancestry:
        return class_.ancestry
    return ancestry_name(book, who.ancestry or (None if class_ else who.class_))


def thief_level(book: Rulebook, who: Adventurer) -> int | None:
    """Return the level at which a character uses a thief's skills, or None if they have none.

    A class that lags behind the thief has none until that level would be 1.
    """
    class_ = class_of(book, who)
    if class_ and class_.thief and who.level and who.level > class_.levels_lower:
        return who.level - class_.levels_lower
    return None


def checked_class(book: Rulebook, typed: str) -> str:
    if name := class_name(book.classes, typed):
        return name
    raise Refusal(no_such_class(book, typed))


def checked_ancestry(book: Rulebook, typed: str) -> str:
    if name := ancestry_name(book, typed):
        return name
    raise Refusal(no_such_ancestry(book, typed))


def no_such_class(book: Rulebook, typed: str) -> str:
    """Word the refusal for a class that this game lacks."""
    if ancestry := ancestry_name(book, typed):
        example = f"class:{next(iter(book.classes))} ancestry:{ancestry}"
        return (
            f"In {book.system.name}, {ancestry} is an ancestry and not a class. Give both, as in `{example}`."
        )
    return (
        f"This game has no class {quoted(typed)}. {nearest(typed, book.classes)} "
        "A referee can add one with `/rules class`."
    )


def no_such_ancestry(book: Rulebook, typed: str) -> str:
    """Word the refusal for an ancestry that this system lacks."""
    hint = nearest(typed, book.system.ancestries)
    return f"{book.system.name} has no ancestry {quoted(typed)}. {hint}".strip()
