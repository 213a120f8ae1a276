"""The options of `/faction`, and those that an encounter shares with it."""

import re
from dataclasses import dataclass, replace
from typing import Annotated

from bot.cogs.factions.history import known_factions
from bot.cogs.tables import REACTION_TABLES
from bot.engine.autocomplete import Autocomplete, Suggestion, Typing, matching, plain, typed_first
from bot.engine.context import GameContext
from bot.engine.options import AnswerOption, Number, Options, Text
from rules.parley import MAX_STANDING, OFFERS


def _known(context: GameContext, typing: Typing) -> list[Suggestion]:
    return matching(typing.text, plain(each.name for each in known_factions(context)))


def _known_or_new(context: GameContext, typing: Typing) -> list[Suggestion]:
    return typed_first(typing.text, _known(context, typing))


def _offers(context: GameContext, typing: Typing) -> list[Suggestion]:
    """Suggest the list typed so far, finished with each kind of offer that fits."""
    *done, last = re.split(r"\s*,\s*", typing.text)
    kinds = [each for each in OFFERS if each not in done and each.startswith(last.casefold())]
    return typed_first("" if kinds else typing.text, plain(", ".join([*done, each]) for each in kinds))


FACTION = Text(
    "Private. The faction that they belong to",
    80,
    Autocomplete(_known_or_new),
    label="Faction",
    makes_private=True,
)
WANTS = Text(
    "Private. Offers that they want: coin, food, goods, help or news",
    100,
    Autocomplete(_offers),
    label="Wants",
    makes_private=True,
)
SCORNS = replace(WANTS, help="Private. Offers that they scorn", label="Scorns")


@dataclass(kw_only=True)
class SetFactionOptions(Options):
    name: Annotated[str, replace(FACTION, help="A new name makes a new faction")]
    standing: Annotated[
        int | None,
        Number("What they think of the party. It is added to their reactions", -MAX_STANDING, MAX_STANDING),
    ] = None
    table: Annotated[
        str | None, Text("A reaction table of their own; none clears it", 100, REACTION_TABLES)
    ] = None
    wants: Annotated[str | None, WANTS] = None
    scorns: Annotated[str | None, SCORNS] = None
    rival: Annotated[
        str | None, replace(FACTION, help="The faction that they are set against; none clears it")
    ] = None
    notes: Annotated[str | None, Text("For the referees alone; none clears them", 1000)] = None
    new: Annotated[str | None, AnswerOption("A name is no typo")] = None


@dataclass(kw_only=True)
class FactionOptions(Options):
    name: Annotated[str, Text("Which faction", 80, Autocomplete(_known))]
