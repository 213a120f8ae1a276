"""Telling a key's rooms from its numbered lists, and finding where each room ends."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from readers.keys.numbering import Numbered, Prominence, numbered_lines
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
# These may also be inside a room, so they count only if one comes once, after the last room.
_BACK_MATTER = re.compile(
    r"(?i)monsters|bestiary|(?:player |sample )?characters|npcs|magic items|credits|handouts"
)
_LICENCE_CLAUSES = 15
_LINES_ABOVE_A_LIST = 4
_LINES_IN_A_ROW = 8


class NumberedList(NamedTuple):
    rows: list[Numbered]
    above: list[int]  # the lines that lead to it


class Section(NamedTuple):
    lines: range
    room: Numbered | None = None
    id: str = ""
    part: int = 1  # it goes up when the numbers start again


class Outline(NamedTuple):
    sections: list[Section]
    lists: list[NumberedList]  # those under dice, or under a heading such as Wandering monsters


def outline_of(lines: list[KeyLine]) -> Outline:
    found = _without_the_licence(numbered_lines(lines))
    lists = _lists(lines, found)
    listed = {row.line for each in lists for row in each.rows}
    found = _without_contents(lines, [each for each in found if each.line not in listed])
    return Outline(_sections(lines, _with_gaps_filled(found, _surest(lines, found))), lists)


def _without_the_licence(found: list[Numbered]) -> list[Numbered]:
    """The Open Game License has numbered clauses, and the first is its definitions."""
    kept, clause = [], _LICENCE_CLAUSES
    for each in found:
        if each.number == "1" and each.name.casefold().startswith("definitions"):
            clause = 1
        elif clause < _LICENCE_CLAUSES and (
            clause < each.low <= _LICENCE_CLAUSES or each.look < Prominence.ROW
        ):
            clause = clause if each.look < Prominence.ROW and each.low != clause + 1 else each.low
        else:
            kept.append(each)
            clause = _LICENCE_CLAUSES
    return kept


def _lists(lines: list[KeyLine], found: list[Numbered]) -> list[NumberedList]:
    lists, start, room = [], 0, None
    while start < len(found):
        first, end = found[start], start + 1
        if first.low <= 3 and _could_be_a_row(lines, first) and (above := _lead_in(lines, first.line, room)):
            most = _highest_roll(lines, above, first.low)
            while end < len(found) and _is_next_row(lines, found[end - 1], found[end]):
                # A room may take up the count where a table inside the room before it stops.
                if found[end - 1].high >= most and found[end].look >= first.look and room:
                    break
                end += 1
            # A short key under a line that mentions dice is no list, if there are no other rooms.
            others = (each for each in found[end:] if each.look >= first.look)
            is_all = first.look >= Prominence.SENTENCE and room is None and next(others, None) is None
            if not is_all and most and (end - start > 1 or first.high > first.low):
                lists.append(NumberedList(found[start:end], above))
                start = end
                continue
        room = first if first.look >= Prominence.NAME else room
        start += 1
    return lists


def _could_be_a_row(lines: list[KeyLine], each: Numbered) -> bool:
    line = lines[each.line]
    return not line.heading and (
        each.look < Prominence.STRESSED or (line.is_bold and not each.name.isupper())
    )


def _is_next_row(lines: list[KeyLine], last: Numbered, each: Numbered) -> bool:
    is_near = each.line - last.line <= _LINES_IN_A_ROW
    is_next = each.low == last.high + 1 or (each.low == 0 and last.high % 10 == 9)
    return is_near and is_next and _could_be_a_row(lines, each) and not lines[each.line - 1].heading


def _lead_in(lines: list[KeyLine], first: int, room: Numbered | None) -> list[int]:
    """The lines above, if they give dice or name a list. The dice of a creature or a treasure don't count."""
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
    """It is 0 if the list begins where no dice do."""
    for place in reversed(above):
        try:
            if (dice := parse_table_dice(dice_in_header(lines[place].text) or "")).low == low:
                return dice.high
        except Refusal:
            continue
    return 1_000 if low == 1 else 0


def _without_contents(lines: list[KeyLine], found: list[Numbered]) -> list[Numbered]:
    """A line that is only a room's number and name, where the same comes again later."""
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


