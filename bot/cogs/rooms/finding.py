"""What the key has for those who listen and search."""

from bot.cogs import keys, traps
from bot.cogs.rooms.in_play import RoomInPlay
from readers.keys.model import KeyedTrap
from rules import delving


def heard_by_listening(room: RoomInPlay) -> list[str]:
    """List what can be heard through each known exit, from rooms that the party has not entered."""
    heard, where = [], (room.context.tx, room.scene.row.game, room.scene.state.key)
    for each in room.known_exits:
        beyond = room.beyond(each)
        if beyond and keys.memory_of(*where, beyond.id).scene is None:
            stirs = any(delving.makes_noise(creature.stats) for creature in beyond.creatures)
            if noise := beyond.noise or ("Something is moving." if stirs else ""):
                heard.append(f"{each.name}: {noise}")
    return heard


def found_by_searching(
    room: RoomInPlay, *, any_trap: bool, any_door: bool
) -> tuple[list[str], list[KeyedTrap]]:
    """Reveal what a search finds, and return what the players are told and which traps were found.

    The traps have no scenes yet: log the search, and then call `lay_found`.
    """
    doors, found_traps = room.unfound_doors if any_door else [], room.unfound_traps if any_trap else []
    hidden = room.unfound_hidden if any_trap or any_door else []
    for each in doors:
        room.mark(each, "found")
    if hidden:
        room.reveal_hidden(hidden)
    told = [
        *(f"A secret door: {each.name}" for each in doors),
        *(f"A trap: {each.name}" for each in found_traps),
    ]
    return [*told, *hidden], found_traps


def lay_found(room: RoomInPlay, found: list[KeyedTrap]) -> None:
    """Make a scene for each trap that the party has found."""
    for each in found:
        laid = traps.lay(room.context, each.options, room.keyed.level, room.scene.place_for_roll(), "found")
        room.update(traps=room.scene.state.traps | {each.id: laid.row.number})
