"""What the engine knows of every feature: its events, its kind of scene, its tables and its subscriptions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.engine.events import Event
from bot.engine.scenes import SceneKind
from bot.store.catalog import Catalog


@dataclass(frozen=True)
class Registry:
    packages: tuple[str, ...]
    events: Mapping[str, type[Event]]  # by tag
    scenes: Mapping[str, SceneKind[Any, Any]]  # by kind
    catalog: Catalog
    subscribers: Mapping[type, Sequence[Callable[..., Any]]]  # by the type of event

    @property
    def entry_kinds(self) -> tuple[str, ...]:
        return tuple(sorted({event.kind for event in self.events.values()}))

    @property
    def routine_kinds(self) -> set[str]:
        """The kinds of entry that `/catchup` leaves out."""
        return {event.kind for event in self.events.values() if event.is_routine}

    def hides_kind(self, entry_kind: str) -> bool:
        """Say whether sealed entries of this kind must keep their kind secret too."""
        summaries = (event.sealed_as for event in self.events.values() if event.kind == entry_kind)
        return any(summary and summary.hides_kind for summary in summaries)
