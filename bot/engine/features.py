"""What a feature declares about itself, and gathering the features into a `Registry`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, NamedTuple

from bot.engine.cards.card import Button
from bot.engine.context import GameContext
from bot.engine.events import Event
from bot.engine.loaded_scene import LoadedScene
from bot.engine.registry import Registry
from bot.engine.scenes import SceneKind
from bot.engine.views import has_card
from bot.store.catalog import Catalog, FeatureTables, names_people
from bot.store.sql import Tx
from rules.tables import Table

PLAYING, REFEREEING, DELVING = "Playing", "Refereeing", "Delves"


class Help(NamedTuple):
    """One paragraph of `/help`. Its page is `PLAYING`, `REFEREEING`, `DELVING` or a new one."""

    page: str
    title: str
    text: str


class Awaiting(NamedTuple):
    """Something that waits for the person who ran `/catchup`."""

    line: str
    button: Button


class Belonging(NamedTuple):
    """Something that a game has, and that `/game delete` would take."""

    number: int  # how many the game has
    noun: str  # what one of them is called
    copy: str  # advice on how to keep a copy


class PrivateTables(NamedTuple):
    """Tables that a feature keeps for the referees, which `/table` rolls like any other."""

    names: Callable[[GameContext], Mapping[str, str]]  # each table's name, by its id
    fetch: Callable[[GameContext, str], Table]
    uploader: Callable[[GameContext, str], int | None]


@dataclass(frozen=True, kw_only=True)
class Feature:
    """All that one feature adds to the bot. Its `feature.py` has one of these, called `FEATURE`.

    Events and their cards are not listed here. They are found in the feature's modules whose names end in
    `events` or `cards`.
    """

    cogs: tuple[type, ...]  # each brings its commands, its buttons and its `help_text`
    scene: SceneKind[Any, Any] | None = None
    reveal: Callable[[LoadedScene[Any]], None] | None = None  # what Reveal does on that scene's panel
    # Looks up what that scene's panel needs besides the scene's state.
    panel_details: Callable[[LoadedScene[Any]], object] | None = None
    # The function to call whenever an event of exactly that type is published.
    subscriptions: Mapping[type, Callable[[GameContext, Any], object]] = field(default_factory=dict)
    tables: FeatureTables | None = None  # their columns say how their rows are erased and deleted
    # Gives a person's rows in those tables, for `/privacy export`.
    export_person: Callable[[Tx, int], Iterable[dict[str, object]]] | None = None
    awaiting: Callable[[GameContext], Iterable[Awaiting]] | None = None
    belongings: Callable[[GameContext], Iterable[Belonging]] | None = None
    private_tables: PrivateTables | None = None
    prepare_worker: Callable[[], None] | None = None  # loads what the feature's jobs need in a worker

    def __post_init__(self) -> None:
        if self.tables is not None and names_people(self.tables) and self.export_person is None:
            raise ValueError("A feature whose tables name people needs an `export_person`.")


def features_of(registry: Registry) -> tuple[Feature, ...]:
    return _features(registry.packages)


def feature_of(scene: LoadedScene[Any]) -> Feature:
    return next(each for each in features_of(scene.context.registry) if each.scene is scene.kind)


@cache
def load_registry(packages: tuple[str, ...]) -> Registry:
    """Import the features and gather what they declare.

    An event with no card, a name that is used twice or a badly declared table raises `ValueError`, so that
    the bot does not start.
    """
    features, events = _features(packages), [event for each in packages for event in _events_of(each)]
    for event in events:
        if not (has_card(event) and has_card(event.sealed_as or event)):
            raise ValueError(f"The event {event.tag}, or its summary, has no function marked `@event_card`.")
    subscribers = defaultdict(list)
    for feature in features:
        for kind, subscriber in feature.subscriptions.items():
            subscribers[kind].append(subscriber)
    return Registry(
        packages,
        _by_name("events", ((event.tag, event) for event in events)),
        _by_name("kinds of scene", ((each.scene.state.kind, each.scene) for each in features if each.scene)),
        Catalog(each.tables for each in features if each.tables is not None),
        dict(subscribers),
    )


@cache
def _features(packages: tuple[str, ...]) -> tuple[Feature, ...]:
    return tuple(import_module(f"{name}.feature").FEATURE for name in packages)


def _events_of(package: str) -> Iterator[type[Event]]:
    """Import a feature's events and cards, and yield each class of event that has a tag of its own."""
    for found in iter_modules(import_module(package).__path__, f"{package}."):
        if found.name.endswith(("events", "cards")):
            for each in vars(import_module(found.name)).values():
                if isinstance(each, type) and each.__module__ == found.name and "tag" in vars(each):
                    yield each


def _by_name[T](things: str, named: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Index things by name, raising `ValueError` if two share one."""
    found: dict[str, T] = {}
    for name, each in named:
        if found.setdefault(name, each) is not each:
            raise ValueError(f"Two {things} are called {name}.")
    return found
