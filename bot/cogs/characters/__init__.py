"""`/character`: saved sheets, and the numbers that other features take from them."""

from bot.cogs.characters.actions import keep_answers
from bot.cogs.characters.actors import Actor, find_actor
from bot.cogs.characters.events import ActorText
from bot.cogs.characters.options import KEEP_BOX, CharacterOption, ChosenCharacter, KeepBox
from bot.cogs.characters.sheet import TRAINING, Sheet

__all__ = [
    "KEEP_BOX",
    "TRAINING",
    "Actor",
    "ActorText",
    "CharacterOption",
    "ChosenCharacter",
    "KeepBox",
    "Sheet",
    "find_actor",
    "keep_answers",
]
