"""Entries as cards get them. A `Notice` is fit for the channel; a `Secret` is not."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

import orjson

from bot.play.facts import Facts, Veiled
from bot.play.scenes import Sight, load_sight
from bot.play.stored import typed
from bot.store import scenes
from bot.store.entries import Entry
from bot.store.sql import Tx, to_json

Words = Mapping[str, Any]
_FACTS = {kind.__name__: kind for kind in get_args(Facts)}


@dataclass(slots=True)
class Notice:
    game: int
    number: int
    facts: Facts
    words: Words
    scene: Sight | None = None
    seal: str | None = None
    salt: str | None = None  # only once the seal is broken
    ping: tuple[int, ...] = ()
    unsealed: tuple["Notice", ...] = ()  # earlier entries that this one opened
    keep: tuple[int, Mapping[str, Any]] | None = None  # a character, and typed numbers that its sheet lacks


@dataclass(frozen=True, slots=True)
class Secret:
    """A sealed entry, opened for somebody who may read it."""

    opened: Notice


@dataclass(frozen=True, slots=True)
class Told:
    """What the channel hears of an action, and what only the person who did it hears."""

    notice: Notice
    secret: Secret | None = None


class Reader(NamedTuple):
    user: int
    channel: int
    referee: bool

    def hears(self, entry: Entry) -> bool:
        """Whether they may know the public side of an entry."""
        return self.referee or entry.channel == self.channel or entry.keeper == self.user

    def reads(self, entry: Entry) -> bool:
        """Whether they may know all of it."""
        if entry.sealed:
            return entry.keeper == self.user or bool(entry.shared and self.referee)
        return self.hears(entry)


def pack(facts: Facts, veil: Veiled | None) -> str:
    return to_json([type(facts).__name__, facts, veil])


def public_words(veil: Veiled, words: Words) -> Words:
    """A secret roll's label is part of the secret. What is said and done in a scene is not."""
    return {key: words[key] for key in words if key == "who" or veil.act != "roll"}


class Recall:
    """Turns stored entries back into notices."""

    def __init__(self, tx: Tx) -> None:
        self._tx = tx
        self._sights: dict[tuple[int, int | None], Sight | None] = {}

    def public(self, entry: Entry) -> Notice:
        if not entry.sealed:
            return self._whole(entry)
        veil = typed(Veiled, orjson.loads(entry.facts)[2])
        return self._notice(entry, veil, public_words(veil, orjson.loads(entry.words)), None)

    def for_reader(self, entry: Entry, reader: Reader) -> Notice | Secret:
        return Secret(self._whole(entry)) if entry.sealed and reader.reads(entry) else self.public(entry)

    def _whole(self, entry: Entry) -> Notice:
        name, facts, _ = orjson.loads(entry.facts)
        return self._notice(entry, typed(_FACTS[name], facts), orjson.loads(entry.words), entry.salt)

    def _notice(self, entry: Entry, facts: Facts, words: Words, salt: str | None) -> Notice:
        key = entry.game, entry.scene
        if key not in self._sights:
            if len(self._sights) > 1000:
                self._sights.clear()
            scene = scenes.one(self._tx, entry.game, entry.scene) if entry.scene else None
            self._sights[key] = load_sight(self._tx, scene) if scene else None
        return Notice(entry.game, entry.number, facts, words, self._sights[key], entry.seal, salt)
