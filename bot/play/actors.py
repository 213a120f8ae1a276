"""Who is acting, and the numbers that come from their sheet."""

from dataclasses import dataclass, field
from typing import Any
from unicodedata import normalize

import orjson

from bot.play.facts import Facts
from bot.play.notices import Told
from bot.play.visit import Visit
from bot.store import characters
from bot.store.characters import Character
from rules import saves
from rules.book import Rulebook
from rules.errors import Refusal, nearest, quoted
from rules.house import Column
from rules.saves import Target


class Missing(Refusal):
    """A number that is neither typed nor on the sheet. A button asks for `needs` in a form."""

    def __init__(self, message: str, *needs: str) -> None:
        super().__init__(message)
        self.needs = needs


@dataclass(slots=True)
class Actor:
    user: int
    name: str
    character: Character | None = None
    chosen: bool = True  # False for somebody's only character, which this game does not remember yet
    sheet: dict[str, Any] = field(default_factory=dict)
    typed_over: list[str] = field(default_factory=list)
    lacking: dict[str, Any] = field(default_factory=dict)

    def stat(self, key: str, typed: Any) -> Any:
        """The typed value, else the sheet's. A difference between the two is noted for the card."""
        saved = self.sheet.get(key)
        if typed is None:
            return saved
        if saved is None:
            self.lacking[key] = typed
        elif saved != typed:
            self.typed_over.append(f"{stat_name(key)} {typed} was typed over the sheet's {saved}")
        return typed

    def save_target(self, book: Rulebook, column: Column, typed: int | None) -> Target | None:
        known = None
        if own := self.sheet.get(f"save_{column}"):
            known = Target(own, "sheet")
        elif "class_" in self.sheet and ("level" in self.sheet or self.sheet["class_"] == "normal human"):
            known = saves.class_target(book, self.sheet["class_"], self.sheet.get("level", 0), column)
        if typed is None:
            return known
        if known and known.number != typed:
            self.typed_over.append(f"save {typed} was typed over the sheet's {known.number}")
        return Target(typed)

    @property
    def words(self) -> dict[str, Any]:
        return {"who": self.name, "typed_over": self.typed_over}

    def record(self, visit: Visit, kind: str, facts: Facts, **more: Any) -> Told:
        """Log a roll of theirs that belongs to no scene."""
        return self.acted(visit, visit.record(kind, facts, self.words, subject=self.user, **more))

    def acted(self, visit: Visit, told: Told) -> Told:
        """After the entry is written: remember the character here, and offer to keep what was typed."""
        if self.character and self.user == visit.caller.user:
            if not self.chosen:
                characters.use(visit.tx, visit.game.id, self.character)
            if self.lacking and not self.typed_over:
                told.notice.keep = self.character.id, self.lacking
        return told


def within_reach(visit: Visit, referee: bool) -> list[Character]:
    """A player acts for their own characters, and a referee for any that is in use in the game."""
    own, _ = characters.owned(visit.tx, visit.caller.server, visit.caller.user, visit.game.id)
    playing = characters.playing(visit.tx, visit.game.id) if referee else []
    return own + [character for character in playing if character not in own]


def stat_name(key: str) -> str:
    return key.rstrip("_").replace("_", " ")


def same_name(one: str, another: str) -> bool:
    return name_key(one) == name_key(another)


def name_key(name: str) -> str:
    return " ".join(normalize("NFKC", name).replace("’", "'").casefold().split())


def actor(visit: Visit, named: str | None, *, referee: bool) -> Actor:
    caller = visit.caller
    if named is None:
        own, used = characters.owned(visit.tx, caller.server, caller.user, visit.game.id)
        character = used or (own[0] if len(own) == 1 else None)
        if character is None:
            return Actor(caller.user, caller.name)
        return Actor(caller.user, character.name, character, used is not None, orjson.loads(character.sheet))
    reach = within_reach(visit, referee)
    found = [each for each in reach if named == f"id:{each.id}" or same_name(each.name, named)]
    if not found:
        hint = nearest(named, (each.name for each in reach)) or "Make one with `/character set`."
        raise Refusal(f"You can't act for a character called {quoted(named)} here. {hint}")
    if len(found) > 1:
        raise Refusal(f"Several characters are called {quoted(named)}. Pick one from the list as you type.")
    return Actor(found[0].user, found[0].name, found[0], sheet=orjson.loads(found[0].sheet))
