"""Finding the scene that a button or a command means, and asking if it could mean several."""

import re
from functools import partial
from typing import Any

from bot.engine.autocomplete import MAX_SUGGESTIONS, Autocomplete, Suggestion, Typing
from bot.engine.cards.text import clip
from bot.engine.context import WRONG_GAME, GameContext
from bot.engine.loaded_scene import LoadedScene, load_scene, save_scenes
from bot.engine.names import name_key, resembling, same_name
from bot.engine.questions import MAX_ANSWERS, Ambiguous, Answer
from bot.engine.scenes import PublicScene, SceneState
from bot.store import scenes, showings
from bot.store.scenes import SceneFilter
from rules.errors import Refusal, quoted

# A suggestion's value is `#12`. Its label is `Goblins (#12)`, which is what a pasted command holds.
_WITH_NUMBER = (
    re.compile(r"#(?P<number>[0-9]{1,15})(?:\s+(?P<name>.*))?"),
    re.compile(r"(?P<name>.*?) ?\(#(?P<number>[0-9]{1,15})(?:, over)?\)"),
)
_ANY = SceneFilter()
_SEARCHED_FOR_TYPOS = 1_000  # the newest active scenes. An older one is found by part of its name


def load_any(context: GameContext, game: int, number: int) -> LoadedScene[Any]:
    """Load a scene of any kind by its number, without checking who may see it."""
    context.require_game(game)
    if (scene := load_scene(context, number)) is None:
        raise Refusal(WRONG_GAME)
    return scene


def in_sight(context: GameContext, game: int, number: int) -> PublicScene[Any]:
    """Look up a scene for a button that anybody may press. A player gets only one that was shown here."""
    context.require_game(game)
    which = _within_sight(context, SceneFilter(number=number))
    for kind in context.registry.scenes.values():
        if found := newest(context, kind.state, which, 1):
            return found[0].public
    raise Refusal(f"There is no scene #{number} here.")


def of_kind[State: SceneState[Any]](scene: LoadedScene[Any], kind: type[State]) -> LoadedScene[State]:
    """Return the scene, refusing if it is of another kind."""
    if not isinstance(scene.state, kind):
        raise Refusal(WRONG_GAME)
    return scene


def load_by_number[State: SceneState[Any]](
    context: GameContext, kind: type[State], game: int, number: int
) -> LoadedScene[State]:
    return of_kind(load_any(context, game, number), kind)


def visible[State: SceneState[Any]](
    context: GameContext, kind: type[State], limit: int, which: SceneFilter = _ANY
) -> list[LoadedScene[State]]:
    """List the newest scenes that the caller may see, active ones first.

    A referee sees them all. A player sees those shown in this channel or its threads.
    """
    which = _within_sight(context, which)
    found = newest(context, kind, which._replace(active=True), limit)
    if len(found) < limit:
        found += newest(context, kind, which._replace(active=False), limit - len(found))
    return found


def show(
    context: GameContext, kind: type[SceneState[Any]], option: str, typed: str | None
) -> PublicScene[Any]:
    """Find a scene whose card is to be posted again, and make it this channel's current one.

    It stays available in every other channel where it has been shown.
    """
    scene = SceneFinder(context, kind, option).required(typed, even_if_over=True)
    showings.add(context.tx, scene.row, context.caller.place, context.caller.interaction)
    return scene.public


