"""The options of `/roll`, which suggests the person's own recent dice."""

from dataclasses import dataclass
from typing import Annotated

from bot.cogs.dice import queries
from bot.engine.autocomplete import Autocomplete, Suggestion, Typing, matching, plain, typed_first
from bot.engine.context import GameContext
from bot.engine.options import Options, SecretFlag, Text
from rules.dice.reading import MAX_EXPRESSION_LENGTH

_EXAMPLES = ("d20", "2d6", "d6", "3d6", "d%", "2-in-6", "6#3d6", "1d6 x 10 gp")


def _recent_dice(context: GameContext, typing: Typing) -> list[Suggestion]:
    recent = queries.recent_rolls(context.tx, context.game.id, context.reader)
    known = dict.fromkeys([*(text.dice for text in recent if text.dice), *_EXAMPLES])
    return typed_first(typing.text, matching(typing.text, plain(known)))


@dataclass(kw_only=True)
class DiceOptions(Options):
    dice: Annotated[
        str,
        Text(
            "Dice and an optional label: 2d6+1, 4d6k3, 6#3d6, 2-in-6, 1d6 x 10 gp",
            MAX_EXPRESSION_LENGTH,
            Autocomplete(_recent_dice),
        ),
    ]


@dataclass(kw_only=True)
class RollOptions(DiceOptions):
    secret: SecretFlag = None
