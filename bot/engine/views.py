"""Log entries as cards get them. An `EntryView` may be shown to the channel, and a `Secret` may not."""

from dataclasses import dataclass
from functools import singledispatch
from typing import Any

from bot.engine.cards.card import Button, Card
from bot.engine.events import Event, PublicSummary
from bot.engine.scenes import PublicScene


@dataclass(slots=True)
class EntryView:
    """A log entry, with all that it takes to draw its card."""

    game: int
    number: int
    event: Event | PublicSummary  # the summary, if the entry is sealed and this is its public side
    scene: PublicScene[Any] | None = None
    seal: str | None = None
    salt: str | None = None  # None if `event` is a summary
    ping: tuple[int, ...] = ()  # the people whom its public card pings
    unsealed: tuple[EntryView, ...] = ()  # earlier entries that this one opened
    followers: tuple[EntryView, ...] = ()  # the other characters' rolls that its card lists
    extra_buttons: tuple[Button, ...] = ()  # shown on its first public card only
    note: str = ""  # shown in the footer of its first public card only
    elsewhere: int | None = None  # the channel to post it in, if not the one that the caller is in

    def draw(self) -> Card:
        """Draw the feature's own part of the card."""
        return _draw(self.event, self)


@dataclass(frozen=True, slots=True)
class Secret:
    """A sealed entry, opened for somebody who may read it."""

    opened: EntryView


@dataclass(slots=True)
class Recorded:
    """An entry that an action has just logged."""

    entry: EntryView
    secret: Secret | None = None  # the whole entry, if it is sealed and the caller may read it
    subject: int | None = None  # the person whom it concerns
    character: int | None = None  # the id of the character that it was rolled for


def opened(view: EntryView | Secret) -> EntryView:
    """Unwrap a secret, for a card that is private anyway."""
    return view.opened if isinstance(view, Secret) else view


@singledispatch
def _draw(event: object, entry: EntryView) -> Card:
    raise TypeError(f"{type(event).__name__} has no card.")


# Marks a function that draws a card. The type of its first argument says for which event or summary.
event_card = _draw.register


def has_card(kind: type[Event | PublicSummary]) -> bool:
    return _draw.dispatch(kind) is not _draw.dispatch(object)
