"""Options that name a character, with their autocomplete, and the box that keeps a form's answers."""

import re
from dataclasses import dataclass
from typing import Annotated

from bot.cogs.characters.actors import editable, own_characters, playable
from bot.cogs.characters.queries import Character
from bot.cogs.characters.sheet import CLASS, Sheet
from bot.engine.autocomplete import (
    MAX_SUGGESTIONS,
    Autocomplete,
    Suggestion,
    Typing,
    matching,
    plain,
    typed_first,
)
from bot.engine.context import GameContext
from bot.engine.forms import Question, question
from bot.engine.options import AnswerOption, Choice, Flag, Number, Options, Text
from rules.book import Rulebook


def _playable(context: GameContext, typing: Typing) -> list[Suggestion]:
    characters = playable(context, as_referee=context.is_referee)
    return matching(typing.text, (Suggestion(each.described, f"id:{each.id}") for each in characters))


def _own_names(context: GameContext, typing: Typing) -> list[Suggestion]:
    return _names(own_characters(context), typing)


def _editable_names(context: GameContext, typing: Typing) -> list[Suggestion]:
    return _names(editable(context), typing)


def _names(characters: list[Character], typing: Typing) -> list[Suggestion]:
    return typed_first(typing.text, matching(typing.text, plain(each.name for each in characters)))


_PLAYABLE = Autocomplete(_playable, re.compile(r"(.*) · [^·A-Z]*"))
OWN_NAMES = Autocomplete(_own_names)
_EDITABLE = Autocomplete(_editable_names)
CHARACTER = Text("Whose sheet to use; by default, your character in this game", 60, _PLAYABLE)
CharacterOption = Annotated[str | None, CHARACTER]


@dataclass(kw_only=True)
class _Name(Options):
    name: Annotated[
        str | None, Text("A new name makes a new character; by default, the one in use", 60, _EDITABLE)
    ] = None


@dataclass(kw_only=True)
class SetCharacterOptions(Sheet, _Name):
    """The options of `/character set`.

    A dataclass takes the fields of its last base first, so `name` comes before the sheet's.
    """

    rename: Annotated[str | None, Text("A new name for this character", 60)] = None
    loyalty: Annotated[int | None, Number("Referee: a retainer's loyalty", 2, 12)] = None
    new: Annotated[str | None, AnswerOption("The name is no typo")] = None

    @property
    def sheet(self) -> Sheet:
        return Sheet.read(self.given())


@dataclass(kw_only=True)
class OwnCharacterOptions(Options):
    name: Annotated[str, Text("One of your characters", 60, OWN_NAMES)]


@dataclass(kw_only=True)
class DeleteCharacterOptions(Options):
    name: Annotated[str, Text("One of your characters, or a retainer", 60, _EDITABLE)]


@dataclass(kw_only=True)
class ShowCharacterOptions(Options):
    name: CharacterOption = None


@dataclass(kw_only=True)
class ChosenCharacter(Options):
    """The character that a button acts for, once somebody has answered the question of which."""

    character: CharacterOption = None


@dataclass(kw_only=True)
class KeepBox(Options):
    keep: Annotated[bool | None, Flag("Save these answers", label="Keep this on my character sheet")] = None


KEEP_BOX = question(KeepBox, "keep", required=False)


def class_and_level_questions(book: Rulebook, sheet: Sheet, *, needs_level: bool) -> list[Question]:
    """Build a form's questions for the class and the level, leaving out any that the sheet has.

    The class is chosen from a menu, unless the game has too many for one.
    """
    menu = Choice(CLASS.help, tuple(book.classes), label=CLASS.label)
    class_ = Question("class_", menu if len(book.classes) <= MAX_SUGGESTIONS else CLASS, required=True)
    return [
        *([] if sheet.class_ else [class_]),
        *([] if sheet.level else [question(Sheet, "level", required=needs_level)]),
    ]
