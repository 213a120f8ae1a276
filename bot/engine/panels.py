"""What a referee sees of a scene, in its panel and in lists, and how a ruling from the panel is made."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Concatenate

from bot.engine import find_scene, tries
from bot.engine.context import GameContext
from bot.engine.features import feature_of
from bot.engine.loaded_scene import LoadedScene
from bot.engine.scenes import PublicScene, SceneKind, SceneState, SecretScene
from bot.engine.views import EntryView, Secret
from bot.store import entries
from rules.errors import Refusal

_MAX_LISTED = 20
_MAX_HISTORY = 4
_MAX_TRIES = 24  # a menu holds 25 choices, and one is Everybody


@dataclass(frozen=True, slots=True)
class Panel:
    """All that a scene's Referee panel shows."""

    scene: PublicScene[Any]
    secrets: SecretScene[Any]
    history: list[EntryView | Secret]
    tries: list[tries.UsedTry]
    notice: str = ""  # a message from a ruling to the referee


@dataclass(frozen=True, slots=True)
class SceneList:
    kind: SceneKind[Any, Any]
    scenes: list[tuple[PublicScene[Any], SecretScene[Any] | None]]  # with secrets, if the caller runs it


class NothingChanged(Refusal):
    """A ruling's refusal to do anything, shown to the referee on a fresh panel.

    It undoes nothing, so raise it before making any change.
    """


def open_panel(context: GameContext, game: int, number: int) -> Panel:
    return panel_of(refereed(context, game, number))


def listed(context: GameContext, kind: type[SceneState[Any]]) -> SceneList:
    """List the scenes of one kind that the caller may see."""
    found = find_scene.visible(context, kind, _MAX_LISTED)
    scenes = [(scene.public, scene.secrets if scene.caller_is_referee else None) for scene in found]
    return SceneList(context.registry.scenes[kind.kind], scenes)


type Rule[State: SceneState[Any], **P] = Callable[Concatenate[LoadedScene[State], P], None]
type Ruling[**P] = Callable[Concatenate[GameContext, int, int, P], Panel]


def ruling[State: SceneState[Any], **P](kind: type[State]) -> Callable[[Rule[State, P]], Ruling[P]]:
    """Turn a function of a scene into the action for a button on that scene's panel.

    The action checks that the caller referees the scene, calls the function, and returns a fresh panel.
    Whether a ruling is logged must never depend on a secret, since anyone can count the entries.
    """

    def decorate(rule: Rule[State, P]) -> Ruling[P]:
        def action(
            context: GameContext, game: int, number: int, /, *args: P.args, **kwargs: P.kwargs
        ) -> Panel:
            scene = find_scene.of_kind(refereed(context, game, number), kind)
            try:
                rule(scene, *args, **kwargs)
            except NothingChanged as reason:
                scene.notice = str(reason)
            return panel_of(scene)

        return action

    return decorate


def refereed(context: GameContext, game: int, number: int) -> LoadedScene[Any]:
    """Load a scene, refusing unless the caller referees it."""
    scene = find_scene.load_any(context, game, number)
    scene.require_referee("use its Referee panel")
    return scene


def panel_of(scene: LoadedScene[Any]) -> Panel:
    """Gather what a scene's panel shows. That includes its secrets, so check who is reading first."""
    context, loader = scene.context, scene.context.loader()
    latest = entries.latest_of_scene(context.tx, scene.row.game, scene.row.number, _MAX_HISTORY)
    history = [loader.for_reader(entry, context.reader) for entry in latest if loader.event(entry).on_panel]
    look_up = feature_of(scene).panel_details
    secrets = replace(scene.secrets, looked_up=look_up(scene) if look_up else None)
    return Panel(scene.public, secrets, history, tries.grantable(scene, _MAX_TRIES), scene.notice)
