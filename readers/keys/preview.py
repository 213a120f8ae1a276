"""What was understood of a key, in words. `/key import` and `tenfoot check` both show it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from readers.keys.model import Key, KeyedRoom, RoomWithNotes
from rules.errors import quoted

_LARGEST_GAP = 3  # a larger gap in the rooms' numbers is taken to be deliberate
_SPEAKS_OF_A_TRAP = re.compile(r"(?i)(?<!\bno )(?<!\bnot )\b(?:booby-?)?trap(?:s|ped)?\b(?![-\s]?door)")
_SPEAKS_OF_A_SECRET_DOOR = re.compile(
    r"(?i)(?<!\bno )\b(?:secret|concealed|hidden)\s+(?:(?:trap[-\s]?)?door|passage|panel|exit|tunnel)"
)


class Preview(NamedTuple):
    """What was understood of a key, as plain text with `code` spans."""

    counts: str
    about: list[str]
    to_check: list[str]
    rooms: list[str]

    @property
    def text(self) -> str:
        to_check = ["", "To check:", *self.to_check] if self.to_check else []
        return "\n".join([self.counts, *self.about, *to_check, "", *self.rooms])


def preview_of(key: Key) -> Preview:
    rooms = [each.room for each in key.rooms]
    counts = {
        "room": len(rooms),
        "creature": sum(len(room.creatures) for room in rooms),
        "trap": sum("decoy" not in trap.options for room in rooms for trap in room.traps),
        "table": len(key.tables),
    }
    return Preview(
        ", ".join(_counted(count, noun) for noun, count in counts.items()),
        list(_about(key, rooms)),
        list(_to_check(key)),
        [_room_line(room) for room in rooms],
    )


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _about(key: Key, rooms: list[KeyedRoom]) -> Iterator[str]:
    if levels := sorted({room.level for room in rooms if room.level}):
        yield f"Dungeon level {', '.join(map(str, levels))}"
    for id_, tree in key.tables.items():
        kind = "Wandering table" if id_ in key.wandering else "Table"
        yield f"{kind} {quoted(tree['name'])}, with {_counted(len(tree['rows']), 'row')}"
    if key.factions:
        yield f"Factions: {', '.join(each['name'] for each in key.factions.values())}"
    if telling := [room.id for room in rooms if room.hidden or room.noise]:
        yield f"Players may be told the `Hidden:` and `Noise:` lines of {', '.join(telling)}"
    if untold := sum(not room.told for room in rooms):
        yield f"You describe {untold} of the {len(rooms)} rooms yourself, since they have no block quote."


def _to_check(key: Key) -> Iterator[str]:
    lacking = {
        "a trap, with no `Trap:` or `Thing:` line": _speaks_of_a_trap,
        "a secret door, with no `Secret door:` line": _speaks_of_a_secret_door,
    }
    for what, applies in lacking.items():
        if found := [each.room.id for each in key.rooms if applies(each)]:
            yield f"{'Rooms that speak' if found[1:] else 'A room that speaks'} of {what}: {', '.join(found)}"
    numbers = [int(digits[0]) for each in key.rooms if (digits := re.match(r"\d+(?![-.\d])", each.room.id))]
    numbers = numbers if len(numbers) == len(key.rooms) else []  # skip this if some are like 4-6 or B2
    gaps = (range(low + 1, high) for low, high in pairwise(numbers) if high - low <= _LARGEST_GAP + 1)
    known = set(numbers)
    if missing := [str(number) for gap in gaps for number in gap if number not in known]:
        yield f"The numbers skip {', '.join(missing)}. If there is such a room, it is in another's notes."
    yield from (f"Line {line + 1}: {text}" for line, text in key.doubts)


def _speaks_of_a_trap(keyed: RoomWithNotes) -> bool:
    has_one = any("decoy" not in trap.options for trap in keyed.room.traps)
    return not has_one and bool(_SPEAKS_OF_A_TRAP.search(f"{keyed.room.name} {keyed.notes}"))


def _speaks_of_a_secret_door(keyed: RoomWithNotes) -> bool:
    has_one = any(each.secret for each in keyed.room.exits)
    return not has_one and bool(_SPEAKS_OF_A_SECRET_DOOR.search(f"{keyed.room.name} {keyed.notes}"))


def _room_line(room: KeyedRoom) -> str:
    parts = [
        *(each.name for each in room.creatures),
        *(f"{each.name}{'' if 'decoy' in each.options else ' (trap)'}" for each in room.traps),
    ]
    ways = [f"{each.to or '?'}{' (secret)' if each.secret else ''}" for each in room.exits]
    parts += [f"to {', '.join(ways)}"] if ways else []
    return f"{room.heading}: {'; '.join(parts)}" if parts else room.heading
