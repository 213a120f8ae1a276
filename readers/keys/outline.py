"""Telling a key's rooms from its numbered lists, and finding where each room ends."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from readers.keys.numbering import NumberedLine, Prominence, numbered_lines
from readers.keys.text import KeyLine
from readers.tables.headers import dice_in_header, without_dice
from rules.dice import parse_table_dice
from rules.errors import Refusal
from rules.stat_lines import holds_stat_line

WANDERING = re.compile(r"(?i)\bwander(?:ing|ers)\b|\brandom (?:encounter|monster|happening)s?\b")
_LEADS_A_LIST = re.compile(rf"{WANDERING.pattern}|\brumou?rs?\b|\bcontents\b")
_PLAIN_HEADING = re.compile(
    r"(?i)(?:wandering monsters?|random (?:encounter|happening)s?|appendix|new (?:monster|magic item|spell)s?"
    r"|pre-?gen(?:erated|s)|open game licen[cs]e|conclu(?:sion|ding)"
    r"|(?:dungeon )?level \d\d?(?=$|\s*[:–—-]| key))\b(?:[^.]|\.\d){0,50}"
)
# Headings that may also be inside a room, so one counts only if it comes just once, after the last room.
_BACK_MATTER = re.compile(
    r"(?i)monsters|bestiary|(?:player |sample )?characters|npcs|magic items|credits|handouts"
)
_LICENCE_CLAUSES = 15
_LINES_ABOVE_A_LIST = 4
_LINES_IN_A_ROW = 8


class NumberedList(NamedTuple):
    rows: list[NumberedLine]
    above: list[int]  # the lines above it that introduce it


class Section(NamedTuple):
    """A run of lines: one room, or some text around the rooms."""

    lines: range
    room: NumberedLine | None = None
    id: str = ""
    part: int = 1  # goes up each time the rooms' numbers start again


class Outline(NamedTuple):
    sections: list[Section]
    lists: list[NumberedList]  # the lists under dice, or under a heading such as Wandering monsters


def outline_of(lines: list[KeyLine]) -> Outline:
    found = _without_the_licence(numbered_lines(lines))
    lists = _find_lists(lines, found)
    listed = {row.line for each in lists for row in each.rows}
    found = _without_contents(lines, [each for each in found if each.line not in listed])
    return Outline(_sections(lines, _with_gaps_filled(found, _room_headings(lines, found))), lists)


def _without_the_licence(found: list[NumberedLine]) -> list[NumberedLine]:
    """Drop the numbered clauses of the Open Game License, which begin with `1. Definitions`."""
    kept, clause = [], _LICENCE_CLAUSES
    for each in found:
        if each.number == "1" and each.name.casefold().startswith("definitions"):
            clause = 1
        elif clause < _LICENCE_CLAUSES and (
            clause < each.low <= _LICENCE_CLAUSES or each.prominence < Prominence.ROW
        ):
            clause = clause if each.prominence < Prominence.ROW and each.low != clause + 1 else each.low
        else:
            kept.append(each)
            clause = _LICENCE_CLAUSES
    return kept


def _find_lists(lines: list[KeyLine], found: list[NumberedLine]) -> list[NumberedList]:
    """Find the runs of numbered lines that are lists or tables, and not rooms."""
    lists, start, room = [], 0, None
    while start < len(found):
        first, end = found[start], start + 1
        if first.low <= 3 and _could_be_a_row(lines, first) and (above := _lead_in(lines, first.line, room)):
            most = _highest_roll(lines, above, first.low)
            while end < len(found) and _is_next_row(lines, found[end - 1], found[end]):
                # The next room's number may happen to follow the last row of a table in this room.
                if found[end - 1].high >= most and found[end].prominence >= first.prominence and room:
                    break
                end += 1
            # A short key under a line that mentions dice is not a list, if there are no other rooms.
            others = (each for each in found[end:] if each.prominence >= first.prominence)
            is_the_whole_key = (
                first.prominence >= Prominence.SENTENCE and room is None and next(others, None) is None
            )
            if not is_the_whole_key and most and (end - start > 1 or first.high > first.low):
                lists.append(NumberedList(found[start:end], above))
                start = end
                continue
        room = first if first.prominence >= Prominence.NAME else room
        start += 1
    return lists


def _could_be_a_row(lines: list[KeyLine], each: NumberedLine) -> bool:
    line = lines[each.line]
    return not line.heading and (
        each.prominence < Prominence.STRESSED or (line.is_bold and not each.name.isupper())
    )


def _is_next_row(lines: list[KeyLine], last: NumberedLine, each: NumberedLine) -> bool:
    is_near = each.line - last.line <= _LINES_IN_A_ROW
    is_next = each.low == last.high + 1 or (each.low == 0 and last.high % 10 == 9)
    return is_near and is_next and _could_be_a_row(lines, each) and not lines[each.line - 1].heading


def _lead_in(lines: list[KeyLine], first: int, room: NumberedLine | None) -> list[int]:
    """Return the lines just above a list, if they give its dice or name it, as `Rumours` does.

    The dice of a creature or a treasure don't count.
    """
    above: list[int] = []
    for place in range(
        first - 1, max(first - 3 * _LINES_ABOVE_A_LIST, room.line - 1 if room else -1, -1), -1
    ):
        line = lines[place]
        if line.text and (holds_stat_line(line.text) or len(above) == _LINES_ABOVE_A_LIST):
            break
        above += [place] if line.text else []
        if line.heading:
            break
    text = [lines[place].text for place in above]
    gives_dice = any(
        dice_in_header(each) and ("roll" in each.lower() or each[-1] != ".") for each in text[:2]
    )
    return above[::-1] if gives_dice or any(map(_LEADS_A_LIST.search, text)) else []


def _highest_roll(lines: list[KeyLine], above: list[int], low: int) -> int:
    """Find the highest roll of the dice above a list that begins at `low`.

    If no dice there begin at `low`, a list from 1 gets 1,000, for no limit, and any other gets 0.
    """
    for place in reversed(above):
        try:
            if (dice := parse_table_dice(dice_in_header(lines[place].text) or "")).low == low:
                return dice.high
        except Refusal:
            continue
    return 1_000 if low == 1 else 0


def _without_contents(lines: list[KeyLine], found: list[NumberedLine]) -> list[NumberedLine]:
    """Drop a table of contents: lines with only a room's number and name, which come again later."""
    last = {(each.number, each.name.casefold()): each.line for each in found}
    return [
        each
        for each, following in pairwise([*found, None])
        if each
        and not (
            last.get((each.number, re.sub(r"\s+\d+$", "", each.name).casefold()), 0) > each.line
            and not each.rest
            and following
            and not any(line.text for line in lines[each.line + 1 : following.line][:1])
        )
    ]


