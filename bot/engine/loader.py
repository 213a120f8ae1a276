"""Stored entries and scenes, turned back into typed values."""

from collections import defaultdict
from functools import lru_cache, partial
from typing import Any

import orjson

from bot.engine.cards.card import Card
from bot.engine.cards.entries import public_card, scene_card
from bot.engine.events import EDIT, Event
from bot.engine.registry import Registry
from bot.engine.rulebooks import book_of
from bot.engine.scenes import PublicScene, Scene, SceneText
from bot.engine.secrecy import Reader
from bot.engine.stored import restore
from bot.engine.views import EntryView, Secret
from bot.store import entries, scenes
from bot.store.entries import Entry
from bot.store.scenes import SceneRow
from bot.store.sql import Tx


def load_scene(tx: Tx, registry: Registry, row: SceneRow) -> Scene[Any]:
    kind = registry.scenes[row.kind]
    state = restore([kind.state], orjson.loads(row.state), row.user_text)
    return Scene(row, kind, state, book_of(tx, row.game, row.rulebook, row.defaults))


class EntryLoader:
    """It caches the scenes that it meets, so make a new one after changing a scene."""

    def __init__(self, tx: Tx, registry: Registry) -> None:
        self.tx = tx
        self.registry = registry
        self._scene = lru_cache(maxsize=1_000)(partial(_public_scene, tx, registry))

    def event(self, entry: Entry) -> Event:
        """The whole event, even if it is sealed. Check who is reading first."""
        tag, fields, _ = orjson.loads(entry.event)
        event: Event = restore(self.registry.events_by_tag[tag], fields, entry.user_text)
        return event

    def public(self, entry: Entry) -> EntryView:
        view = self._whole(entry)
        if entry.sealed:
            assert view.kind.summary
            view.event = restore([view.kind.summary], orjson.loads(entry.event)[2], entry.user_text)
            view.salt = None
        return view

    def unsealed_by(self, entry: Entry, event: Event, *, still_sealed: bool = False) -> list[Entry]:
        """The earlier entries that an event opens, or the latest if there are many."""
        if number := event.unseals_entry:
            return list(filter(None, [entries.one(self.tx, entry.game, number)]))
        return entries.with_seals(
            self.tx, entry, event.unseals if entry.scene else (), still_sealed=still_sealed
        )

    def scene_text(self, scene: SceneRow) -> SceneText:
        """It needs none of the scene's rules, which a game that is being deleted may have lost."""
        state = restore([self.registry.scenes[scene.kind].state], orjson.loads(scene.state), scene.user_text)
        text: SceneText = state.user_text
        return text

    def authors(self, scene: SceneRow) -> defaultdict[str, int | None]:
        """Who typed each field of a scene's text: whoever edited it last, or else the scene's maker."""
        edits = entries.of_scene(self.tx, scene.game, scene.number, EDIT)
        edited = {field: each.user for each in edits for field in self.event(each).edited_fields}
        return defaultdict(lambda: scene.maker, edited)

    def live_card(self, entry: Entry) -> Card:
        """The card that is kept up to date for an entry. If the entry began a scene, that is the scene's."""
        view = self.public(entry)
        return scene_card(view.scene) if view.scene and entry.scene == entry.number else public_card(view)

    def for_reader(self, entry: Entry, reader: Reader) -> EntryView | Secret:
        return Secret(self._whole(entry)) if entry.sealed and reader.may_read(entry) else self.public(entry)

    def _whole(self, entry: Entry) -> EntryView:
        event = self.event(entry)
        scene = self._scene(entry.game, entry.scene) if entry.scene else None
        kind = self.registry.events[type(event)]
        return EntryView(entry.game, entry.number, kind, event, scene, entry.seal, entry.salt)


def _public_scene(tx: Tx, registry: Registry, game: int, number: int) -> PublicScene[Any] | None:
    row = scenes.one(tx, game, number)
    return load_scene(tx, registry, row).public if row else None
