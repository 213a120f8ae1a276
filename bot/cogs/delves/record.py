"""The record of an expedition, from what the players have seen of its scenes."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from bot.cogs.clock import Delve
from bot.cogs.encounters import Encounter
from bot.cogs.traps import Trap
from bot.engine import find_scene
from bot.engine.loaded_scene import LoadedScene
from bot.store import entries, scenes
from bot.store.scenes import SceneFilter
from bot.store.showings import Place
from rules.stat_lines import counted

_MAX_LISTED = 30  # the most rooms, encounters or traps that a record lists
_FATES = {"found": "found", "removed": "removed", "sprung": "went off"}


class RecordLine(NamedTuple):
    text: str
    author: int | None  # who typed the name in the line, or None if it came from a key
    without_name: str  # what the line becomes if its author is erased


class Record(NamedTuple):
    rooms: tuple[str, ...]
    met: list[RecordLine]
    traps: list[RecordLine]


def record_of(delve: LoadedScene[Delve], place: Place) -> Record:
    """Gather the rooms, encounters and traps of a delve.

    That is all that the key brought into play, and those of the referee's own scenes that were shown at
    `place`.
    """
    load = partial(find_scene.load_any, delve.context, delve.row.game)
    rooms = [load(number) for number in delve.state.rooms[:_MAX_LISTED]]
    laid = (number for room in rooms for number in room.state.traps.values() if _was_played(delve, number))
    met, traps = (
        [load(number) for number in sorted({*known, *_shown_since(delve, kind, place)})[-_MAX_LISTED:]]
        for known, kind in ((delve.state.met, Encounter.kind), (laid, Trap.kind))
    )
    return Record(
        tuple(each.public.name for each in rooms),
        [_line(each, _as_met) for each in met],
        [_line(each, _as_left) for each in traps if each.state.status in _FATES],
    )


def _line(scene: LoadedScene[Any], words: Callable[[str, Any], str]) -> RecordLine:
    public, author = scene.public, scene.context.loader().authors(scene.row)["name"]
    return RecordLine(words(public.name, public.details), author, words(scene.state.unnamed, public.details))


def _as_met(name: str, encounter: Any) -> str:
    name, mood = counted(name, encounter.count), encounter.mood
    return f"{name}: {mood.band.name.lower()}" if mood else name


def _as_left(name: str, trap: Any) -> str:
    return f"{name}: {'went off' if trap.resets else _FATES[trap.status]}"


def _was_played(delve: LoadedScene[Delve], scene: int) -> bool:
    """Tell whether a scene has an entry in this delve, and not only in an earlier one."""
    return entries.latest_of_scene(delve.context.tx, delve.row.game, scene, 1)[0].number > delve.row.number


def _shown_since(delve: LoadedScene[Delve], kind: str, place: Place) -> list[int]:
    filters = (SceneFilter(active, seen_from=place, after=delve.row.number) for active in (True, False))
    return [
        number
        for which in filters
        for number in scenes.names(delve.context.tx, delve.row.game, kind, which, _MAX_LISTED)
    ]
