"""A scene as one visit sees it: finding it, who referees it, and the tries that it allows."""

import re
from difflib import get_close_matches
from typing import Any, Generic, TypeVar

import orjson

from bot.play.actors import Actor, name_key
from bot.play.facts import Facts
from bot.play.notices import Notice, Recall, Told, Words
from bot.play.scenes import Encounter, Sight, Trap, sight_of, state_of
from bot.play.stored import book_of
from bot.play.visit import GONE, Visit
from bot.store import entries, scenes
from bot.store.scenes import Scene, Try
from bot.store.sql import to_json
from rules.errors import Refusal, quoted

State = TypeVar("State", Trap, Encounter)
_BY_NUMBER = re.compile(r"#([0-9]{1,15})(?:\s.*)?")
_COMPARED = 25
_CLOSED = {
    "removed": "has been removed",
    "sprung": "has already gone off",
    "decoy": "was a decoy",
    "ended": "is over",
}


class AlreadyTried(Refusal):
    """It carries the recorded try, in case that never reached them."""

    def __init__(self, message: str, notice: Notice | None) -> None:
        super().__init__(message)
        self.notice = notice


class Stage(Generic[State]):
    def __init__(self, visit: Visit, scene: Scene, state: State) -> None:
        self.visit = visit
        self.scene = scene
        self.state: State = state
        self.book = book_of(visit.tx, scene.game, scene.rulebook)

    @property
    def sight(self) -> Sight:
        return sight_of(self.scene, self.state, self.book)

    @property
    def words(self) -> dict[str, str]:
        return orjson.loads(self.scene.words)  # type: ignore[no-any-return]

    @property
    def referee(self) -> bool:
        if self.visit.maker_referees(self.scene):
            return self.scene.maker == self.visit.caller.user
        return self.visit.referee

    def need_referee(self, to: str) -> None:
        if not self.referee:
            raise Refusal(f"Only this {self.scene.kind}'s referee can {to}.")

    def need_open(self) -> None:
        if not self.scene.open:
            sight = self.sight
            state = _CLOSED.get(sight.status, "is out of play")
            raise Refusal(f"The {sight.kind} {quoted(sight.name)} (#{sight.number}) {state}.")

    def need_try(self, action: str, actor: Actor) -> None:
        rule = self.book.house.tries
        if self.referee or rule == "unlimited":
            return
        character = actor.character.id if actor.character else None
        for used in scenes.tries_at(self.visit.tx, self.scene):
            mine = used.user == actor.user and (rule == "player" or used.character == character)
            if used.action == action and (mine or rule == "party"):
                entry = entries.one(self.visit.tx, used.game, used.entry)
                notice = (
                    Recall(self.visit.tx).public(entry) if entry and self.visit.reader.hears(entry) else None
                )
                who = "The party has had its" if rule == "party" else "You have had your"
                raise AlreadyTried(f"{who} one try, as #{used.entry}. The referee can grant another.", notice)

    def spend_try(self, action: str, actor: Actor, told: Told) -> Told:
        """A referee's own tries are not counted, but those made for a player are."""
        if not (self.referee and actor.user == self.visit.caller.user):
            character = actor.character.id if actor.character else None
            used = Try(self.scene.game, self.scene.number, told.notice.number, action, actor.user, character)
            scenes.add_try(self.visit.tx, used)
        return actor.acted(self.visit, told)

    def save(self, state: State, **columns: Any) -> None:
        self.state = state
        self.scene = self.scene._replace(state=to_json(state), **columns)
        scenes.save(self.visit.tx, self.scene)

    def record(self, kind: str, facts: Facts, words: Words, **more: Any) -> Told:
        return self.visit.record(kind, facts, words, scene=(self.scene, self.sight), **more)

    def unseal(self, told: Told, *kinds: str) -> Told:
        """Open the scene's sealed entries of these kinds, or of every kind."""
        tx, recall = self.visit.tx, Recall(self.visit.tx)
        sealed = entries.sealed_of_scene(tx, self.scene.game, self.scene.number)
        opened = [entries.unseal(tx, entry) for entry in sealed if not kinds or entry.kind in kinds]
        told.notice.unsealed = tuple(
            recall.public(e) for e in opened if e.channel == self.visit.caller.channel
        )
        return told


def kind_of(state: type[Trap | Encounter]) -> str:
    return "trap" if state is Trap else "encounter"


