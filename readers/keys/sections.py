"""Reading one section of a key: a room, or the text around the rooms."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, groupby, takewhile

from config.defaults import shipped
from readers.keys import labelled
from readers.keys.labelled import LABEL, Door
from readers.keys.limits import MAX_FACTIONS, MAX_STAT_LINES, TooLarge
from readers.keys.model import Doubt, Key, KeyedCreature, KeyedTrap, Validators
from readers.keys.outline import Section
from readers.keys.tables import stat_rows
from readers.keys.text import KeyLine, without_emphasis
from readers.tables.markdown import inline_text
from rules.book import table_id
from rules.dice.spelling import fold
from rules.errors import Refusal, quoted
from rules.parley import mood_ids
from rules.spoilers import spoilers_in, without_spoilers
from rules.stat_lines import (
    StatLine,
    begins_with_a_stat,
    find_stat_lines,
    holds_stat_line,
    name_and_number,
    readable_stat_line,
)

MAX_TOLD_LENGTH = 3_000
MAX_FINDING_LENGTH = 500
MAX_LEVEL = 50
MAX_OF_A_KIND = {"thing": 5, "trap": 5, "hidden": 5, "creature": 20}  # in one room

_MAX_LABELLED_LENGTH = 3_500
_FOR_THE_REFEREE = re.compile(r"(?i)(?:gm|dm|referee|judge|keeper|note|secret)\b[^:.]{0,15}:")
_A_CONDITION = re.compile(r"(?i)(?:if|when|once|should|after)\b(?!.*\b(?:enter|arrive|come in|door)).*:")
_CALLOUT = re.compile(r"^\[!(\w[\w-]*)\].*")  # a callout's first line, such as `[!note] Title`
_READ_ALOUD = ("quote", "cite", "read", "readaloud", "read-aloud", "boxed", "players")
_LABELS_OUTSIDE_ROOMS = ("faction", "level")  # the labels that also count outside a room


@dataclass
class Contents:
    """Everything that was read from one section."""

    title: str = ""
    quotes: list[str] = field(default_factory=list)
    # Each door, whether it is secret, and its line.
    doors: list[tuple[Door, bool, int]] = field(default_factory=list)
    traps: list[KeyedTrap] = field(default_factory=list)
    creatures: list[KeyedCreature] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    noises: list[str] = field(default_factory=list)
    level: int | None = None
    notes: str = ""
    after: list[str] = field(default_factory=list)  # the text between this room and the next


class SectionReader:
    def __init__(self, key: Key, lines: list[KeyLine], section: Section, checks: Validators) -> None:
        self._key = key
        self._section = section
        self._checks = checks
        self._lines = {place: lines[place] for place in section.lines if not lines[place].is_furniture}
        self._contents = Contents()
        self._counts: Counter[str] = Counter()
        if room := section.room:
            self._lines[room.line] = KeyLine(room.rest, room.rest)

    def read(self, in_tables: set[int]) -> Contents:
        """Read the section's labelled lines, quotes and creatures.

        Whatever is not understood stays in the notes, which are private.
        """
        for place, label, places in list(self._labelled_lines()):
            if self._section.room or label in _LABELS_OUTSIDE_ROOMS:
                self._read_labelled(place, label, places)
        if self._section.room:
            self._read_quotes(in_tables)
        self._read_creatures(in_tables)
        self._contents.notes = _unwrapped(list(self._lines.values()))
        return self._contents

    def _doubt(self, line: int, text: str) -> None:
        self._key.doubts.append(Doubt(line, text))

    def _labelled_lines(self) -> Iterator[tuple[int, str, list[int]]]:
        """Yield each labelled line's index, its label, and the indexes of all the lines that it runs over."""
        places, above = list(self._lines), KeyLine("", "")
        for at, (place, line) in enumerate(self._lines.items()):
            found = LABEL.match(line.text)
            is_mid_sentence = line.raw[:1].islower() and above.is_unfinished and not LABEL.match(above.text)
            if found and not is_mid_sentence:
                own = [place]
                for following in places[at + 1 : at + 12]:
                    if not _continues_labelled_line(self._lines[own[-1]], self._lines[following], line):
                        break
                    own.append(following)
                yield place, found[1].lower(), own
            above = line

    def _read_labelled(self, place: int, label: str, places: list[int]) -> None:
        typed = LABEL.match(" ".join(self._lines[each].text for each in places))
        assert typed
        try:
            if len(typed[2]) > _MAX_LABELLED_LENGTH:
                raise Refusal(f"It is over {_MAX_LABELLED_LENGTH:,} characters long.")
            # Nearly all of a labelled line is told sooner or later, so a spoiler stays only in the notes.
            if not (told := inline_text(without_spoilers(typed[2]))):
                raise Refusal("All of it is a spoiler.")
            is_whole = self._add(label, told, place) and not spoilers_in(typed[2])
        except Refusal as refusal:
            self._doubt(place, f"This {quoted(typed[1] + ':')} line is kept as notes. {refusal}")
            is_whole = False
        for each in places:
            if is_whole:
                del self._lines[each]
            else:  # what stays in the notes is private, even in a block quote
                self._lines[each] = self._lines[each]._replace(is_quoted=False)

    def _add(self, label: str, text: str, place: int) -> bool:
        """Add what a labelled line says to the contents. Return False if the notes need the line as well."""
        contents = self._contents
        if label in ("title", "hidden", "noise"):
            limit = labelled.MAX_NAME_LENGTH if label == "title" else MAX_FINDING_LENGTH
            if len(text) > limit or holds_stat_line(text):
                raise Refusal(
                    f"The players are told it, so it has {limit} characters at most and no stat line."
                )
            if re.search(r"\. [A-Z][a-z]+:", text):
                raise Refusal("The players would be told all of it, and it goes on to another label.")
        if label == "title":
            contents.title = text
        elif label == "noise":
            contents.noises.append(text)
        elif label == "hidden":
            self._count("hidden")
            contents.hidden.append(text)
        elif label == "level":
            if not (found := re.fullmatch(r"([0-9]{1,2})\.?", text)) or not 0 < int(found[1]) <= MAX_LEVEL:
                raise Refusal(f"A dungeon level is a number from 1 to {MAX_LEVEL}.")
            contents.level = int(found[1])
        elif label == "faction":
            self._checks.faction(options := labelled.read_faction(text))
            name, known = options["name"].casefold(), self._key.factions
            if name not in known and len(known) == MAX_FACTIONS:
                raise Refusal(f"A key may have {MAX_FACTIONS} factions at most.")
            known[name] = known.get(name, {}) | options
        elif label in ("trap", "thing"):
            self._checks.trap(options := labelled.read_trap(text, in_view=label == "thing"))
            self._count(label)
            contents.traps.append(KeyedTrap(self._id(label, options["name"]), options, label == "thing"))
        else:
            door = labelled.read_door(text, secret=(secret := label not in ("door", "exit")))
            contents.doors.append((door, secret, place))
            return door.is_whole and door.to[-1:].isdigit()
        return True

    def _count(self, kind: str) -> None:
        """Count one more of a kind of thing in this room, refusing it if that passes the limit."""
        if self._counts[kind] == MAX_OF_A_KIND[kind]:
            raise Refusal(f"A room may have {MAX_OF_A_KIND[kind]} of those at most.")
        self._counts[kind] += 1

    def _id(self, kind: str, name: str) -> str:
        """Make an id from a name, so that the thing is still recognised when the lines around it change."""
        id_ = f"{kind} {' '.join(fold(name).split())}"
        self._counts[id_] += 1
        return f"{id_} {self._counts[id_]}"

    def _read_quotes(self, in_tables: set[int]) -> None:
        """Collect the block quotes that the players are told on entering.

        A table or a stat block may be quoted only for its looks, so those stay private.
        """
        quotes = self._contents.quotes
        for run in list(self._public_quotes()):
            text = "\n".join(_CALLOUT.sub("", self._lines[place].text) for place in run).strip()
            if sum(map(len, quotes)) + len(text) > MAX_TOLD_LENGTH:
                self._doubt(
                    run[0], f"A card holds {MAX_TOLD_LENGTH:,} characters, so from here the quotes are notes."
                )
                break
            public = without_spoilers(text)
            told = "\n\n".join(inline_text(each.replace("\n", " ")) for each in public.split("\n\n"))
            if told and not (holds_stat_line(told) or in_tables.intersection(run)):
                quotes.append(told)
                below = self._lines.get(run[-1] + 1)
                if below and below.raw[:1].islower() and self._lines[run[-1]].is_unfinished:
                    self._doubt(run[-1] + 1, "This line has no `>`, so the players are not told it.")
                for place in run if public == text else ():
                    del self._lines[place]
        if len(quotes) > 1:
            self._doubt(
                self._section.lines[0], "This room has several block quotes. All are told on entering."
            )

    def _public_quotes(self) -> Iterator[list[int]]:
        """Yield each block quote's lines, up to any that is marked as the referee's, as most callouts are.

        A quote is skipped if it is folded away, or is to be read only if the party does something.
        """
        above, lead_in, is_folded = KeyLine("", ""), "", False
        for is_quoted, lines in groupby(self._lines.items(), lambda item: item[1].is_quoted):
            run = list(lines)
            first = run[0][1].text
            # A PDF may begin a line with the sign for "more than".
            is_wrapped = above.is_unfinished and (first[:1].isdigit() or first[:1].islower())
            if is_quoted and not (is_wrapped or is_folded or _A_CONDITION.fullmatch(lead_in[:300])):
                public = [place for place, _ in takewhile(lambda item: not _is_private(item[1].text), run)]
                yield from filter(None, [public])
            for tag in (tag for _, line in run for tag in re.findall("</?details", line.text)):
                is_folded = "/" not in tag
            above, lead_in = run[-1][1], next((line.text for _, line in reversed(run) if line.text), "")

    def _read_creatures(self, in_tables: set[int]) -> None:
        places = [place for place in self._lines if place not in in_tables]
        texts, room = list(stat_rows(list(map(self._without_spoilers, places)))), self._section.room
        if room and texts and begins_with_a_stat(room.rest[:100]):  # as in `5. OGRE: AC 5`
            texts[0] = f"{room.name}: {texts[0]}"
        ends = list(accumulate(len(text) + 1 for text in texts))
        for stats, at in find_stat_lines("\n".join(texts)):
            self._key.stat_lines += 1
            if self._key.stat_lines > MAX_STAT_LINES:
                raise TooLarge(f"A key may have {MAX_STAT_LINES:,} stat lines at most. Split it by level.")
            try:
                self._add_creature(stats, places[bisect_right(ends, at)])
            except Refusal as refusal:
                self._doubt(places[bisect_right(ends, at)], f"This stat line is kept as notes. {refusal}")

    def _without_spoilers(self, place: int) -> KeyLine:
        """Return a line without its spoilers. In a table's row, `||` is an empty cell and is left alone."""
        line = self._lines[place]
        if re.match(r"\|(?!\|)", line.text) or not spoilers_in(line.text):
            return line
        if holds_stat_line(line.text):
            self._doubt(
                place, "What is in a spoiler or struck out here is only notes, and no part of a creature."
            )
        return line._replace(text=without_spoilers(line.text))

    def _add_creature(self, stats: str, place: int) -> None:
        if self._section.room:
            self._count("creature")
        if line := readable_stat_line(stats):
            name = f"{line.count or ''} {line.name or 'Unnamed'}".strip()
            creature = KeyedCreature(self._id("creature", line.name), name, stats)
            doubts = [
                *(line.doubts or ([] if line.name else ["It has no name."])),
                *self._doubts_about_terms(line),
            ]
            if line.name and line.other_names:
                doubts.append(
                    "A note runs on from its name, "
                    f"so the players are told only of {KeyedCreature.public_name}."
                )
            if line.faction:
                self._key.named_factions.setdefault(line.faction, place)
        else:
            name = name_and_number(stats)
            creature = KeyedCreature(
                self._id("creature", name), name or "Unnamed", stats, name or KeyedCreature.public_name
            )
            doubts = ["It has no Hit Dice, morale or save that I can read, so it saves as 1 HD."]
        self._contents.creatures.append(creature)
        for doubt in doubts:
            self._doubt(place, f"{creature.name}: {doubt}")

    def _doubts_about_terms(self, line: StatLine) -> Iterator[str]:
        for typed in filter(None, (line.mood, line.best)):
            if not (
                typed.isdecimal()
                or table_id(typed) in self._checks.moods
                or table_id(typed) in _shipped_moods()
            ):
                yield f"No reaction table has a mood called {quoted(typed)}, so that is left out."
        if both := set(line.wants or ()) & set(line.scorns or ()):
            yield f"They can't both want and scorn {min(both)}, so both lists are left out."


