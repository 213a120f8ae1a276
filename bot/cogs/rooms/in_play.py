"""A room in the hands of one action: its scene, what the key says of it, and the state of its doors."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.cogs import keys
from bot.cogs.encounters import Encounter
from bot.cogs.rooms.scene import KnownExit, RoomState, RoomText
from bot.cogs.traps import Trap
from bot.engine import find_scene
from bot.engine.context import GameContext
from bot.engine.loaded_scene import LoadedScene
from bot.engine.names import short_id
from bot.store import scenes
from readers.keys.model import Exit, KeyedRoom, KeyedTrap

# A door is "tried" once the party knows whether it is shut, and "noisy" once a try at forcing it has failed.
Mark = Literal["found", "tried", "open", "noisy"]
_MAX_FOUND = 10


@dataclass
class RoomInPlay:
    scene: LoadedScene[RoomState]
    keyed: KeyedRoom
    doors: dict[str, list[str]]

    @property
    def context(self) -> GameContext:
        return self.scene.context

    @property
    def known_exits(self) -> list[Exit]:
        return known_exits(self.keyed, self.doors)

    @property
    def unfound_traps(self) -> list[KeyedTrap]:
        return [each for each in self.hidden_traps if each.id not in self.scene.state.traps]

    @property
    def hidden_traps(self) -> list[KeyedTrap]:
        return [each for each in self.keyed.traps if not each.in_view and "decoy" not in each.options]

    @property
    def unfound_hidden(self) -> list[str]:
        return [
            each for each in dict.fromkeys(self.keyed.hidden) if each not in self.scene.state.user_text.found
        ]

    @property
    def unfound_doors(self) -> list[Exit]:
        return [each for each in self.keyed.exits if each not in self.known_exits]

    @property
    def untried_exits(self) -> list[Exit]:
        return [each for each in self.known_exits if not {"tried", "open"} & {*self.doors.get(each.id, ())}]

    def exit_called(self, short_name: str) -> Exit | None:
        """Find a known exit by the `short_id` of its name.

        A button's id holds only that, since where the exit leads is a secret.
        """
        return next((each for each in self.known_exits if short_id(each.name) == short_name), None)

    def is_shut(self, exit_: Exit) -> bool:
        return bool(exit_.shut) and "open" not in self.doors.get(exit_.id, ())

    def mark(self, exit_: Exit, *marks: Mark) -> None:
        """Remember what has happened to a door, on both of its sides."""
        tx, game, state = self.context.tx, self.scene.row.game, self.scene.state
        self.doors[exit_.id] = sorted({*self.doors.get(exit_.id, ()), *marks})
        keys.remember(tx, game, state.key, state.id, keys.RoomMemory(self.scene.row.number, self.doors))
        if exit_.to not in (None, state.id):
            beyond, back = keys.memory_of(tx, game, state.key, exit_.to or ""), self.far_side(exit_)
            beyond.doors[back] = sorted({*beyond.doors.get(back, ()), *marks})
            keys.remember(tx, game, state.key, exit_.to or "", beyond)
        self.refresh()

    def far_side(self, exit_: Exit) -> str:
        """Return an exit's id in the room that it leads to."""
        return replace(exit_, to=self.keyed.id).id

    def beyond(self, exit_: Exit) -> KeyedRoom | None:
        where = self.context.tx, self.scene.row.game, self.scene.state.key
        return keys.room_of(*where, exit_.to) if exit_.to else None

    def reveal_hidden(self, texts: list[str]) -> None:
        text = self.scene.state.user_text
        self.update(user_text=replace(text, found=(*text.found, *texts)[-_MAX_FOUND:]))

    def update(self, **changes: object) -> None:
        self.scene.change(replace(self.scene.state, **changes))  # type: ignore[arg-type]

    def refresh(self) -> None:
        """Update the text of the room's card with what the players now know."""
        state = self.scene.state
        if (text := text_of(self.keyed, self.doors, state.user_text.found, state.came_by)) != state.user_text:
            self.update(user_text=text)

    def trap_scenes(self) -> dict[str, LoadedScene[Trap]]:
        game = self.scene.row.game
        return {
            id_: find_scene.load_by_number(self.context, Trap, game, n)
            for id_, n in self.scene.state.traps.items()
        }

    def encounters(self) -> dict[str, LoadedScene[Encounter]]:
        game, met = self.scene.row.game, self.scene.state.creatures
        return {
            id_: find_scene.load_by_number(self.context, Encounter, game, n) for id_, n in met.items() if n
        }

    def times_sprung(self) -> int:
        return sum(each.state.times_sprung for each in self.trap_scenes().values())


def known_exits(keyed: KeyedRoom, doors: dict[str, list[str]]) -> list[Exit]:
    return [each for each in keyed.exits if not each.secret or "found" in doors.get(each.id, ())]


def text_of(
    keyed: KeyedRoom, doors: dict[str, list[str]], found: tuple[str, ...], came_by: str | None
) -> RoomText:
    exits = []
    for each in known_exits(keyed, doors):
        marks = doors.get(each.id, ())
        exits.append(
            KnownExit(
                each.name, each.shut if "tried" in marks and "open" not in marks else "", each.id == came_by
            )
        )
    return RoomText(name=keyed.public_name, told=keyed.told, exits=tuple(exits), found=found)


def in_play(scene: LoadedScene[RoomState]) -> RoomInPlay:
    """Load what the key says of a room's scene, and the state of its doors.

    A room that has gone from its key keeps the name and description that the players saw, and nothing more.
    """
    state = scene.state
    where = scene.context.tx, scene.row.game, state.key, state.id
    keyed = keys.room_of(*where) or KeyedRoom(state.id, "", state.user_text.name, state.user_text.told)
    return RoomInPlay(scene, keyed, keys.memory_of(*where).doors)


def where_the_party_is(context: GameContext) -> LoadedScene[RoomState] | None:
    return next(iter(find_scene.newest(context, RoomState, scenes.SceneFilter(active=True), 1)), None)


def room_pressed(context: GameContext, game: int, number: int) -> RoomInPlay:
    scene = find_scene.load_by_number(context, RoomState, game, number)
    scene.require_active()
    return in_play(scene)


def room_here(context: GameContext) -> RoomInPlay | None:
    """Load the party's room, if it applies in the caller's channel.

    It does where the room has been shown, in a forum, and in the referee's own channel.
    """
    if not context.game.started or (scene := where_the_party_is(context)) is None:
        return None
    is_preparing = context.is_referee and not context.has_players(context.caller.place)
    is_here = (
        is_preparing or context.caller.forum or find_scene.SceneFinder(context, RoomState, "").active_here()
    )
    return in_play(scene) if is_here else None
