from dataclasses import dataclass, replace
from typing import Annotated, get_args

from bot.cogs.clock import EVERY, ROAM
from bot.cogs.keys import KEY
from bot.cogs.tables import TABLES
from bot.engine.options import Choice, Flag, Number, Options, Text, WhereOption
from rules.systems import LightKind


@dataclass(kw_only=True)
class StartDelveOptions(Options):
    key: Annotated[str | None, replace(KEY, help="Private. The key to play, if any")] = None
    roam: Annotated[bool | None, ROAM] = None
    table: Annotated[
        str | None,
        Text("Private. The wandering table; by default the key's", 100, TABLES, makes_private=True),
    ] = None
    every: Annotated[int | None, EVERY] = None
    where: WhereOption = None


@dataclass(kw_only=True)
class TurnOptions(Options):
    turns: Annotated[int | None, Number("How many pass; by default 1", 1, 24)] = None
    rest: Annotated[bool | None, Flag("The party spends them resting")] = None


@dataclass(kw_only=True)
class LightOptions(Options):
    kind: Annotated[
        LightKind | None, Choice("By default the same as the last, or a torch", get_args(LightKind))
    ] = None
