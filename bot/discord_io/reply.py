"""What a command or a button answers with. The entries that its action logged are added afterwards."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine.cards.card import Card
from bot.engine.forms import Form


class SharedCard(NamedTuple):
    """The new state of a public card that many may press at once."""

    card: Card
    version: int  # higher for a later state
    shows: tuple[int, ...] = ()  # the interactions whose results it has, so that they need no other card


@dataclass(slots=True)
class Reply:
    """The cards that answer an interaction.

    With a `private` card, a command's public cards are posted apart, which keeps its options private.
    """

    public: Card | None = None  # if there is none, the first entry's card takes its place
    private: Card | None = None
    update: Card | None = None  # replaces the private card whose button was pressed
    shared: SharedCard | None = None  # replaces the public card whose button was pressed
    form: Form | None = None
    shows_secret: bool = False  # if the first entry is sealed and the caller may read it, that is `private`
    private_replaces_update: bool = False  # any private card goes in the pressed card's place instead
    # These two are filled in from the outbox.
    extra_cards: list[Card] = field(default_factory=list)  # each is a message of its own, after the rest
    post_id: str = ""  # for a Post button, in case the bot may not send `public` by itself
