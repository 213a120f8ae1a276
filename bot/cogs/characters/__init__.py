"""`/character`: saved sheets, and the numbers that other features take from them."""

from bot.cogs.characters.actions import keep_answers
from bot.cogs.characters.actors import Actor, find_actor, own_characters
from bot.cogs.characters.events import ActorText
from bot.cogs.characters.options import KEEP_BOX, OWN_NAMES, CharacterOption, ChosenCharacter, KeepBox
from bot.cogs.characters.queries import character_column
from bot.cogs.characters.sheet import TRAINING, Sheet

__all__ = [
    "KEEP_BOX",
    "OWN_NAMES",
    "TRAINING",
    "Actor",
    "ActorText",
    "CharacterOption",
    "ChosenCharacter",
    "KeepBox",
    "Sheet",
    "character_column",
    "find_actor",
    "keep_answers",
    "own_characters",
]
