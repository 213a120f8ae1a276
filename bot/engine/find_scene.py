"""Which scene a button or a command means."""

import re
from difflib import get_close_matches
from functools import partial
from typing import Any

from bot.engine.autocomplete import MAX_SUGGESTIONS, Autocomplete, Suggestion, Typing
from bot.engine.context import WRONG_GAME, GameContext
from bot.engine.loaded_scene import LoadedScene, loaded
from bot.engine.names import name_key
from bot.engine.scenes import PublicScene, SceneState, State
from bot.store import scenes
from bot.store.scenes import SceneFilter
from rules.errors import Refusal, quoted

_BY_NUMBER = re.compile(r"#([0-9]{1,15})(?:\s.*)?")
_NUMBER_IN_LABEL = re.compile(r".* \((#\d+)(?:, over)?\)")
_MAX_COMPARED = 25
_ANY = SceneFilter()


def of_button(context: GameContext, game: int, number: int) -> LoadedScene[Any]:
    context.require_game(game)
    if (row := scenes.one(context.tx, game, number)) is None:
        raise Refusal(WRONG_GAME)
    return loaded(context, row)


def of_kind(scene: LoadedScene[Any], kind: type[State]) -> LoadedScene[State]:
    if not isinstance(scene.state, kind):
        raise Refusal(WRONG_GAME)
    return scene


def pressed(context: GameContext, kind: type[State], game: int, number: int) -> LoadedScene[State]:
    return of_kind(of_button(context, game, number), kind)


def visible(
    context: GameContext, kind: type[State], limit: int, which: SceneFilter = _ANY
) -> list[LoadedScene[State]]:
    """The newest scenes, active ones first. A player sees those of this channel and its threads."""
    which = which._replace(home=None if context.is_referee else context.caller.home)
    found = _newest(context, kind, which._replace(active=True), limit)
    if len(found) < limit:
        found += _newest(context, kind, which._replace(active=False), limit - len(found))
    return found


def named(context: GameContext, kind: type[State], typed: str) -> LoadedScene[State] | None:
    """By `#12`, as autocomplete gives it, or by name. A number that is not visible is refused."""
    if number := _BY_NUMBER.fullmatch(typed):
        if not (found := visible(context, kind, 1, SceneFilter(number=int(number[1])))):
            raise Refusal(f"There is no {kind.kind} #{number[1]} here. See `/{kind.kind} list`.")
    else:
        found = visible(context, kind, 1, SceneFilter(name_key=name_key(typed)))
    return found[0] if found else None


def resembling(context: GameContext, kind: type[State], typed: str) -> list[LoadedScene[State]]:
    """The active scenes whose names contain this one, are contained in it, or are a typo away from it."""
    key = name_key(typed)
    return [
        scene
        for scene in visible(context, kind, _MAX_COMPARED)
        if scene.row.active
        and (name := scene.row.name_key)
        and (key in name or name in key or get_close_matches(key, [name], 1, 0.8))
    ]


def latest(context: GameContext, kind: type[State]) -> LoadedScene[State] | None:
    """The newest active scene of this channel, or else of the channel and its threads together."""
    caller = context.caller
    for which in (
        SceneFilter(active=True, channel=caller.channel),
        SceneFilter(active=True, home=caller.home),
    ):
        if found := _newest(context, kind, which, 1):
            return found[0]
    return None


def chosen(context: GameContext, kind: type[State], typed: str | None) -> LoadedScene[State]:
    scene = latest(context, kind) if typed is None else named(context, kind, typed)
    if scene is None and typed and len(near := resembling(context, kind, typed)) == 1:
        scene = near[0]
    if scene is None:
        missing = f"no {kind.kind} called {quoted(typed)}" if typed else f"no open {kind.kind}"
        raise Refusal(
            f"There is {missing} here. See `/{kind.kind} list`, or start one with `{kind.made_with}`."
        )
    return scene


def show(context: GameContext, kind: type[SceneState[Any]], typed: str | None) -> PublicScene[Any]:
    """Bring a card back. When its referee does this, the scene moves to that channel."""
    scene = chosen(context, kind, typed)
    if scene.caller_is_referee and scene.row.channel != context.caller.channel:
        scene.move_here()
    return scene.public


def scene_names(kind: type[SceneState[Any]]) -> Autocomplete:
    return Autocomplete(partial(_suggest, kind), _NUMBER_IN_LABEL)


def _suggest(kind: type[SceneState[Any]], context: GameContext, typing: Typing) -> list[Suggestion]:
    which = SceneFilter(name_contains=name_key(typing.text) or None)
    found = []
    for scene in visible(context, kind, MAX_SUGGESTIONS, which):
        name, number = scene.state.user_text.name or f"The {kind.kind}", f"#{scene.row.number}"
        found.append(Suggestion(f"{name} ({number}{'' if scene.row.active else ', over'})", number))
    return found


def _newest(
    context: GameContext, kind: type[State], which: SceneFilter, limit: int
) -> list[LoadedScene[State]]:
    return [
        loaded(context, row) for row in scenes.newest(context.tx, context.game.id, kind.kind, which, limit)
    ]
