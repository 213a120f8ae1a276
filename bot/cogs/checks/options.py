from dataclasses import dataclass
from typing import Annotated, get_args

from bot.cogs.characters import CharacterOption
from bot.engine.options import Choice, Flag, Options, ability_score, roll_modifier, save_target
from rules.book import Ability
from rules.house import Column


@dataclass(kw_only=True)
class CheckOptions(Options):
    ability: Annotated[Ability | None, Choice("Which ability, taken from your sheet", get_args(Ability))] = (
        None
    )
    score: Annotated[int | None, ability_score("The ability score, if it is not on your sheet", "Score")] = (
        None
    )
    modifier: Annotated[int | None, roll_modifier("Positive helps")] = None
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
    magical: Annotated[bool | None, Flag("Whether Wisdom is added; by default, against wands and spells")] = (
        None
    )
    character: CharacterOption = None
