from dataclasses import dataclass
from typing import Annotated, get_args

from bot.cogs.characters import MAX_NAMES_LENGTH, suggest_names
from bot.cogs.checks import CHECK_TARGET
from bot.cogs.traps import on_save_option, save_bonus_option
from bot.engine.autocomplete import Autocomplete, Suggestion, Typing, matching, plain
from bot.engine.context import GameContext
from bot.engine.options import Choice, Options, Text, WhereOption, roll_modifier
from rules.house import Column, OnSave
from rules.saves import COLUMNS
from rules.systems import Ability

PARTS = ("all", "front", "back")


def _who(context: GameContext, typing: Typing) -> list[Suggestion]:
    parts = [each for each in matching(typing.text, plain(PARTS)) if typing.text in ("", each.value)]
    return [*parts, *suggest_names(context, typing)]


@dataclass(kw_only=True)
class CallOptions(Options):
    save: Annotated[Column | None, Choice("A saving throw", COLUMNS)] = None
    check: Annotated[Ability | None, Choice("An ability check", get_args(Ability))] = None
    who: Annotated[
        str | None, Text("all (the default), front, back, or names", MAX_NAMES_LENGTH, Autocomplete(_who))
    ] = None
    modifier: Annotated[int | None, roll_modifier("For each of them; positive helps")] = None
    damage: Annotated[
        str | None, Text("Such as 3d6 fire. It is rolled once, and success halves it", 100, takes_offers=True)
    ] = None
    target: Annotated[int | None, CHECK_TARGET] = None
    effect: Annotated[str | None, Text("What befalls those who fail, besides damage", 200)] = None
    save_bonus: Annotated[
        int | None, save_bonus_option("The harm's own bonus to the roll, besides any modifier")
    ] = None
    on_save: Annotated[OnSave | None, on_save_option("The damage that success leaves; by default half")] = (
        None
    )
    where: WhereOption = None
