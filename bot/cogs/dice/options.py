"""The options of `/roll`, which suggests the person's own macros and recent dice."""

import re
from dataclasses import dataclass
from typing import Annotated

from bot.cogs.dice import queries
from bot.cogs.macros import usable_macros
from bot.engine.autocomplete import Autocomplete, Suggestion, Typing, matching, plain, typed_first
from bot.engine.context import GameContext
from bot.engine.names import name_key
from bot.engine.options import AnswerOption, Options, Seal, SecretFlag, Text
from rules.dice.reading import MAX_EXPRESSION_LENGTH

_EXAMPLES = ("d20", "2d6", "d6", "3d6", "d%", "2-in-6", "6#3d6", "1d6 x 10 gp", "d20 to hit, 1d6 damage")


def _suggestions(context: GameContext, typing: Typing) -> list[Suggestion]:
    """Enter takes the first. That is what was typed, unless it begins a macro's name and has no digit."""
    recent = queries.recent_dice(context.tx, context.game.id, context.reader)
    macros = [Suggestion(f"{each.name} (macro): {each.dice}", each.name) for each in usable_macros(context)]
    found = matching(typing.text, [*macros, *plain(dict.fromkeys([*recent, *_EXAMPLES]))])
    begun = [
        each for each in found if each in macros and name_key(each.value).startswith(name_key(typing.text))
    ]
    if begun and not re.search(r"\d", typing.text):
        return [*begun, *found]
    return typed_first(typing.text, found)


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
