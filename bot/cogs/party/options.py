from dataclasses import dataclass, replace
from typing import Annotated

from bot.cogs.characters import ANCESTRY, CHARACTER, CLASS, LEVEL, MAX_NAMES_LENGTH, suggest_names
from bot.engine.autocomplete import Autocomplete
from bot.engine.options import Flag, Number, Options, Text, WhereOption

_OFFER = Text("What is offered, such as 1 gp a day and a half share", 300, label="What do you offer now?")
_MODIFIER = Number("For the referee: how good the offer is; positive helps", -100, 100, label="Your modifier")


@dataclass(kw_only=True)
class OrderOptions(Options):
    names: Annotated[
        str,
        Text(
            "From the front, two abreast. For other ranks, use semicolons: Brand; Mira, Tam, Wat",
            MAX_NAMES_LENGTH,
            Autocomplete(suggest_names),
        ),
    ]


@dataclass(kw_only=True)
class HireOptions(Options):
    name: Annotated[str, Text("Who is being hired", 60)]
    class_: Annotated[str | None, replace(CLASS, help="Their class; by default a normal human")] = None
    level: Annotated[int | None, replace(LEVEL, help="Their level; by default 1")] = None
    offer: Annotated[str | None, _OFFER] = None
    modifier: Annotated[int | None, _MODIFIER] = None
    character: Annotated[str | None, replace(CHARACTER, help="Who is hiring; by default, your character")] = (
        None
    )
    ancestry: Annotated[str | None, replace(ANCESTRY, help="Their ancestry")] = None
    agreed: Annotated[
        bool | None, Flag("For the referee: they have agreed already, so nothing is rolled")
    ] = None
    where: WhereOption = None


@dataclass(kw_only=True)
class BetterOffer(Options):
    offer: Annotated[str | None, _OFFER] = None
    modifier: Annotated[int | None, _MODIFIER] = None
