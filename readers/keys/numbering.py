"""Which lines begin with a number that could be a room's, and how much each looks like a room."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from readers.keys.text import BULLETS, KeyLine
from rules.stat_lines import begins_with_a_stat, could_be_a_name, holds_stat_line

NUMBER = r"(?:[A-Z]{1,2}-?)?\d{1,4}(?:[-–.]\d{1,3})?[a-zA-Z]?"
_NUMBERED = re.compile(
    rf"(?P<word>(?i:room|area|location)\s*)?[#(]?(?P<number>{NUMBER})"
    r"(?:(?P<mark>\s?[.):]+(?!\d)|\s+[-–—]\s|[—–](?!\d)|\t)|\s|$)\s*(?P<rest>.*)"
)
_PARTS = re.compile(r"([A-Z]*)-?(\d+)(?:[-.](\d+))?([a-z]?)")
_END_OF_NAME = re.compile(r"\s*:|(?<!\bSt)(?<!\bST)[.!?](?:\s|$)|\s[-–—]+\s|—")
_STATS_IN_BRACKETS = re.compile(r"[(\[][^()\[\]]{0,40}\b(?:AC|HD)\b")
_IN_CONTENTS = re.compile(r"(?:(?:\.\s?){4}|…\s?)\s?\d+$|\]\(#")
_POINTS_TO_A_ROOM = re.compile(
    r"(?i)\b(?:rooms?|areas?|page|level|to|in|at|see|and|or|of|from|ml|morale|xp)$"
)
_SMALL_WORD = re.compile(r"\b(?:an?|the|of|in|on|to|and|with|at|for|from|or)\b|\(.*?\)")
_MAX_EXAMINED = 300  # only this many characters of a line are examined
_LINES_TO_THE_STATS = 5
_SHORT_NAME_WORDS = 6  # a name of up to this many words is short


class Prominence(IntEnum):
    """How much a numbered line looks like a room's heading, from least to most."""

    COUNT = -1  # no mark follows the number, as in `4 goblins`
    ROW = 0  # a count or a stat line follows the number
    SENTENCE = 1
    NAME = 2
    STRESSED = 3  # in capitals, in bold, or after the word Room
    HEADING = 4  # a Markdown heading, of the level that most numbered headings have


class NumberedLine(NamedTuple):
    """A line that begins with a number, and so may begin a room."""

    line: int
    number: str
    prominence: Prominence
    name: str
    rest: str  # what follows the name on the line

    @property
    def order(self) -> tuple[str, int, int, str]:
        """A key to sort by: the letters in front, the number, any second number and any letter after."""
        parts = _PARTS.fullmatch(self.number)
        assert parts
        return parts[1], int(parts[2]), int(parts[3] or 0), parts[4]

    @property
    def low(self) -> int:
        return self.order[1]

    @property
    def high(self) -> int:
        """The end of a range such as `4-6`, or else the number itself."""
        return max(self.order[1:3])

    def follows(self, other: NumberedLine) -> bool:
        mine, theirs = self.order, other.order
        return (
            mine[0] == theirs[0] and mine > theirs and self.low in (other.low, other.low + 1, other.high + 1)
        )


def room_number(typed: str) -> str:
    """Normalise a room's number, so that `04A` gives `4a`."""
    number = re.sub(r"(?<![\d.])0+(?=\d)", "", typed.replace("–", "-"))
    return re.sub(r"^[a-z]+", lambda letters: letters[0].upper(), number.lower())


def numbered_lines(lines: list[KeyLine]) -> list[NumberedLine]:
    found = list(_find_numbered(lines))
    levels = Counter(lines[each.line].heading for each in found if each.prominence is Prominence.HEADING)
    usual = max(levels, key=lambda level: (levels[level], level), default=0)
    return [
        each._replace(prominence=Prominence.STRESSED) if lines[each.line].heading not in (0, usual) else each
        for each in found
    ]