def _surest(lines: list[KeyLine], found: list[Numbered]) -> list[Numbered]:
    """Those of the strongest look that is not rare, apart from any list among them."""
    counts = Counter(each.look for each in found)
    looks = [look for look in reversed(Prominence) if counts[look] and look >= Prominence.ROW]
    for look in looks:
        # A few numbered headings over many rooms are chapters, but a list under one is just a list.
        rivals = [counts[each] for each in looks if look > each >= look - 1 and each > Prominence.SENTENCE]
        if counts[look] * 4 >= max(rivals, default=0):
            return _in_order([each for each in found if each.look is look])
    return []


def _in_order(found: list[Numbered]) -> list[Numbered]:
    """Without any run from 1 after which the rooms go on from where they were."""
    rooms: list[Numbered] = []
    start = 0
    while start < len(found):
        each, end = found[start], start + 1
        if rooms and each.low == 1 and each.order <= rooms[-1].order and each.look < Prominence.HEADING:
            while end < len(found) and found[end].follows(found[end - 1]):
                end += 1
            if not (end < len(found) and found[end].follows(rooms[-1])):
                rooms += found[start:end] if end - start > 1 or each.look > Prominence.NAME else []
        elif each.look > Prominence.NAME or not (rooms and _is_astray(rooms[-1], each, found[end : end + 1])):
            rooms.append(each)
        start = end
    return rooms


def _is_astray(last: Numbered, each: Numbered, following: list[Numbered]) -> bool:
    """Its number goes back, or leaps over that of the next."""
    return each.order <= last.order or any(
        other.follows(last) and other.order < each.order for other in following
    )


def _with_gaps_filled(found: list[Numbered], surest: list[Numbered]) -> list[Numbered]:
    """A line that looks less like a room is one, if its number is the one that is missing there."""
    if not surest:
        return []
    look, places = surest[0].look, {each.line: place for place, each in enumerate(found)}
    rooms: list[Numbered] = []
    for last, following in pairwise([None, *surest, None]):
        rooms += [last] if last else []
        between = found[places[last.line] + 1 if last else 0 : places[following.line] if following else None]
        best = {each.number: each for each in sorted(between, key=lambda each: (each.look, -each.line))}
        is_bounded = following is not None and (last is None or following.order > last.order)
        least = Prominence.STRESSED if look is Prominence.HEADING else Prominence.ROW
        least = (
            max(least, Prominence.NAME)
            if look is Prominence.STRESSED and not (is_bounded and last)
            else least
        )
        for above, each in pairwise([None, *between]):
            assert each
            is_next = each.follows(rooms[-1]) if rooms else each.low == 1
            is_a_side_room = bool(rooms) and each.low == rooms[-1].low and each.look > Prominence.ROW
            is_in_a_list = above and each.follows(above) and rooms[-1:] != [above] and above.look >= each.look
            fits = not (following and is_bounded) or each.order < following.order
            is_likely = is_a_side_room or (each.look >= least and not is_in_a_list)
            if is_next and fits and is_likely and best[each.number] is each:
                rooms.append(each)
    return rooms


def _sections(lines: list[KeyLine], rooms: list[Numbered]) -> list[Section]:
    starts: dict[int, Section] = {0: Section(range(0))}
    taken: set[str] = set()
    numbers: set[str] = set()  # in this part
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
    level = None  # of the room's own heading, while inside one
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
    """In plain text, it is one of a few that modules have, and no part of a sentence."""
    line = lines[place]
    if line.heading or line.is_quoted or not _PLAIN_HEADING.fullmatch(line.text):
        return bool(line.heading) and not line.is_quoted
    words = re.findall(r"\b[^\W\d]{4,}", without_dice(line.text).partition(":")[0].partition("(")[0])
    is_titled = line.text[0].isupper() and (len(words) <= 2 or not any(word.islower() for word in words))
    below = lines[place + 1].text if place + 1 < len(lines) else ""
    goes_on = below[:1].islower() and not dice_in_header(below.split()[0])
    return is_titled and not (goes_on or line.text.endswith(",") or holds_stat_line(line.text))
