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
    """What people typed about a scene. It is stored apart and may be erased, so each field has a default."""

    game_fields: ClassVar[tuple[str, ...]] = ()  # the fields that are the game's, and are never erased

    name: str = ""


@dataclass(frozen=True)
class SceneState[Details](ABC):
    """All of a scene, secrets included. It is stored as JSON, so a new field needs a default."""

    kind: ClassVar[str]  # its stored name, which is also that of its command or command group
    made_with: ClassVar[str]  # the command that makes one
    unnamed: ClassVar[str]  # what to call one that has no name

    user_text: SceneText
    left_behind: bool = field(default=False, kw_only=True)  # inactive until the party comes back

    @abstractmethod
    def public_details(self, book: Rulebook) -> Details:
        """Pick out what the players know of the scene. Public cards get nothing else."""

    def who_gets_a_try(self, book: Rulebook) -> str:
        """Say how tries are counted on this scene, as one of the values of the setting `tries`."""
        return book.house.tries

    @property
    def ending(self) -> str:
        """Why the scene is no longer active, as the words that follow its name in a sentence."""
        return "is over"


@dataclass(frozen=True, slots=True)
class PublicScene[Details]:
    """A scene as the players see it now."""

    game: int
    number: int
    kind: SceneKind[Any, Details]
    name: str
    active: bool  # whether it can still be acted on
    details: Details
    left_behind: bool = False

    @property
    def why_inactive(self) -> str:
        """A word or two for a list of scenes, or "" if the scene is active."""
        return "" if self.active else "left behind" if self.left_behind else "over"


@dataclass(frozen=True, slots=True)
class SecretScene[State: SceneState[Any]]:
    """A scene's whole state and its rules, which only its referee may see."""

    state: State
    book: Rulebook
    looked_up: Any = None  # the result of its feature's `panel_details`. Only a panel gets it


@dataclass(frozen=True, kw_only=True)
class SceneKind[State: SceneState[Any], Details]:
    """A kind of scene: its state, and how to draw it."""

    state: type[State]
    card: Callable[[PublicScene[Details]], Card]
    buttons: Callable[[PublicScene[Details]], list[Button]]  # for the players, while it is active
    panel: Callable[[PublicScene[Details], SecretScene[State], Card], None]  # fills in the referee's card
    list_title: str = ""  # the title of its `list` command's card, if it has one
    # Gives the emoji and the text of a scene's line in a list.
    list_line: Callable[[PublicScene[Details], SecretScene[State] | None], tuple[str, str]]
    # For each button that uses up a try, its handler's name and the action that is tried.
    tries: Mapping[str, str] = field(default_factory=dict)
    more_buttons: Callable[[PublicScene[Details]], list[Button]] | None = None  # for rows under `buttons`


@dataclass
class Scene[State: SceneState[Any]]:
    """A scene in memory, with any changes that have not been saved yet."""

    row: SceneRow
    kind: SceneKind[State, Any]
    state: State
    book: Rulebook  # the rules that it was made under

    def __post_init__(self) -> None:
        # The row and the state as they were last loaded or saved. None for a scene that has never been saved.
        self.stored: tuple[SceneRow, State] | None = self.row, self.state
        self._public: tuple[SceneRow, State, PublicScene[Any]] | None = None

    @property
    def public(self) -> PublicScene[Any]:
        """The scene as the players see it. It is cached until the row or the state changes."""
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
