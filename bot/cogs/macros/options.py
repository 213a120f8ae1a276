from dataclasses import dataclass
from typing import Annotated

from bot.cogs.characters import OWN_NAMES
from bot.cogs.macros.expanding import MAX_NAME_LENGTH, own_macros
from bot.engine.autocomplete import Autocomplete, Suggestion, Typing, matching, plain, typed_first
from bot.engine.context import GameContext
from bot.engine.options import AnswerOption, Flag, Options, Text
from rules.dice.reading import MAX_EXPRESSION_LENGTH


def _names(context: GameContext, typing: Typing) -> list[Suggestion]:
    return matching(typing.text, plain(each.name for each in own_macros(context)))


def _new_or_old_names(context: GameContext, typing: Typing) -> list[Suggestion]:
    return typed_first(typing.text, _names(context, typing))


@dataclass(kw_only=True)
class SetMacroOptions(Options):
    name: Annotated[
        str, Text("What to type in /roll, such as sword", MAX_NAME_LENGTH, Autocomplete(_new_or_old_names))
    ]
    dice: Annotated[
        str, Text("Its rolls, such as d20+2 to hit, 1d8+1 damage", MAX_EXPRESSION_LENGTH, takes_offers=True)
    ]
    character: Annotated[
        str | None, Text("Which of your characters keeps it; by default, the one in use", 60, OWN_NAMES)
    ] = None
    personal: Annotated[bool | None, Flag("Keep it for yourself, whichever character you play")] = None


@dataclass(kw_only=True)
class DeleteMacroOptions(Options):
    name: Annotated[str, Text("One of your macros", MAX_NAME_LENGTH, Autocomplete(_names))]
    which: Annotated[str | None, AnswerOption("The id of one macro of that name")] = None
