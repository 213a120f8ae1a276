from dataclasses import dataclass
from typing import Annotated, get_args

from bot.cogs.characters import MAX_NAMES_LENGTH, CharacterOption, suggest_names
from bot.cogs.traps import on_save_option, save_bonus_option
from bot.engine.autocomplete import Autocomplete, Suggestion, Typing, matching, plain
from bot.engine.context import GameContext
from bot.engine.options import (
    Choice,
    Flag,
    Number,
    Options,
    Text,
    WhereOption,
    ability_score,
    roll_modifier,
    save_target,
)
from rules.house import Column, OnSave
from rules.saves import COLUMNS, MAGICAL_COLUMNS
from rules.systems import Ability

CHECK_TARGET = Number("A DC, or any number to use in place of the game's own", 1, 1_000)
PARTS = ("all", "front", "back")


def _who(context: GameContext, typing: Typing) -> list[Suggestion]:
    parts = [each for each in matching(typing.text, plain(PARTS)) if typing.text in ("", each.value)]
    return [*parts, *suggest_names(context, typing)]


@dataclass(kw_only=True)
class CheckOptions(Options):
    ability: Annotated[Ability | None, Choice("Which ability, taken from your sheet", get_args(Ability))] = (
        None
    )
    score: Annotated[int | None, ability_score("The ability score, if it is not on your sheet", "Score")] = (
        None
    )
    modifier: Annotated[int | None, roll_modifier("Positive helps")] = None
    target: Annotated[int | None, CHECK_TARGET] = None
    character: CharacterOption = None


@dataclass(kw_only=True)
class SaveOptions(Options):
    against: Annotated[
        Column | None, Choice("Which saving throw, by your class and level", get_args(Column))
    ] = None
    target: Annotated[int | None, save_target("The number to reach on d20, if it is not on your sheet")] = (
        None
    )
    modifier: Annotated[int | None, roll_modifier("Added to the roll; positive helps")] = None
    magical: Annotated[
        bool | None, Flag("Whether it is magic, for Wisdom; by default, wands and spells are")
    ] = None
    character: CharacterOption = None

    @property
    def is_magical(self) -> bool:
        return self.against in MAGICAL_COLUMNS if self.magical is None else self.magical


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
