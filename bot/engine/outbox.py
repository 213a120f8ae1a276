"""What an action has to send. It all goes in `GameContext.outbox`, and is sent once the action is on disk."""

from dataclasses import dataclass

from bot.engine.cards.card import Card, EntryId
from bot.engine.views import EntryView, Secret
from bot.store.live_cards import Posted


@dataclass(slots=True)
class Post:
    """An entry for the channel to see."""

    interaction: int  # the id of the interaction that made the entry
    entry: EntryView
    secret: Secret | None = None  # the whole entry, if it is sealed and the caller may read it


@dataclass(frozen=True, slots=True)
class ForCaller:
    """A secret to show privately to whoever ran the action."""

    secret: Secret


@dataclass(frozen=True, slots=True)
class ForReferee:
    """News to send to a referee by DM."""

    user: int
    secret: Secret


@dataclass(frozen=True, slots=True)
class Redraw:
    """A live card that has changed, and the messages that show it."""

    entry: EntryId
    card: Card
    version: int  # the number of the log's newest entry, so that an older card never replaces a newer
    messages: list[Posted]


type Outgoing = Post | ForCaller | ForReferee | Redraw
