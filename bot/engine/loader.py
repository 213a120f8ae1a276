"""Stored entries and scenes, turned back into typed values."""

from collections import defaultdict
from collections.abc import MutableMapping
from typing import Any

import orjson
from cachetools import LRUCache

from bot.engine.cards.card import Card
from bot.engine.cards.entries import public_card, scene_card
from bot.engine.events import EDIT, Event
from bot.engine.registry import Registry
from bot.engine.rulebooks import book_of
from bot.engine.scenes import Scene, SceneText
from bot.engine.secrecy import Reader
from bot.engine.stored import restore
from bot.engine.views import EntryView, Secret
from bot.store import entries, scenes
from bot.store.entries import Entry
from bot.store.scenes import SceneRow
from bot.store.sql import Tx

type ScenesInMemory = MutableMapping[tuple[int, int], Scene[Any]]  # by game and number
_SCENES_REMEMBERED = 1_000


class EntryLoader:
    """A reader of stored entries that loads each of their scenes once.

    In an action, it shares that action's copies of the scenes.
    """

    def __init__(self, tx: Tx, registry: Registry, in_memory: ScenesInMemory | None = None) -> None:
        self.tx = tx
        self.registry = registry
        self._scenes: ScenesInMemory = LRUCache(_SCENES_REMEMBERED) if in_memory is None else in_memory

    def scene(self, game: int, number: int, row: SceneRow | None = None) -> Scene[Any] | None:
        """Return the scene in memory, loading it first if need be. Give its `row` to save a query."""
        scene = self._scenes.get((game, number))
        if scene is None and (row := row or scenes.one(self.tx, game, number)):
            book = book_of(self.tx, game, row.rulebook, row.defaults)
            scene = Scene(row, self.registry.scenes[row.kind], self._state(row), book)
            self._scenes[game, number] = scene
        return scene

    def event(self, entry: Entry) -> Event:
        """Load the whole event, even if it is sealed. Check who is reading first."""
        tag, fields, _ = orjson.loads(entry.event)
        return restore(self.registry.events[tag], fields, entry.user_text)

    def public(self, entry: Entry) -> EntryView:
        """Load an entry as the channel may see it. A sealed one has its summary in place of its event."""
        view = self._whole(entry)
        if entry.sealed:
            tag, _, fields = orjson.loads(entry.event)
            summary = self.registry.events[tag].sealed_as
            assert summary
            view.event, view.salt = restore(summary, fields, entry.user_text), None
        return view

    def unsealed_by(self, entry: Entry, event: Event, *, still_sealed: bool = False) -> list[Entry]:
        """Find the earlier entries that an event opens. If there are many, only the latest are returned."""
        if number := event.unseals_entry:
            return list(filter(None, [entries.one(self.tx, entry.game, number)]))
        return entries.with_seals(
            self.tx, entry, event.unseals if entry.scene else (), still_sealed=still_sealed
        )

    def scene_text(self, scene: SceneRow) -> SceneText:
        """Load a scene's text without its rules, which a game that is being deleted may have lost."""
        text: SceneText = self._state(scene).user_text
        return text

    def authors(self, scene: SceneRow) -> defaultdict[str, int | None]:
        """Find who typed each field of a scene's text: whoever edited it last, or else the scene's maker."""
        edits = entries.of_scene(self.tx, scene.game, scene.number, EDIT)
        edited = {field: each.user for each in edits for field in self.event(each).edited_fields}
        return defaultdict(lambda: scene.maker, edited)

    def live_card(self, entry: Entry) -> Card:
        """Draw an entry's live card. For the entry that began a scene, that is the scene's card."""
        view = self.public(entry)
        return scene_card(view.scene) if view.scene and entry.scene == entry.number else public_card(view)

    def for_reader(self, entry: Entry, reader: Reader) -> EntryView | Secret:
        """Load an entry as the channel sees it, or as a `Secret` if it is sealed and they may read it."""
        return Secret(self._whole(entry)) if entry.sealed and reader.may_read(entry) else self.public(entry)

    def _whole(self, entry: Entry) -> EntryView:
        scene = self.scene(entry.game, entry.scene) if entry.scene else None
        public = scene.public if scene else None
        return EntryView(entry.game, entry.number, self.event(entry), public, entry.seal, entry.salt)

    def _state(self, row: SceneRow) -> Any:
        return restore(self.registry.scenes[row.kind].state, orjson.loads(row.state), row.user_text)
