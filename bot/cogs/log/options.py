from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from bot.engine.autocomplete import Autocomplete, Suggestion, Typing, matching, plain
from bot.engine.context import GameContext
from bot.engine.options import Choice, Flag, Number, Options, Person, PersonOption, Text

Format = Literal["jsonl", "csv", "markdown"]
_MAX_NUMBER = 10**12


def _kinds(context: GameContext, typing: Typing) -> list[Suggestion]:
    return matching(typing.text, plain(context.registry.entry_kinds))


@dataclass(kw_only=True)
class RangeOptions(Options):
    first: Annotated[int | None, Number("From this entry number", 1, _MAX_NUMBER)] = None
    last: Annotated[int | None, Number("Up to this entry number", 1, _MAX_NUMBER)] = None


@dataclass(kw_only=True)
class StatsOptions(RangeOptions):
    player: Annotated[Person | None, PersonOption("Only this player's entries")] = None


@dataclass(kw_only=True)
class ShowLogOptions(StatsOptions):
    kind: Annotated[str | None, Text("Only entries of this kind", 20, Autocomplete(_kinds))] = None


@dataclass(kw_only=True)
class ExportOptions(RangeOptions):
    format: Annotated[
        Format | None,
        Choice(
            "jsonl (the default) can be verified, csv is for a spreadsheet, markdown is for reading",
            get_args(Format),
        ),
    ] = None


@dataclass(kw_only=True)
class CatchUpOptions(Options):
    dm: Annotated[
        bool | None, Flag("Referee: also send me secret news by DM as it happens, or stop that")
    ] = None
