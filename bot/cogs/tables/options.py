from dataclasses import dataclass
from typing import Annotated

from bot.cogs.tables.suggestions import TABLES
from bot.engine.options import Options, SecretFlag, Text, ability_score, roll_modifier


@dataclass(kw_only=True)
class ShowTableOptions(Options):
    name: Annotated[str, Text("Which table", 100, TABLES)]
    modifier: Annotated[int | None, roll_modifier("Added to the roll; positive favours the party")] = None
    charisma: Annotated[
        int | None, ability_score("Charisma, for tables that use it, such as hiring", "Charisma")
    ] = None


@dataclass(kw_only=True)
class RollTableOptions(ShowTableOptions):
    secret: SecretFlag = None
