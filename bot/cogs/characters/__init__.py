"""`/character`: saved sheets, the party that they make, and the numbers that rolls take from them."""

from bot.cogs.characters.actions import add_retainer, keep_answers, require_free_name
from bot.cogs.characters.actors import Actor, actor_for, find_actor, own_sheets, party_member, playable
from bot.cogs.characters.events import ActorText
from bot.cogs.characters.fit import how_to_save, lacks
from bot.cogs.characters.name_lists import MAX_NAMES_LENGTH, read_ranks, suggest_names
from bot.cogs.characters.options import (
    CHARACTER,
    KEEP_BOX,
    OWN_NAMES,
    CharacterOption,
    ChosenCharacter,
    KeepBox,
    class_and_level_questions,
)
from bot.cogs.characters.party import (
    MAX_PARTY,
    in_ranks,
    is_party_closed,
    leave_party,
    may_act,
    party_of,
    require_in_party,
    require_room_in_party,
    required_party,
    retainers_of,
    set_marching_order,
    set_party_closed,
)
from bot.cogs.characters.queries import Character, character_column
from bot.cogs.characters.queries import characters as characters_table
from bot.cogs.characters.sheet import ANCESTRY, CLASS, LEVEL, TRAINING, Sheet

__all__ = [
    "ANCESTRY",
    "CHARACTER",
    "CLASS",
    "KEEP_BOX",
    "LEVEL",
    "MAX_NAMES_LENGTH",
    "MAX_PARTY",
    "OWN_NAMES",
    "TRAINING",
    "Actor",
    "ActorText",
    "Character",
    "CharacterOption",
    "ChosenCharacter",
    "KeepBox",
    "Sheet",
    "actor_for",
    "add_retainer",
    "character_column",
    "characters_table",
    "class_and_level_questions",
    "find_actor",
    "how_to_save",
    "in_ranks",
    "is_party_closed",
    "keep_answers",
    "lacks",
    "leave_party",
    "may_act",
    "own_sheets",
    "party_member",
    "party_of",
    "playable",
    "read_ranks",
    "require_free_name",
    "require_in_party",
    "require_room_in_party",
    "required_party",
    "retainers_of",
    "set_marching_order",
    "set_party_closed",
    "suggest_names",
]