def _find_numbered(lines: list[KeyLine]) -> Iterator[NumberedLine]:
    above = KeyLine("", "")
    for place, line in enumerate(lines):
        found = _NUMBERED.fullmatch(line.text) if not line.is_quoted else None
        if found and not _IN_CONTENTS.search(line.text):
            rest = found["rest"]
            end = _END_OF_NAME.search(rest, 0, _MAX_EXAMINED)
            name, after = (rest[: end.start()], rest[end.end() :].strip()) if end else (rest, "")
            below = next((each.text for each in lines[place + 1 : place + 3] if each.text), "")
            if stats := _STATS_IN_BRACKETS.search(rest, 0, len(name)):
                name, after = rest[: stats.start()].strip(), rest
            prominence = _prominence_of(
                line,
                found,
                name[:_MAX_EXAMINED],
                (after or below)[:_MAX_EXAMINED],
                end[0].strip() if end else "",
            )
            is_bare = not (found["mark"] or found["word"] or line.heading)
            prominence = (
                Prominence.COUNT
                if prominence is not None and is_bare and _names_a_creature(lines, place)
                else prominence
            )
            if prominence is not None and prominence < Prominence.STRESSED and above.is_unfinished:
                prominence = None if _POINTS_TO_A_ROOM.search(above.text) else prominence
            if prominence is not None:
                if len(name.split()) > 2 * _SHORT_NAME_WORDS or prominence <= Prominence.SENTENCE:
                    name, after = " ".join(name.split()[:_SHORT_NAME_WORDS]), rest
                yield NumberedLine(place, room_number(found["number"]), prominence, name.strip(), after)
        above = above if line.is_furniture else line


def _names_a_creature(lines: list[KeyLine], place: int) -> bool:
    """Tell whether a line such as `4 Goblins` names creatures, whose stats follow after any description."""
    for line in [each for each in lines[place + 1 : place + 12] if each.text][:_LINES_TO_THE_STATS]:
        if begins_with_a_stat(line.text[:_MAX_EXAMINED]):
            return True
        if (
            line.text[0].isdigit()
            or (could_be_a_name(line.text) and line.text.istitle())
            or holds_stat_line(line.text[:_MAX_EXAMINED])
        ):
            break
    return False


def _prominence_of(
    line: KeyLine, found: re.Match[str], name: str, following: str, stop: str
) -> Prominence | None:
    """Rate how much a numbered line looks like a room's heading, or return None to ignore the line."""
    is_marked, bare = found["mark"] or found["word"], _SMALL_WORD.sub("", name)
    if not is_marked and re.fullmatch(r"D\d+", found["number"]):  # the dice above a table
        return None
    if line.heading:
        return Prominence.HEADING if is_marked or not begins_with_a_stat(following) else None
    is_short, is_shouted = (
        len(name.split()) <= _SHORT_NAME_WORDS,
        bare.isupper() and bool(re.search(r"[^\W\d]{3}", bare)),
    )
    is_titled = is_short and bool(name) and all(not word[0].islower() for word in bare.split())
    is_a_row = name[:1].isdigit() and not re.match(r"\d+(?:['’\"]|st|nd|rd|th|[- ]f)", name)
    is_a_row = is_a_row or begins_with_a_stat(name) or (not is_shouted and begins_with_a_stat(following))
    if not is_marked and (stop or is_a_row or not (is_titled and re.match(r"[^\W\d]{2}", name))):
        return Prominence.COUNT if name[:1].isalnum() and found["number"][0].isdigit() else None
    if is_a_row:
        return Prominence.ROW
    if found["word"] and line.raw.lstrip()[0] in BULLETS and not line.is_bold:  # as in a list of treasures
        return Prominence.SENTENCE
    if is_shouted or line.is_bold or (found["word"] and (found["mark"] or is_titled or not name)):
        return Prominence.STRESSED
    if found["word"]:  # as in "Room 4 is flooded"
        return None
    is_a_name = is_titled or (is_short and (stop not in (".", "!", "?") or len(name.split()) <= 3))
    return Prominence.NAME if is_a_name and name[:1].isupper() else Prominence.SENTENCE
