"""What a card is made of. The desk turns it into Discord's embed and components."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.play.option import Option, options_of
from rules.tables import Tone

RED, ORANGE, GREY, GREEN, BLUE, GOLD, PURPLE = (
    0xD83C3E,
    0xE8912D,
    0x8A94A0,
    0x3BA55C,
    0x3E9BDC,
    0xC9A44C,
    0x8467D7,
)
TONES: dict[Tone, tuple[str, int]] = {
    "attack": ("⚔️", RED),
    "bad": ("😠", ORANGE),
    "neutral": ("😐", GREY),
    "good": ("🙂", GREEN),
    "best": ("🤝", BLUE),
}


class Button(NamedTuple):
    label: str
    id: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


class Menu(NamedTuple):
    prompt: str
    id: str
    choices: list[tuple[str, str]]  # a label and a value


class File(NamedTuple):
    name: str
    data: bytes


@dataclass(slots=True)
class Card:
    """`author` and `footer` are plain text. The rest is Markdown, with people's words escaped."""

    title: str
    colour: int
    working: str = ""
    text: str = ""
    quote: str = ""  # in italics, above the working
    author: str = ""
    fields: list[tuple[str, str]] = field(default_factory=list)
    footer: str = ""
    rows: list[list[Button] | Menu] = field(default_factory=list)
    file: File | None = None  # a PNG is shown in the card
    ping: tuple[int, ...] = ()
    secret: bool = False  # the desk refuses to show it to the channel


@dataclass(frozen=True, slots=True)
class Form:
    id: str
    title: str
    asks: dict[str, Option]
    required: tuple[str, ...]
    keep: bool = False  # offer to keep the numbers on the sheet


def press(action: str, *values: object) -> str:
    """The id of a button or a form: the name of its handler and that handler's arguments."""
    return ":".join([action, *("" if value is None else str(value) for value in values)])


def form(
    id_: str, title: str, kind: type, *names: str, optional: tuple[str, ...] = (), keep: bool = False
) -> Form:
    asks = {name: options_of(kind)[name] for name in names}
    return Form(id_, title, asks, tuple(name for name in names if name not in optional), keep)