def _room_headings(lines: list[KeyLine], found: list[NumberedLine]) -> list[NumberedLine]:
    """Pick the room headings: the most prominent style that is not rare, leaving out numbered lists."""
    counts = Counter(each.prominence for each in found)
    prominences = [
        prominence
        for prominence in reversed(Prominence)
        if counts[prominence] and prominence >= Prominence.ROW
    ]
    for prominence in prominences:
        # A few numbered headings over many rooms are chapters, but a list under one is just a list.
        rivals = [
            counts[each]
            for each in prominences
            if prominence > each >= prominence - 1 and each > Prominence.SENTENCE
        ]
        if counts[prominence] * 4 >= max(rivals, default=0):
            return _in_order([each for each in found if each.prominence is prominence])
    return []


def _in_order(found: list[NumberedLine]) -> list[NumberedLine]:
    """Keep the lines whose numbers fit the order of the rooms.

    A run from 1 is dropped as a list if the rooms go on after it from where they were.
    """
    rooms: list[NumberedLine] = []
    start = 0
    while start < len(found):
        each, end = found[start], start + 1
        if rooms and each.low == 1 and each.order <= rooms[-1].order and each.prominence < Prominence.HEADING:
            while end < len(found) and found[end].follows(found[end - 1]):
                end += 1
            if not (end < len(found) and found[end].follows(rooms[-1])):
                rooms += found[start:end] if end - start > 1 or each.prominence > Prominence.NAME else []
        elif each.prominence > Prominence.NAME or not (
            rooms and _is_out_of_order(rooms[-1], each, found[end : end + 1])
        ):
            rooms.append(each)
        start = end
    return rooms


