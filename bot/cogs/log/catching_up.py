"""Gathering what somebody has missed. Nothing is skipped: what does not fit waits for More."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.cogs.characters import party_member
from bot.cogs.log import queries
from bot.cogs.log.queries import WHOLE_GAME, Bookmark
from bot.engine import find_scene, tries
from bot.engine.cards.card import custom_id
from bot.engine.context import GameContext
from bot.engine.features import Awaiting, features_of
from bot.engine.scenes import PublicScene, SecretScene
from bot.engine.views import EntryView, Secret
from bot.store import games
from bot.store.entries import Entry
from rules.errors import Refusal

_ENTRIES_AT_FIRST_LOOK = 200  # how far back to start for somebody who has no bookmark
_MAX_SEARCHED = 5_000
_MAX_READ = 100
_MAX_LINES = 30  # how many lines of scenes' names and entries fill a card
_MAX_OF_A_SCENE = 8
_MAX_TO_TRY = 4  # how many scenes of each kind are listed as having tries left


class SceneNews(NamedTuple):
    scene: PublicScene[Any]
    secrets: SecretScene[Any] | None
    latest: list[EntryView | Secret]
    earlier: int  # how many of the scene's new entries came before those in `latest`


class TriesLeft(NamedTuple):
    """A scene, and the labels of the buttons on it that the caller may still try."""

    scene: PublicScene[Any]
    buttons: list[str]


@dataclass(frozen=True, slots=True)
class CatchUp:
    """A report of what happened after entry `since` and up to `until`, and of what waits for the caller."""

    game: int
    since: int
    until: int
    previous: int  # the `since` of the last report that had news, so that it can be shown again
    has_more: bool
    scenes: list[SceneNews]
    others: list[EntryView | Secret]
    awaiting: list[Awaiting]
    to_try: list[TriesLeft]

    @property
    def has_news(self) -> bool:
        return bool(self.scenes or self.others)


def gather(context: GameContext, game: int | None = None, since: int | None = None) -> CatchUp:
    """Gather what the caller has missed since their bookmark, or since the entry that a button gives."""
    if game is not None:
        context.require_game(game)
    mark = _bookmark(context)
    mark = mark if since is None else mark._replace(number=since)
    last = min(context.last_number, mark.number + _MAX_SEARCHED)
    found = queries.news(context.tx, mark, last, _MAX_READ)
    by_scene, others, fitted = _what_fits(found, context.registry.routine_kinds)
    until = found[fitted - 1].number if fitted < len(found) or fitted == _MAX_READ else last
    loader, scenes = context.loader(), []
    for number, own in by_scene.items():
        scene = find_scene.load_any(context, context.game.id, number)
        latest = [loader.for_reader(each, context.reader) for each in own[-_MAX_OF_A_SCENE:]]
        scenes.append(
            SceneNews(
                scene.public,
                scene.secrets if scene.caller_is_referee else None,
                latest,
                len(own) - len(latest),
            )
        )
    return CatchUp(
        context.game.id,
        mark.number,
        until,
        mark.previous,
        until < context.last_number,
        scenes,
        [loader.for_reader(each, context.reader) for each in others],
        [
            each
            for feature in features_of(context.registry)
            if feature.awaiting
            for each in feature.awaiting(context)
        ],
        [] if context.is_referee else list(_tries_left(context)),
    )


def mark_read(context: GameContext, report: CatchUp) -> None:
    context.require_game(report.game)
    if report.until > (mark := _bookmark(context)).number:
        queries.save(
            context.tx,
            mark._replace(number=report.until, previous=report.since if report.has_news else mark.previous),
        )


def ask_for_dms(context: GameContext, wanted: bool) -> None:
    if wanted:
        context.require_referee_if_started("get secret news by DM")
    games.set_wants_dms(context.tx, context.ensure_game(), context.caller.user, wanted)


def _bookmark(context: GameContext) -> Bookmark:
    whose = context.game.id, context.caller.user, WHOLE_GAME if context.is_referee else context.caller.channel
    start = max(context.last_number - _ENTRIES_AT_FIRST_LOOK, 0)
    return queries.bookmark(context.tx, *whose) or Bookmark(*whose, start, start)


def _what_fits(found: list[Entry], skipped: set[str]) -> tuple[dict[int, list[Entry]], list[Entry], int]:
    """Take as many entries as fit on a card.

    Return those in scenes, by scene; those outside any; and how many of `found` were used up.
    """
    by_scene: dict[int, list[Entry]] = {}
    others: list[Entry] = []
    lines = 0
    for place, entry in enumerate(found):
        if entry.kind in skipped:
            continue
        known = by_scene.get(entry.scene or 0, [])
        # A scene's first entry takes a second line, for its name. Those past its limit share one line.
        lines += 2 if entry.scene and not known else int(len(known) <= _MAX_OF_A_SCENE)
        if lines > _MAX_LINES:
            return by_scene, others, place
        (by_scene.setdefault(entry.scene, []) if entry.scene else others).append(entry)
    return by_scene, others, len(found)


def _tries_left(context: GameContext) -> Iterator[TriesLeft]:
    try:
        actor = party_member(context)
    except Refusal:
        return
    for kind in context.registry.scenes.values():
        found = []
        for scene in find_scene.SceneFinder(context, kind.state, "").active_here():
            actions = {
                custom_id(name, scene.row.game, scene.row.number): each for name, each in kind.tries.items()
            }
            buttons = (each for each in kind.buttons(scene.public) if each.id in actions)
            left = [
                each.label for each in buttons if not tries.spent_by(scene, actions[each.id], actor.player)
            ]
            found += [TriesLeft(scene.public, left)] if left and not scene.caller_is_referee else []
        yield from found[:_MAX_TO_TRY]
