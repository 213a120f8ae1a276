"""Joining the rooms of a key. A door that is written on one side is there on the other too."""

from collections import Counter, defaultdict
from dataclasses import replace

from readers.keys.labelled import Door
from readers.keys.model import Doubt, Exit
from readers.keys.numbering import room_number
from readers.keys.outline import Section
from rules.errors import quoted

MAX_EXITS = 15  # in one room; that many fill three rows of buttons

# A room's section, with each door that it lists, whether that is secret, and its line.
RoomWithDoors = tuple[Section, list[tuple[Door, bool, int]]]


def exits_of(rooms: list[RoomWithDoors], doubts: list[Doubt]) -> dict[str, tuple[Exit, ...]]:
    """Work out the exits of every room, by its id, adding the far side of doors that are written once."""
    ids = {section.id for section, _ in rooms}
    by_name = {section.room.name.casefold(): section.id for section, _ in reversed(rooms) if section.room}
    written: dict[str, list[Exit]] = {}
    for section, doors in rooms:
        own = written[section.id] = []
        for door, secret, line in sorted(doors, key=lambda each: each[1]):
            number = room_number(door.to)
            to = next((each for each in (f"{number}/{section.part}", number) if each in ids), None)
            to = to or (by_name.get(door.to.casefold().removeprefix("the ")) if door.to else None)
            if to is None:
                doubts.append(Doubt(line, f"The door {quoted(door.name)} leads to no room of this key."))
            own.append(Exit(door.name, to, secret, door.shut))
    written = _pair_sides(written)
    shut = {(room, each.id): each.shut for room, own in written.items() for each in own}
    for room, own in written.items():  # a lock that is written on one side holds on both
        own[:] = [
            replace(each, shut=each.shut or shut.get((each.to or "", replace(each, to=room).id), ""))
            for each in own
        ]
    far_sides = defaultdict(list)
    for room, own in written.items():
        for each in own:
            if each.to and (each.to, (back := replace(each, to=room)).id) not in shut:
                far_sides[each.to].append(back)
    exits = {}
    for section, _ in rooms:
        own = sorted([*written[section.id], *far_sides[section.id]], key=lambda each: each.secret)
        if len(own) > MAX_EXITS:
            doubts.append(
                Doubt(section.lines[0], f"This room has {len(own)} exits. Only {MAX_EXITS} are used.")
            )
        exits[section.id] = _with_unique_names(own[:MAX_EXITS])
    return exits


def _pair_sides(written: dict[str, list[Exit]]) -> dict[str, list[Exit]]:
    """Number the doors between each pair of rooms, so that the two sides of a door match.

    If one room lists fewer of them, its secret doors are matched to the other room's last ones.
    """
    counts = Counter((room, each.to) for room, own in written.items() for each in own)
    paired: dict[str, list[Exit]] = {room: [] for room in written}
    for room, own in written.items():
        before: Counter[str | None] = Counter()
        for each in own:
            unlisted = max(counts[each.to or "", room] - counts[room, each.to], 0) if each.secret else 0
            paired[room].append(replace(each, nth=before[each.to] + unlisted))
            before[each.to] += 1
    return paired


def _with_unique_names(exits: list[Exit]) -> tuple[Exit, ...]:
    """Number any exits that share a name, as in `Door (2)`.

    The secret ones must come last, so that the number in a known one's name gives none of them away.
    """
    taken: set[str] = set()
    named = []
    for each in exits:
        names = (each.name if n == 1 else f"{each.name} ({n})" for n in range(1, len(exits) + 2))
        taken.add((name := next(name for name in names if name.casefold() not in taken)).casefold())
        named.append(replace(each, name=name))
    return tuple(named)
