from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, get_args

from bot.cogs.characters import CHARACTER, CharacterOption, playable
from bot.cogs.encounters.scene import Encounter
from bot.cogs.factions import FACTION, SCORNS, WANTS
from bot.cogs.tables import REACTION_TABLES, usual_reaction_table
from bot.engine.autocomplete import (
    MAX_SUGGESTIONS,
    Autocomplete,
    Suggestion,
    Typing,
    matching,
    plain,
    typed_first,
)
from bot.engine.context import GameContext
from bot.engine.find_scene import scene_names
from bot.engine.options import (
    AnswerOption,
    Choice,
    Flag,
    Number,
    Options,
    Seal,
    Text,
    ability_score,
    roll_modifier,
)
from rules.book import Place
from rules.influence import Aim
from rules.parley import OFFERS, Offer
from rules.spoilers import spoilers_in
from rules.stat_lines import MAX_STAT_LINE_LENGTH


def _moods(context: GameContext, typing: Typing) -> list[Suggestion]:
    """Suggest the moods of the reaction table that has been typed, or else of the game's usual one."""
    table = context.book.reactions.get(str(typing.other_options.get("table"))) or usual_reaction_table(
        context
    )
    found = matching(typing.text, plain(band.name.lower() for band in table.bands[:MAX_SUGGESTIONS]))
    return found or typed_first(typing.text, [])


def _retainers(context: GameContext, typing: Typing) -> list[Suggestion]:
    known = playable(context, as_referee=context.is_referee)
    return matching(typing.text, plain(each.name for each in known if each.is_retainer))


STATS = Text(
    "Private. Its stat line, pasted whole from the book",
    MAX_STAT_LINE_LENGTH,
    label="Stat line",
    makes_private=True,
)
BEST = Text(
    "Private. The best mood that influence can reach",
    60,
    Autocomplete(_moods),
    label="Best mood",
    makes_private=True,
)
MINDLESS = Flag("Private. No influence moves it", label="Mindless", makes_private=True)
NOTES = Text("Private. For the referee alone", 1000, label="Notes", makes_private=True)

EncounterOption = Annotated[
    str | None, Text("Which creature; by default the last one shown here", 100, scene_names(Encounter))
]


@dataclass(kw_only=True)
class ReactionOddsOptions(Options):
    table: Annotated[str | None, Text("The reaction table; by default the game's", 100, REACTION_TABLES)] = (
        None
    )
    charisma: Annotated[
        int | None, ability_score("The speaker's Charisma, for tables that use it", "Charisma")
    ] = None
    speaker: Annotated[
        str | None, replace(CHARACTER, help="The character who speaks, for their Charisma")
    ] = None
    modifier: Annotated[int | None, roll_modifier("Added to the roll; positive always favours the party")] = (
        None
    )
    mood: Annotated[
        int | None,
        Number(
            "Set the mood to this number on the table, with no roll",
            -(10**6),
            10**6,
            label="The mood's number",
        ),
    ] = None

    @property
    def adds_to_roll(self) -> bool:
        return not (self.modifier is None and self.charisma is None and self.speaker is None)


@dataclass(kw_only=True)
class _Creature(Options):
    creature: Annotated[str | None, Text("Who or what has been met", 80, label="What the players see")] = None
    stats: Annotated[str | None, STATS] = None
    called: Annotated[str | None, AnswerOption("Which of the names in the stat line is public")] = None

    @classmethod
    def any_private(cls, given: Mapping[str, object]) -> bool:
        """Count a spoiler in the name as private too, since anybody can read a public command's options."""
        return super().any_private(given) or bool(spoilers_in(str(given.get("creature"))))


@dataclass(kw_only=True)
class ReactionOptions(ReactionOddsOptions, _Creature):
    """The options of `/reaction`.

    A dataclass takes the fields of its last base first, so the creature's options lead.
    """

    hd: Annotated[
        str | None,
        Text(
            "Private. Hit Dice as printed (1-1, 4+1*, 1/2), which set its save against influence",
            30,
            makes_private=True,
        ),
    ] = None
    save: Annotated[
        int | None,
        Number(
            "Private. Its save against influence, in place of the one from Hit Dice",
            1,
            30,
            makes_private=True,
        ),
    ] = None
    save_bonus: Annotated[
        int | None,
        Number(
            "Private. Added to its saves against influence",
            -20,
            20,
            label="Bonus to saves",
            makes_private=True,
        ),
    ] = None
    morale: Annotated[
        int | None,
        Number(
            "Private. Its morale score, for the Referee panel",
            2,
            12,
            label="Morale score",
            makes_private=True,
        ),
    ] = None
    wisdom: Annotated[
        int | None,
        Number("Private. In Shadowdark: its Wisdom bonus, for saves and morale", -10, 10, makes_private=True),
    ] = None
    place: Annotated[Place | None, Choice("Also roll surprise and distance", get_args(Place))] = None
    secret: Annotated[bool | None, Seal("Players see the creature, but not its mood or its saves")] = None
    faction: Annotated[str | None, FACTION] = None
    wants: Annotated[str | None, WANTS] = None
    scorns: Annotated[str | None, SCORNS] = None
    best: Annotated[str | None, BEST] = None
    mindless: Annotated[bool | None, MINDLESS] = None
    notes: Annotated[str | None, NOTES] = None
    new: Annotated[str | None, AnswerOption("The faction's name is no typo")] = None

    @property
    def gives_save(self) -> bool:
        return any(
            each is not None for each in (self.stats, self.hd, self.save, self.save_bonus, self.wisdom)
        )


@dataclass(kw_only=True)
class InfluenceOddsOptions(Options):
    aim: Annotated[Aim, Choice("Win them over, or goad them", get_args(Aim))]
    charisma: Annotated[
        int | None, ability_score("Your Charisma, if it is not on your sheet", "Your Charisma")
    ] = None
    modifier: Annotated[int | None, roll_modifier("For the referee: added to the check; positive helps")] = (
        None
    )
    encounter: EncounterOption = None
    character: CharacterOption = None


@dataclass(kw_only=True)
class InfluenceOptions(InfluenceOddsOptions):
    says: Annotated[str | None, Text("What you say or do", 500, label="What you say or do")] = None
    offer: Annotated[
        Offer | None, Choice("What kind of thing you offer, to befriend them", OFFERS, label="What you offer")
    ] = None


@dataclass(kw_only=True)
class ShowEncounterOptions(Options):
    encounter: EncounterOption = None


@dataclass(kw_only=True)
class MoraleOptions(Options):
    score: Annotated[
        int | None,
        Number("A morale score, from 2 to 12. In Shadowdark, a Wisdom score", 2, 18, makes_private=True),
    ] = None
    encounter: EncounterOption = None
    retainer: Annotated[
        str | None, Text("A retainer, to check their loyalty", 60, Autocomplete(_retainers))
    ] = None
    modifier: Annotated[
        int | None, Number("For the referee: positive helps it to hold", -2, 2, makes_private=True)
    ] = None
    another: Annotated[str | None, AnswerOption("The score is not that of an encounter here")] = None
