"""The options of `/roll` and `/macro`."""

import re
from dataclasses import dataclass
from typing import Annotated

from bot.cogs.characters import OWN_NAMES
from bot.cogs.dice import queries
from bot.cogs.dice.expanding import MAX_NAME_LENGTH, own_macros, usable_macros
from bot.engine.autocomplete import Autocomplete, Suggestion, Typing, matching, plain, typed_first
from bot.engine.context import GameContext
from bot.engine.names import name_key
from bot.engine.options import AnswerOption, Flag, Options, Seal, SecretFlag, Text
from rules.dice.reading import MAX_EXPRESSION_LENGTH

_EXAMPLES = ("d20", "2d6", "d6", "3d6", "d%", "2-in-6", "6#3d6", "1d6 x 10 gp", "d20 to hit, 1d6 damage")


def _suggestions(context: GameContext, typing: Typing) -> list[Suggestion]:
    """Suggest macros, the caller's recent rolls, and examples.

    Enter takes the first suggestion. So that is what was typed, unless the text begins a macro's name and has
    no digit.
    """
    recent = queries.recent_dice(context.tx, context.game.id, context.reader)
    macros = [Suggestion(f"{each.name} (macro): {each.dice}", each.name) for each in usable_macros(context)]
    found = matching(typing.text, [*macros, *plain(dict.fromkeys([*recent, *_EXAMPLES]))])
    begun = [
        each for each in found if each in macros and name_key(each.value).startswith(name_key(typing.text))
    ]
    if begun and not re.search(r"\d", typing.text):
        return [*begun, *found]
    return typed_first(typing.text, found)


def _names(context: GameContext, typing: Typing) -> list[Suggestion]:
    return matching(typing.text, plain(each.name for each in own_macros(context)))


def _new_or_old_names(context: GameContext, typing: Typing) -> list[Suggestion]:
    return typed_first(typing.text, _names(context, typing))


@dataclass(kw_only=True)
class DiceOptions(Options):
    dice: Annotated[
        str,
        Text(
            "Dice or a macro, with any labels: 2d6+1, or 4d6k3, or 2-in-6, or d20 to hit, 1d8 damage",
            MAX_EXPRESSION_LENGTH,
            Autocomplete(_suggestions, re.compile(r"(.+?) \(macro\): .*")),
            takes_offers=True,
        ),
    ]
    character: Annotated[str | None, AnswerOption("Whose macro")] = None


@dataclass(kw_only=True)
class RollOptions(DiceOptions):
    secret: SecretFlag = None
    blind: Annotated[bool | None, Seal("Only the referees see the result; the channel gets a seal")] = None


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