class SceneFinder[State: SceneState[Any]]:
    """A search for the scene that a command's `option` means.

    When it has to ask which, `otherwise` is an extra answer that means "none of these".
    """

    def __init__(
        self, context: GameContext, kind: type[State], option: str, otherwise: Answer | None = None
    ) -> None:
        self._context = context
        self._kind = kind
        self._option = option
        self._otherwise = otherwise

    def required(self, typed: str | None, *, even_if_over: bool = False) -> LoadedScene[State]:
        """Find the scene that was typed, or the current one if none was. Refuse if there is none."""
        if scene := self.named(typed, even_if_over=even_if_over) if typed else self.unnamed():
            return scene
        kind = self._kind
        missing = f"no {kind.kind} called {quoted(typed)}" if typed else f"no open {kind.kind}"
        raise Refusal(
            f"There is {missing} here. See `/{kind.kind} list`, or start one with `{kind.made_with}`."
        )

    def active_here(self) -> list[LoadedScene[State]]:
        """List the active scenes that have been shown in this channel or its threads."""
        return self._shown_here() if self._current_numbers() else []

    def unnamed(self) -> LoadedScene[State] | None:
        """Find the scene whose card this channel saw last, for a command that names none.

        If that one is over, or there is none, ask which of the active scenes is meant. Where there is none,
        no `otherwise` and just one safe choice, take that without asking.
        """
        context, numbers = self._context, self._current_numbers()
        number = numbers.get(context.caller.channel)
        scene = load_any(context, context.game.id, number) if number else None
        if scene and scene.row.active:
            return scene
        active = self._shown_here() if numbers else []
        if not self._otherwise:
            # A referee's scene from another channel may be one that the players must not see yet.
            safe = bool(active) or not context.has_players(context.caller.place)
            active = active or self._newest(self._visible_filter(active=True))
            if scene is None and len(active) == 1 and safe:
                return active[0]
        elif not active and context.is_referee and not context.has_players(context.caller.place):
            active = self._newest(SceneFilter(active=True))
        if active:
            raise self.which(scene.ending if scene else "None has a card in this channel.", active)
        return scene

    def named(self, typed: str, *, even_if_over: bool = False) -> LoadedScene[State] | None:
        """Find a scene by its name or its number, and ask if several have that name or one like it.

        Return None if no name is even close. A number that is not found is refused.
        """
        numbered = next(filter(None, (pattern.fullmatch(typed) for pattern in _WITH_NUMBER)), None)
        if numbered and not numbered["name"]:
            return self._by_number(int(numbered["number"]), "")
        exact = visible(self._context, self._kind, MAX_ANSWERS, SceneFilter(name_key=name_key(typed)))
        if len(active := [scene for scene in exact if scene.row.active]) > 1:
            raise self.which(f"More than one is called {quoted(typed)}.", active)
        if active:
            return active[0]
        if numbered and not exact:
            return self._by_number(int(numbered["number"]), numbered["name"])
        if not (exact and even_if_over) and (near := self._resembling(typed)):
            why = exact[0].ending if exact else f"None is called exactly {quoted(typed)}."
            raise self.which(why, near + exact[:1])
        return exact[0] if exact else None

    def which(self, why: str, found: list[LoadedScene[State]]) -> Ambiguous:
        """Make the question that asks which of these scenes is meant."""
        by_number = {scene.row.number: scene for scene in found}
        answers = [
            Answer(_label(scene, 55), self._option, f"#{number}") for number, scene in by_number.items()
        ]
        if len(answers) >= MAX_ANSWERS:
            answers, why = answers[: MAX_ANSWERS - 1], f"{why} These are the newest; type a name for another."
        return Ambiguous(
            f"Which {self._kind.kind}?", why, [*answers, self._otherwise] if self._otherwise else answers
        )

    def _by_number(self, number: int, name: str) -> LoadedScene[State]:
        """Find a scene by its number. If a name was typed too and it differs, ask which is meant."""
        kind = self._kind.kind
        found = self._newest(self._visible_filter()._replace(number=number))
        if found and (not name or same_name(name, found[0].public.name)):
            return found[0]
        near = self._resembling(name) if name else []
        if found:
            raise self.which(
                f"#{number} is {quoted(found[0].public.name)}, not {quoted(name)}.", near + found
            )
        if near:
            raise self.which(f"There is no {kind} #{number} here.", near)
        raise Refusal(f"There is no {kind} #{number} here. See `/{kind} list`.")

    def _resembling(self, typed: str) -> list[LoadedScene[State]]:
        """List the active scenes that the caller may see whose names are like the typed one."""
        context, active = self._context, self._visible_filter(active=True)
        find_names = partial(scenes.names, context.tx, context.game.id, self._kind.kind)
        numbers = find_names(active, _SEARCHED_FOR_TYPOS)
        if len(numbers) == _SEARCHED_FOR_TYPOS:
            numbers |= find_names(active._replace(name_contains=name_key(typed)), MAX_ANSWERS)
        near = resembling(typed, set(numbers.values()))
        found = sorted((number for number, name in numbers.items() if name in near), reverse=True)
        return [load_any(context, context.game.id, number) for number in found[:MAX_ANSWERS]]

    def _current_numbers(self) -> dict[int, int]:
        return showings.current(
            self._context.tx, self._context.game.id, self._context.caller.home, self._kind.kind
        )

    def _shown_here(self) -> list[LoadedScene[State]]:
        return self._newest(SceneFilter(active=True, seen_from=self._context.caller.place))

    def _visible_filter(self, *, active: bool | None = None) -> SceneFilter:
        return _within_sight(self._context, SceneFilter(active=active))

    def _newest(self, which: SceneFilter) -> list[LoadedScene[State]]:
        return newest(self._context, self._kind, which, MAX_ANSWERS)


def scene_names(kind: type[SceneState[Any]]) -> Autocomplete:
    """Make the autocomplete that suggests scenes of this kind."""
    return Autocomplete(partial(_suggest, kind))


def _suggest(kind: type[SceneState[Any]], context: GameContext, typing: Typing) -> list[Suggestion]:
    found = visible(context, kind, MAX_SUGGESTIONS, SceneFilter(name_contains=name_key(typing.text) or None))
    return [Suggestion(_label(scene, 80), f"#{scene.row.number}") for scene in found]


def _label(scene: LoadedScene[Any], room: int) -> str:
    return f"{clip(scene.public.name, room)} (#{scene.row.number}{'' if scene.row.active else ', over'})"


def _within_sight(context: GameContext, which: SceneFilter) -> SceneFilter:
    """Narrow a filter to the scenes that the caller may see."""
    return which if context.is_referee else which._replace(seen_from=context.caller.place)


def newest[State: SceneState[Any]](
    context: GameContext, kind: type[State], which: SceneFilter, limit: int
) -> list[LoadedScene[State]]:
    """Search the game's scenes, newest first. Any changes are saved first, so that the search sees them."""
    save_scenes(context)
    rows = scenes.newest(context.tx, context.game.id, kind.kind, which, limit)
    return [scene for row in rows if (scene := load_scene(context, row.number, row))]
