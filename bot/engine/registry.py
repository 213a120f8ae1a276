"""What a feature declares about itself, and the registry that holds every feature."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from bot.engine.cards.card import Button
from bot.engine.events import Event, EventKind
from bot.engine.scenes import SceneKind
from bot.store.catalog import Catalog, FeatureTables, names_people
from bot.store.sql import Tx
from rules.tables import Table

if TYPE_CHECKING:
    from bot.engine.context import GameContext

PLAYING, REFEREEING, DELVING = "Playing", "Refereeing", "Delves"


class Help(NamedTuple):
    """One paragraph of `/help`. The page is `PLAYING`, `REFEREEING` or a new one."""

    page: str
    title: str
    text: str


class Awaiting(NamedTuple):
    """Something that waits for the person who ran `/catchup`."""

    line: str
    button: Button


class Belonging(NamedTuple):
    """Something that a game has, and that `/game delete` would take."""

    number: int
    noun: str  # for one of them
    copy: str  # how to keep a copy


class PrivateTables(NamedTuple):
    """Tables that a feature keeps for the referees, which `/table` rolls like any other."""

    names: Callable[[GameContext], Mapping[str, str]]  # by id
    fetch: Callable[[GameContext, str], Table]
    uploader: Callable[[GameContext, str], int | None]


@dataclass(frozen=True, kw_only=True)
class Feature:
    """Each feature's package has a `feature.py` with one of these, called `FEATURE`."""

    cogs: tuple[type, ...]  # its buttons and autocomplete come with them
    help: tuple[Help, ...] = ()
    events: tuple[EventKind[Any, Any], ...] = ()
    scenes: tuple[SceneKind[Any, Any], ...] = ()
    tables: FeatureTables | None = None  # their columns say how they are erased and deleted
    export_person: Callable[[Tx, int], Iterable[dict[str, object]]] | None = None  # from those tables
    awaiting: Callable[[GameContext], Iterable[Awaiting]] | None = None
    belongings: Callable[[GameContext], Iterable[Belonging]] | None = None
    private_tables: PrivateTables | None = None
    prepare_worker: Callable[[], None] | None = None  # loads what its jobs need in a worker

    def __post_init__(self) -> None:
        if self.tables is not None and names_people(self.tables) and self.export_person is None:
            raise ValueError("A feature whose tables name people needs an `export_person`.")


class Registry:
    def __init__(self, packages: tuple[str, ...]) -> None:
        self._packages = packages
        self.features: list[Feature] = [import_module(f"{name}.feature").FEATURE for name in packages]
        self.catalog = Catalog(each.tables for each in self.features if each.tables is not None)
        self.events = {kind.event: kind for each in self.features for kind in each.events}
        self.events_by_tag: dict[str, list[type[Event]]] = defaultdict(list)
        for event in self.events:
            self.events_by_tag[event.tag].append(event)
        for tag, events in self.events_by_tag.items():
            if len(events) > 1 and not all(
                "what" in {field.name for field in fields(event)} for event in events
            ):
                raise ValueError(f"Two events have the tag {tag}.")
        self.scenes: dict[str, SceneKind[Any, Any]] = {}
        for scene in (scene for each in self.features for scene in each.scenes):
            if self.scenes.setdefault(scene.state.kind, scene) is not scene:
                raise ValueError(f"Two kinds of scene are called {scene.state.kind}.")

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker process loads the same features for itself."""
        return load_registry, (self._packages,)

    @property
    def entry_kinds(self) -> tuple[str, ...]:
        return tuple(sorted({event.kind for event in self.events}))

    @property
    def routine_kinds(self) -> set[str]:
        return {event.kind for event in self.events if event.is_routine}

    def hides_kind(self, entry_kind: str) -> bool:
        """Whether it is a secret that a sealed entry is of this kind."""
        summaries = (each.summary for each in self.events.values() if each.event.kind == entry_kind)
        return any(summary and summary.hides_kind for summary in summaries)


@cache
def load_registry(packages: tuple[str, ...]) -> Registry:
    return Registry(packages)