@cache
def _shipped_moods() -> set[str]:
    return mood_ids(shipped().reactions.values())


def _is_private(text: str) -> bool:
    callout = _CALLOUT.match(text)
    return callout[1].lower() not in _READ_ALOUD if callout else bool(_FOR_THE_REFEREE.match(text))


def _continues_labelled_line(above: KeyLine, line: KeyLine, first: KeyLine) -> bool:
    """Tell whether `line` continues the labelled line that began at `first`.

    When in doubt it does not, since much of a labelled line is public.
    """
    if not line.text or line.heading or LABEL.match(line.text) or line.is_quoted != first.is_quoted:
        return False
    is_plain = line.raw.lstrip("> \t")[:1] == line.text[0] and not holds_stat_line(line.text)
    is_indented = _indent(line) > _indent(first)
    return is_plain and (
        is_indented or above.text[-1] in ",;" or (above.is_unfinished and line.text[0].islower())
    )


def _indent(line: KeyLine) -> int:
    return len(line.raw) - len(line.raw.lstrip())


def _unwrapped(lines: list[KeyLine]) -> str:
    """Join lines into notes, putting each sentence that a PDF broke back on one line."""
    parts, above = [], KeyLine("", "")
    for line in lines:
        parts += [" " if above.is_unfinished and line.raw[:1].islower() else "\n", without_emphasis(line.raw)]
        above = line
    return re.sub(r"\n{3,}", "\n\n", "".join(parts)).strip()
