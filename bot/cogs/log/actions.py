"""Reading the log: which entries somebody may have, a page of them, and a tally of their dice."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.context import GameContext
from bot.engine.loader import EntryLoader
from bot.engine.secrecy import Reader
from bot.engine.stored import dice_runs
from bot.engine.views import EntryView, Secret
from bot.store import entries
from bot.store.entries import EntryFilter
from rules import fairness
from rules.errors import Refusal, nearest, quoted

PAGE_SIZE = 10
_NOBODY = 0  # a user id that owns no secret


class Query(NamedTuple):
    """The range and the filters that somebody asked for."""

    first: int | None = None
    last: int | None = None
    user: int | None = None
    kind: str | None = None


@dataclass(frozen=True, slots=True)
class Selection:
    """The entries that a query gives one reader. It can be sent to a worker process."""

    reader: Reader
    which: EntryFilter


@dataclass(frozen=True, slots=True)
class Page:
    game: int
    entries: list[EntryView | Secret]
    has_older: bool
    has_newer: bool
    whole_game: bool


def select(context: GameContext, query: Query) -> Selection:
    """Check a query, and turn it into a selection: of the whole game for a referee, else of this channel."""
    end, kinds = context.last_number, context.registry.entry_kinds
    if query.kind and query.kind not in kinds:
        raise Refusal(f"There is no kind of entry called {quoted(query.kind)}. {nearest(query.kind, kinds)}")
    first, last = query.first or 1, min(query.last or end, end)
    if query.first and query.last and query.first > query.last:
        raise Refusal("`first` must not be after `last`.")
    if first > last:
        raise Refusal(f"The log ends at #{end}." if end else "Nothing has been rolled here yet.")
    channel = None if context.is_referee else context.caller.channel
    which = EntryFilter(context.game.id, first, last, channel, query.user, query.kind)
    if query.kind and context.registry.hides_kind(query.kind):  # listing a secret here would tell its kind
        which = which._replace(reader=context.caller.user, is_referee=context.is_referee)
    return Selection(context.reader, which)


def select_for_players(context: GameContext, game: int, query: Query) -> Selection:
    """Select what anyone in the players' channel may read.

    That is this channel, or the game's first if only referees use this one.
    """
    context.require_game(game)
    place = context.caller.place
    channel = place.channel if not context.is_referee or context.has_players(place) else context.game.home
    return Selection(Reader(_NOBODY, channel, is_referee=False), select(context, query).which)


def page(context: GameContext, query: Query, edge: int = 0) -> Page:
    """Load a page of entries: those after entry `edge` if it is positive, or before `-edge` if negative.

    With no `edge`, load the newest, or the oldest if the query gives `first` and no `last`.
    """
    which = select(context, query).which
    if edge > 0:
        which, newest = which._replace(first=max(edge + 1, which.first)), False
    elif edge < 0:
        which, newest = which._replace(last=min(-edge - 1, which.last)), True
    else:
        newest = query.first is None or query.last is not None
    found = entries.page(context.tx, which, PAGE_SIZE + 1, newest=newest)
    more, found = len(found) > PAGE_SIZE, found[-PAGE_SIZE:] if newest else found[:PAGE_SIZE]
    loader = context.loader()
    views = [loader.for_reader(entry, context.reader) for entry in found]
    has_older, has_newer = (more, edge < 0) if newest else (edge > 0, more)
    return Page(context.game.id, views, has_older, has_newer, context.is_referee)


def turn_page(context: GameContext, game: int, query: Query, edge: int) -> Page:
    context.require_game(game)
    return page(context, query, edge)


def open_entry(context: GameContext, game: int, number: int) -> EntryView | Secret:
    return context.loader().for_reader(context.entry(game, number), context.reader)


def tally(selection: Selection, loader: EntryLoader) -> fairness.Fairness:
    """Count the faces rolled in a selection, and judge whether the dice look fair.

    Secret rolls are left out even once revealed, since people choose which to reveal.
    """
    runs = (run for dice in entries.public_dice(loader.tx, selection.which) for run in dice_runs(dice))
    return fairness.judge(runs)
