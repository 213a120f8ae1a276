from dataclasses import dataclass
from typing import Annotated, get_args

from bot.cogs.characters import CharacterOption
from bot.cogs.encounters.scene import Encounter
from bot.cogs.tables import REACTION_TABLES
from bot.engine.find_scene import scene_names
from bot.engine.options import Choice, Flag, Number, Options, Text, ability_score, roll_modifier, save_target
from rules.book import Place
from rules.influence import Aim

_EncounterOption = Annotated[
    str | None, Text("Which creature; by default the latest here", 80, scene_names(Encounter))
]


@dataclass(kw_only=True)
class ReactionOptions(Options):
    creature: Annotated[str | None, Text("Who or what has been met", 80)] = None
    table: Annotated[str | None, Text("The reaction table; by default the game's", 100, REACTION_TABLES)] = (
        None
    )
    charisma: Annotated[
        int | None, ability_score("The speaker's Charisma, for tables that use it", "Charisma")
    ] = None
    modifier: Annotated[int | None, roll_modifier("Added to the roll; positive always favours the party")] = (
        None
    )
    hd: Annotated[
        str | None, Text("Hit Dice as printed (1-1, 4+1*, 1/2), which set its save against influence", 30)
    ] = None
    save: Annotated[
        int | None, save_target("Its save against influence on d20, in place of the one from Hit Dice")
    ] = None
    save_bonus: Annotated[
        int | None, Number("Added to its saves against influence", -20, 20, label="Bonus to its saves")
    ] = None
    morale: Annotated[
        int | None, Number("Its morale score, for the Referee panel", 2, 12, label="Morale score")
    ] = None
    mood: Annotated[
        int | None,
        Number(
            "Set the mood to this number on the table, with no roll",
            -(10**6),
            10**6,
            label="The mood's number",
        ),
    ] = None
    place: Annotated[Place | None, Choice("Also roll surprise and distance", get_args(Place))] = None
    secret: Annotated[
        bool | None, Flag("Players see the creature, but not its mood or its saves", makes_private=True)
    ] = None


@dataclass(kw_only=True)
class InfluenceOptions(Options):
    aim: Annotated[Aim, Choice("Win them over, or goad them", get_args(Aim))]
    charisma: Annotated[
        int | None, ability_score("Your Charisma, if it is not on your sheet", "Your Charisma")
    ] = None
    modifier: Annotated[int | None, roll_modifier("For the referee: added to the check; positive helps")] = (
        None
    )
    says: Annotated[str | None, Text("What you say or do", 500, label="What you say or do")] = None
    encounter: _EncounterOption = None
    character: CharacterOption = None


@dataclass(kw_only=True)
class ShowEncounterOptions(Options):
    encounter: _EncounterOption = None