def _is_out_of_order(last: NumberedLine, each: NumberedLine, following: list[NumberedLine]) -> bool:
    """Tell whether a line's number is out of order: it goes back, or leaps over the next line's."""
    return each.order <= last.order or any(
        other.follows(last) and other.order < each.order for other in following
    )


def _with_gaps_filled(found: list[NumberedLine], headings: list[NumberedLine]) -> list[NumberedLine]:
    """Add to the rooms any less prominent line whose number is the one that is missing at that point."""
    if not headings:
        return []
    prominence, places = headings[0].prominence, {each.line: place for place, each in enumerate(found)}
    rooms: list[NumberedLine] = []
    for last, following in pairwise([None, *headings, None]):
        rooms += [last] if last else []
        between = found[places[last.line] + 1 if last else 0 : places[following.line] if following else None]
        best = {each.number: each for each in sorted(between, key=lambda each: (each.prominence, -each.line))}
        is_bounded = following is not None and (last is None or following.order > last.order)
        least = Prominence.STRESSED if prominence is Prominence.HEADING else Prominence.ROW
        least = (
            max(least, Prominence.NAME)
            if prominence is Prominence.STRESSED and not (is_bounded and last)
            else least
        )
        for above, each in pairwise([None, *between]):
            assert each
            is_next = each.follows(rooms[-1]) if rooms else each.low == 1
            is_a_side_room = bool(rooms) and each.low == rooms[-1].low and each.prominence > Prominence.ROW
            is_in_a_list = (
                above
                and each.follows(above)
                and rooms[-1:] != [above]
                and above.prominence >= each.prominence
            )
            fits = not (following and is_bounded) or each.order < following.order
            is_likely = is_a_side_room or (each.prominence >= least and not is_in_a_list)
            if is_next and fits and is_likely and best[each.number] is each:
                rooms.append(each)
    return rooms


def _sections(lines: list[KeyLine], rooms: list[NumberedLine]) -> list[Section]:
    """Cut the key into sections at each room and each heading outside one, and give the rooms their ids."""
    starts: dict[int, Section] = {0: Section(range(0))}
    taken: set[str] = set()
    numbers: set[str] = set()  # the room numbers used so far in this part
    part = 1
    for room in rooms:
        if room.number in numbers and room.low == 1:
            part, numbers = part + 1, set()
        numbers.add(room.number)
        id_, copy = room.number if part == 1 else f"{room.number}/{part}", part
        while id_ in taken:
            id_ = f"{room.number}/{(copy := copy + 1)}"
        taken.add(id_)
        starts[room.line] = Section(range(0), room, id_, part)
    level = None  # the level of the current room's heading, or None outside a room
    back_matter = Counter(line.text for line in lines if _BACK_MATTER.fullmatch(line.text))
    for place, line in enumerate(lines):
        if place in starts and starts[place].room:
            level = line.heading or 2
        elif (back_matter[line.text] == 1 and rooms and place > rooms[-1].line and not line.heading) or (
            _is_a_heading(lines, place)
            and (level is None or not line.heading or line.heading <= level or WANDERING.search(line.text))
        ):
            starts[place], level = Section(range(0)), None
    places = sorted(starts)
    return [starts[start]._replace(lines=range(start, end)) for start, end in pairwise([*places, len(lines)])]


def _is_a_heading(lines: list[KeyLine], place: int) -> bool:
    """Tell whether a line is a heading.

    In plain text, it must be one of the few that modules often have, and not part of a sentence.
    """
    line = lines[place]
    if line.heading or line.is_quoted or not _PLAIN_HEADING.fullmatch(line.text):
        return bool(line.heading) and not line.is_quoted
    words = re.findall(r"\b[^\W\d]{4,}", without_dice(line.text).partition(":")[0].partition("(")[0])
    is_titled = line.text[0].isupper() and (len(words) <= 2 or not any(word.islower() for word in words))
    below = lines[place + 1].text if place + 1 < len(lines) else ""
    goes_on = below[:1].islower() and not dice_in_header(below.split()[0])
    return is_titled and not (goes_on or line.text.endswith(",") or holds_stat_line(line.text))
