"""What a card is made of. bot.discord_io turns it into an embed and components."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.tables import Tone

RED = 0xD83C3E
ORANGE = 0xE8912D
GREY = 0x8A94A0
GREEN = 0x3BA55C
BLUE = 0x3E9BDC
GOLD = 0xC9A44C
PURPLE = 0x8467D7

SECRET = "Secret"  # begins the author line of a secret roll's private card


class Look(NamedTuple):
    emoji: str
    colour: int


TONES: dict[Tone, Look] = {
    "attack": Look("⚔️", RED),
    "bad": Look("😠", ORANGE),
    "neutral": Look("😐", GREY),
    "good": Look("🙂", GREEN),
    "best": Look("🤝", BLUE),
}


class Button(NamedTuple):
    label: str
    id: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    essential: bool = True  # if False, a late card may drop it in order to share a message


class Menu(NamedTuple):
    prompt: str
    id: str
    choices: list[tuple[str, str]]  # each choice's label and value


class EntryId(NamedTuple):
    game: int
    number: int


class File(NamedTuple):
    name: str
    data: bytes


@dataclass(slots=True)
class Card:
    """One embed with its buttons.

    `author` and `footer` are plain text. The rest is Markdown, so people's words in it must be escaped.
    """

    title: str
    colour: int
    working: str = ""  # the dice and the arithmetic
    text: str = ""
    gist: str = ""  # the result, for a list of entries, if the title and the working leave it out
    brief: str = ""  # one short line, for a card that lists several characters' rolls
    quote: str = ""  # in italics, above the working
    author: str = ""
    fields: list[tuple[str, str]] = field(default_factory=list)
    footer: str = ""
    rows: list[list[Button] | Menu] = field(default_factory=list)
    while_sealed: Sequence[Button] = ()  # extra buttons for the private card of a sealed entry
    file: File | None = None  # a PNG is shown in the card
    ping: tuple[int, ...] = ()
    # Its entry's number, total and seal. A stand-in shows these if Discord refuses the card.
    entry: tuple[int, int | None, str | None] | None = None
    live: EntryId | None = None  # if set, the card is edited whenever this entry is redrawn
    secret: bool = False  # if True, delivery refuses to show it to the channel
    elsewhere: int | None = None  # the channel to post it in, if not the one that the caller is in

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.rows if isinstance(row, list) for button in row]


def in_rows(buttons: list[Button]) -> list[list[Button]]:
    return [buttons[start : start + 5] for start in range(0, len(buttons), 5)]


def custom_id(name: str, *values: object) -> str:
    """Build the id of a button, a menu or a form from its handler's name and arguments."""
    return ":".join([name, *["" if value is None else str(value) for value in values]])
