"""The state of a trap or an encounter, and the part of it that anybody may see."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import orjson

from bot.play.facts import TrapSet
from bot.play.stored import book_of, typed
from bot.store.scenes import Scene
from bot.store.sql import Tx
from rules import reactions
from rules.book import Rulebook
from rules.reactions import Mood
from rules.saves import Target

Status = Literal["unknown", "found", "removed", "sprung", "decoy", "present", "ended"]


@dataclass(frozen=True, slots=True)
class Trap:
    set: TrapSet
    open: bool  # its level and its dice are public
    status: Status = "unknown"
    revealed: bool = False


@dataclass(frozen=True, slots=True)
class Encounter:
    table: str
    mood: int
    secret: bool
    save: Target
    save_bonus: int
    morale: int | None
    passes: int = 0  # of morale checks
    undo: tuple[int, int] | None = None  # the last influence's entry, and the mood before it

    def shifted(self, book: Rulebook, steps: int) -> "Encounter":
        return replace(self, mood=reactions.shift(book.reactions[self.table], book.house, self.mood, steps))

    def mood_by(self, book: Rulebook) -> Mood:
        return reactions.mood(book.reactions[self.table], book.house, self.mood)


@dataclass(frozen=True, slots=True)
class Sight:
    """A scene as the players see it now."""

    game: int
    number: int
    kind: str
    name: str
    description: str
    open: bool  # it can still be acted on
    status: Status
    level: int | None = None
    mood: Mood | None = None
    harm: str = ""  # the label of its damage, once it has gone off


def state_of(scene: Scene) -> Trap | Encounter:
    plain = orjson.loads(scene.state)
    return typed(Trap, plain) if scene.kind == "trap" else typed(Encounter, plain)


def sight_of(scene: Scene, state: Trap | Encounter, book: Rulebook) -> Sight:
    words = orjson.loads(scene.words)
    name = words.get("name") or ("The trap" if scene.kind == "trap" else "The creature")
    known = partial(
        Sight, scene.game, scene.number, scene.kind, name, words.get("description", ""), scene.open
    )
    if isinstance(state, Encounter):
        return known("present" if scene.open else "ended", mood=None if state.secret else state.mood_by(book))
    level = state.set.level.number if state.open and not state.set.decoy else None
    return known(state.status, level, harm=words.get("harm", "") if state.status == "sprung" else "")


def load_sight(tx: Tx, scene: Scene) -> Sight:
    return sight_of(scene, state_of(scene), book_of(tx, scene.game, scene.rulebook))