def need_scene_maker(visit: Visit, to: str) -> None:
    if visit.game.started:
        visit.need_referee(to)


def make(visit: Visit, state: State, words: Words, *, secret: bool) -> Stage[State]:
    """A new scene, numbered for the entry that is recorded next."""
    caller, game = visit.caller, visit.game
    words = {key: value for key, value in words.items() if value}
    scene = Scene(
        *(game.id, visit.last + 1, kind_of(type(state)), caller.channel, caller.home, caller.user),
        kept=secret and not game.started,
        open=True,
        rulebook=game.rulebook,
        name_key=name_key(words.get("name", "")),
        words=to_json(words),
        state=to_json(state),
    )
    scenes.add(visit.tx, scene)
    return Stage(visit, scene, state)


def staged(visit: Visit, scene: Scene, kind: type[State]) -> Stage[State]:
    state = state_of(scene)
    if not isinstance(state, kind):
        raise Refusal(GONE)
    return Stage(visit, scene, state)


def scene_of_button(visit: Visit, game: int, number: int) -> Scene:
    visit.need_game(game)
    if (scene := scenes.one(visit.tx, game, number)) is None:
        raise Refusal(GONE)
    return scene


def pressed(visit: Visit, game: int, number: int, kind: type[State]) -> Stage[State]:
    return staged(visit, scene_of_button(visit, game, number), kind)


def in_view(visit: Visit, kind: str, limit: int, **narrowed: Any) -> list[Scene]:
    """The newest scenes, open ones first. A player sees those of this channel and its threads."""
    narrowed.setdefault("home", None if visit.referee else visit.caller.home)
    found = scenes.newest(visit.tx, visit.game.id, kind, limit, open=True, **narrowed)
    if len(found) < limit:
        found += scenes.newest(visit.tx, visit.game.id, kind, limit - len(found), open=False, **narrowed)
    return found


def named(visit: Visit, kind: type[State], typed: str) -> Stage[State] | None:
    """By `#12`, as autocomplete gives it, or by name. A number that is not in view is refused."""
    if number := _BY_NUMBER.fullmatch(typed):
        if not (found := in_view(visit, kind_of(kind), 1, number=int(number[1]))):
            raise Refusal(f"There is no {kind_of(kind)} #{number[1]} here. See `/{kind_of(kind)} list`.")
    else:
        found = in_view(visit, kind_of(kind), 1, name_key=name_key(typed))
    return staged(visit, found[0], kind) if found else None


def resembling(visit: Visit, kind: type[State], typed: str) -> list[Scene]:
    """The open scenes whose names hold this one, are held by it, or are a slip away from it."""
    key = name_key(typed)
    return [
        scene
        for scene in in_view(visit, kind_of(kind), _COMPARED)
        if scene.open
        and scene.name_key
        and (
            key in scene.name_key or scene.name_key in key or get_close_matches(key, [scene.name_key], 1, 0.8)
        )
    ]


def latest(visit: Visit, kind: type[State]) -> Stage[State] | None:
    """The newest open scene of this channel, or else of the channel and its threads together."""
    for where in ({"channel": visit.caller.channel}, {"home": visit.caller.home}):
        if found := scenes.newest(visit.tx, visit.game.id, kind_of(kind), 1, open=True, **where):
            return staged(visit, found[0], kind)
    return None


def chosen(visit: Visit, kind: type[State], typed: str | None) -> Stage[State]:
    stage = latest(visit, kind) if typed is None else named(visit, kind, typed)
    if stage is None and typed and len(near := resembling(visit, kind, typed)) == 1:
        stage = staged(visit, near[0], kind)
    if stage is None:
        word, starts = kind_of(kind), "/trap set" if kind is Trap else "/reaction"
        missing = f"no {word} called {quoted(typed)}" if typed else f"no open {word}"
        raise Refusal(f"There is {missing} here. See `/{word} list`, or start one with `{starts}`.")
    return stage


def show(visit: Visit, kind: type[State], typed: str | None) -> Sight:
    """Bring a card back. Where its referee shows it is where the scene now is."""
    stage = chosen(visit, kind, typed)
    if stage.referee and stage.scene.channel != visit.caller.channel:
        stage.save(stage.state, channel=visit.caller.channel, home=visit.caller.home)
    return stage.sight
