"""Log entries as cards get them. An `EntryView` may be shown to the channel, and a `Secret` may not."""

from dataclasses import dataclass
from typing import Any

from bot.engine.cards.card import Button, Card, EntryId
from bot.engine.events import Event, EventKind, PublicSummary
from bot.engine.scenes import PublicScene
from bot.store.live_cards import Posted


@dataclass(slots=True)
class EntryView:
    game: int
    number: int
    kind: EventKind[Any, Any]
    event: Event | PublicSummary  # the summary while the entry is sealed
    scene: PublicScene[Any] | None = None
    seal: str | None = None
    salt: str | None = None  # only with the whole event
    ping: tuple[int, ...] = ()
    unsealed: tuple[EntryView, ...] = ()  # earlier entries that this one opened
    followers: tuple[EntryView, ...] = ()  # the other characters' rolls that its card lists
    extra_buttons: tuple[Button, ...] = ()  # for its first public card only
    note: str = ""  # likewise; it goes in the footer
    elsewhere: int | None = None  # the channel to post it in, if not the one that the caller is in

    def draw(self) -> Card:
        """The feature's own part of the card."""
        card = self.kind.card if isinstance(self.event, Event) else self.kind.summary_card
        assert card
        return card(self.event, self)


@dataclass(frozen=True, slots=True)
class Secret:
    """A sealed entry, opened for somebody who may read it."""

    opened: EntryView


@dataclass(frozen=True, slots=True)
class ActionResult:
    """What the channel is told of an action, and its secret if the person who did it may read that."""

    entry: EntryView
    secret: Secret | None = None


@dataclass(frozen=True, slots=True)
class Redraw:
    """A live card has changed, and these messages show it."""

    entry: EntryId
    card: Card
    version: int
    messages: list[Posted]


def opened(view: EntryView | Secret) -> EntryView:
    """For a card that is private anyway."""
    return view.opened if isinstance(view, Secret) else view
