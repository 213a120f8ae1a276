from dataclasses import dataclass
from typing import Annotated

from bot.cogs.characters import CharacterOption
from bot.cogs.tables.suggestions import OWN_TABLES, TABLES
from bot.engine.options import (
    Flag,
    Options,
    Seal,
    Text,
    WhereOption,
    ability_score,
    roll_modifier,
)


@dataclass(kw_only=True)
class ShowTableOptions(Options):
    name: Annotated[str, Text("Which table", 100, TABLES, takes_offers=True)]
    modifier: Annotated[int | None, roll_modifier("Added to the roll; positive favours the party")] = None
    charisma: Annotated[
        int | None, ability_score("Charisma, for tables such as hiring; by default your sheet's", "Charisma")
    ] = None
    character: CharacterOption = None


@dataclass(kw_only=True)
class ShareTableOptions(Options):
    name: Annotated[str, Text("One of this game's own tables", 100, OWN_TABLES)]
    public: Annotated[bool | None, Flag("False makes it the referees' alone again")] = None


@dataclass(kw_only=True)
class RollTableOptions(ShowTableOptions):
    secret: Annotated[
        bool | None,
        Seal("Seal the result. A table that is not shared is sealed unless this is False"),
    ] = None


@dataclass(kw_only=True)
class TellOptions(Options):
    where: WhereOption = None
