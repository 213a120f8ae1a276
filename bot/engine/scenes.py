"""What a scene is, and what a feature supplies to make a kind of scene."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from bot.engine.cards.card import Button, Card
from bot.store.scenes import SceneRow
from rules.book import Rulebook


@dataclass(frozen=True, kw_only=True)
class SceneText:
    """What a scene's maker typed. It is stored apart and may be erased, so each field has a default."""

    game_fields: ClassVar[tuple[str, ...]] = ()  # those that belong to the game, and are never erased

    name: str = ""


@dataclass(frozen=True)
class SceneState[Details](ABC):
    """All of a scene, secrets included. It is stored as JSON, so a new field needs a default."""

    kind: ClassVar[str]  # stored, and the name of its command or command group
    made_with: ClassVar[str]  # the command that makes one
    unnamed: ClassVar[str]  # what to call one that has no name

    user_text: SceneText
    left_behind: bool = field(default=False, kw_only=True)  # it is not active until the party comes back

    @abstractmethod
    def public_details(self, book: Rulebook) -> Details:
        """What the players know of it. Public cards get nothing else."""

    def who_gets_a_try(self, book: Rulebook) -> str:
        """One of the values of the setting `tries`."""
        return book.house.tries

    @property
    def ending(self) -> str:
        """Why it is no longer active, as the end of a sentence."""
        return "is over"


@dataclass(frozen=True, slots=True)
class PublicScene[Details]:
    """A scene as the players see it now."""

    game: int
    number: int
    kind: SceneKind[Any, Details]
    name: str
    active: bool  # it can still be acted on
    details: Details
    left_behind: bool = False

    @property
    def why_inactive(self) -> str:
        """For a list. It is empty if it is active."""
        return "" if self.active else "left behind" if self.left_behind else "over"


@dataclass(frozen=True, slots=True)
class SecretScene[State: SceneState[Any]]:
    """What a scene's referee sees besides."""

    state: State
    book: Rulebook
    looked_up: Any = None  # what its feature's `panel_details` gave, for the panel alone


@dataclass(frozen=True, kw_only=True)
class SceneKind[State: SceneState[Any], Details]:
    """A kind of scene: its state, and how to draw it."""

    state: type[State]
    card: Callable[[PublicScene[Details]], Card]
    buttons: Callable[[PublicScene[Details]], list[Button]]  # for the players, while it is active
    panel: Callable[[PublicScene[Details], SecretScene[State], Card], None]  # fills in the referee's card
    list_title: str = ""  # if it has a `list` command
    list_line: Callable[[PublicScene[Details], SecretScene[State] | None], tuple[str, str]]  # emoji and text
    tries: Mapping[str, str] = field(default_factory=dict)  # by a button's name, the action whose try it uses
    more_buttons: Callable[[PublicScene[Details]], list[Button]] | None = None  # in rows under the first


@dataclass
class Scene[State: SceneState[Any]]:
    """A scene in memory, with any changes that have not been saved yet."""

    row: SceneRow
    kind: SceneKind[State, Any]
    state: State
    book: Rulebook  # the rules that it was made under

    def __post_init__(self) -> None:
        self.stored: tuple[SceneRow, State] | None = self.row, self.state  # None until it is first saved
        self._public: tuple[SceneRow, State, PublicScene[Any]] | None = None

    @property
    def public(self) -> PublicScene[Any]:
        """The scene as the players see it. That is worked out again only after a change."""
        row, state = self.row, self.state
        if not (self._public and self._public[0] is row and self._public[1] is state):
            name, details = state.user_text.name or state.unnamed, state.public_details(self.book)
            public = PublicScene(
                row.game, row.number, self.kind, name, row.active, details, state.left_behind
            )
            self._public = row, state, public
        return self._public[2]

    @property
    def who_gets_a_try(self) -> str:
        return self.state.who_gets_a_try(self.book)

    @property
    def secrets(self) -> SecretScene[State]:
        return SecretScene(self.state, self.book)
