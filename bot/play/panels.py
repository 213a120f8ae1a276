"""What a referee sees of a scene, in its panel and in the lists."""

from dataclasses import dataclass
from typing import Any

import orjson

from bot.play import stages
from bot.play.notices import Notice, Recall, Secret
from bot.play.scenes import Encounter, Sight, Trap, state_of
from bot.play.stages import Stage
from bot.play.visit import Visit
from bot.store import entries, scenes
from bot.store.scenes import Scene
from rules.reactions import Mood
from rules.tables import Table

_LISTED = 20
_HISTORY = 4
_TRIES = 24


@dataclass(frozen=True, slots=True)
class TrapSecrets:
    state: Trap
    notes: str
    damage: str  # as it was typed


@dataclass(frozen=True, slots=True)
class EncounterSecrets:
    state: Encounter
    mood: Mood
    table: Table


@dataclass(frozen=True, slots=True)
class Listed:
    sight: Sight
    secrets: TrapSecrets | EncounterSecrets | None  # for its referee


@dataclass(frozen=True, slots=True)
class Panel:
    sight: Sight
    secrets: TrapSecrets | EncounterSecrets
    history: tuple[Notice | Secret, ...]
    tries: tuple[tuple[int, str, str], ...]  # the entry, who and what


def any_stage(visit: Visit, scene: Scene) -> Stage[Any]:
    state: Any = state_of(scene)
    return Stage(visit, scene, state)


def refereed(visit: Visit, game: int, number: int) -> Stage[Any]:
    stage = any_stage(visit, stages.scene_of_button(visit, game, number))
    stage.need_referee("use its Referee panel")
    return stage


def open_panel(visit: Visit, game: int, number: int) -> Panel:
    return panel_of(refereed(visit, game, number))


def panel_of(stage: Stage[Any]) -> Panel:
    tx, scene, reader = stage.visit.tx, stage.scene, stage.visit.reader
    recall = Recall(tx)
    latest = entries.latest_of_scene(tx, scene.game, scene.number, _HISTORY)
    history = tuple(recall.for_reader(entry, reader) for entry in latest if entry.kind != "trap")
    tries = []
    for used in scenes.tries_at(tx, scene)[-_TRIES:]:
        entry = entries.one(tx, used.game, used.entry)
        tries.append(
            (used.entry, orjson.loads(entry.words if entry else "{}").get("who", "Somebody"), used.action)
        )
    return Panel(stage.sight, _secrets(stage), history, tuple(tries))


def listed(visit: Visit, kind: str) -> list[Listed]:
    found = (any_stage(visit, scene) for scene in stages.in_view(visit, kind, _LISTED))
    return [Listed(stage.sight, _secrets(stage) if stage.referee else None) for stage in found]


def _secrets(stage: Stage[Any]) -> TrapSecrets | EncounterSecrets:
    state = stage.state
    if isinstance(state, Trap):
        return TrapSecrets(state, stage.words.get("notes", ""), stage.words.get("damage", state.set.damage))
    return EncounterSecrets(state, state.mood_by(stage.book), stage.book.reactions[state.table])
