"""A scene in the hands of one action: making it, checking who runs it, changing it and unsealing it."""

from dataclasses import dataclass
from typing import Any

from bot.engine.context import GameContext
from bot.engine.loader import load_scene
from bot.engine.names import name_key
from bot.engine.rulebooks import store_defaults
from bot.engine.scenes import Scene, State
from bot.engine.stored import fields_of, text_to_json
from bot.engine.views import ActionResult
from bot.store import entries, scenes
from bot.store.scenes import SceneRow
from bot.store.sql import to_json
from rules.errors import Refusal, quoted


@dataclass
class LoadedScene(Scene[State]):
    context: GameContext

    @property
    def caller_is_referee(self) -> bool:
        if self.context.is_run_by_maker(self.row):
            return self.row.maker == self.context.caller.user
        return self.context.is_referee

    def require_referee(self, to: str) -> None:
        if not self.caller_is_referee:
            raise Refusal(f"Only this {self.row.kind}'s referee can {to}.")

    def require_active(self) -> None:
        if not self.row.active:
            raise Refusal(
                f"The {self.row.kind} {quoted(self.public.name)} (#{self.row.number}) {self.state.ending}."
            )

    def save(self, state: State, *, active: bool | None = None) -> None:
        self.state = state
        active = self.row.active if active is None else active
        self._store(self.row._replace(state=to_json(fields_of(state)), active=active))

    def move_here(self) -> None:
        self._store(self.row._replace(channel=self.context.caller.channel, home=self.context.caller.home))

    def share_with_referees(self) -> None:
        """For a scene that has no secret left for its maker to keep."""
        self._store(self.row._replace(maker_only=False))

    def unseal(self, result: ActionResult, *entry_kinds: str) -> ActionResult:
        """Open its sealed entries of these kinds, or of every kind, and list them on the result's card."""
        context, loader = self.context, self.context.loader()
        sealed = entries.sealed_of_scene(context.tx, self.row.game, self.row.number)
        opened = [
            entries.unseal(context.tx, each) for each in sealed if not entry_kinds or each.kind in entry_kinds
        ]
        result.entry.unsealed = tuple(
            loader.public(each) for each in opened if each.channel == context.caller.channel
        )
        return result

    def _store(self, row: SceneRow) -> None:
        self.row = row
        scenes.save(self.context.tx, row)


def loaded(context: GameContext, row: SceneRow) -> LoadedScene[Any]:
    scene = load_scene(context.tx, context.registry, row)
    return LoadedScene(row, scene.kind, scene.state, scene.book, context)


def require_scene_maker(context: GameContext, to: str) -> None:
    """Until a game is started, anyone may make a scene."""
    if context.game.started:
        context.require_referee(to)


def make_scene(context: GameContext, state: State, *, secret: bool) -> LoadedScene[State]:
    """It takes the number of the entry that is recorded next, so record its first event at once."""
    caller, game = context.caller, context.game
    row = SceneRow(
        game=game.id,
        number=context.next_number,
        kind=state.kind,
        channel=caller.channel,
        home=caller.home,
        maker=caller.user,
        maker_only=secret and not game.started,
        active=True,
        rulebook=game.rulebook,
        name_key=name_key(state.user_text.name),
        user_text=text_to_json(state.user_text),
        state=to_json(fields_of(state)),
        defaults=store_defaults(context.tx),
    )
    scenes.add(context.tx, row)
    return LoadedScene(row, context.registry.scenes[state.kind], state, context.book, context)
