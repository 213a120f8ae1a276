"""Reading a whole key from its text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from importlib.resources import files
from pathlib import PurePath

from readers.keys.exits import exits_of
from readers.keys.limits import (
    MAX_FACTIONS,
    MAX_KEY_NAME_LENGTH,
    MAX_LINES,
    MAX_ROOMS,
    TooLarge,
    check_key_size,
)
from readers.keys.model import Doubt, Key, KeyedRoom, RoomWithNotes, Validators
from readers.keys.numbering import Prominence
from readers.keys.outline import WANDERING, Section, outline_of
from readers.keys.sections import MAX_FINDING_LENGTH, MAX_LEVEL, Contents, SectionReader
from readers.keys.tables import TableReader
from readers.keys.text import LEVEL_HEADING, KeyLine, lines_of, tidied, unclosed_comments
from readers.tables.markdown import inline_text
from readers.uploads import decoded, is_a_document
from rules.errors import Refusal, near_miss, quoted
from rules.stat_lines import has_a_note, holds_stat_line

_MORE_THAN_A_TITLE = re.compile(r"(?i)(?:(?:room|area|(?:dungeon )?level) )?\w{0,2}\d|wandering")
_GENERIC_HEADING = re.compile(
    r"(?i)introduction|overview|background|(?:table of )?contents|credits|rooms|key"
)


def sample_text() -> str:
    return files("config").joinpath("data", "sample-key.md").read_text("utf-8")


def read_key_file(file_name: str, data: bytes, checks: Validators) -> Key:
    check_key_size(len(data))
    if is_a_document(file_name) or data.startswith((b"%PDF", b"PK\x03\x04")):
        raise Refusal(
            "A key is Markdown or plain text. From a PDF, select all, and paste it into a .txt file."
        )
    stem = re.sub(r"[ _]?\(\d+\)$", "", PurePath(file_name).stem)  # a second download is named `key (1)`
    return read_key(decoded(data), stem.replace("_", " "), checks)


def read_key(text: str, unless_headed: str, checks: Validators) -> Key:
    """Read a key from its text. It is named for its first heading, or else `unless_headed`."""
    source = tidied(text)
    check_key_size(len(source.encode()))
    if source.count("\n") > MAX_LINES:
        raise TooLarge(f"A key may have {MAX_LINES:,} lines at most. Split it by level.")
    whole = lines_of(source)
    sections, lists = outline_of(lines := _without_titles(whole))
    if not (rooms := [each for each in sections if each.room]):
        raise Refusal(
            "I found no room. Begin each with its number, as in `## 4. Wolf pen` or `4. WOLF PEN:`."
        )
    if len(rooms) > MAX_ROOMS:
        raise TooLarge(f"That has {len(rooms):,} rooms, and a key may have {MAX_ROOMS:,}. Split it by level.")
    key = Key(key_name((title := _title(whole[: rooms[0].lines.start])) or unless_headed), source)
    read = _read_sections(key, lines, sections, TableReader(key, lines, lists), checks, title)
    exits = exits_of([(section, contents.doors) for section, contents, _ in read], key.doubts)
    # Rooms above the first wandering table use it too. In a key of several parts they may be another
    # dungeon, so there they use it only if it comes after every room.
    is_for_all = len({section.part for section in rooms}) == 1 or not any(room.wandering for *_, room in read)
    usual = key.wandering[0] if key.wandering and is_for_all else None
    for section, contents, room in read:
        room = replace(room, exits=exits[room.id], wandering=room.wandering or usual)
        key.rooms.append(
            RoomWithNotes(room, contents.notes, section.lines, "\n\n".join(filter(None, contents.after)))
        )
    key.doubts += [*unclosed_comments(source), *_factions_in_doubt(key, checks)]
    key.doubts.sort()
    key.is_unmistakable = any(_is_surely_a_room(section, contents, room) for section, contents, room in read)
    return key


def key_name(text: str) -> str:
    return " ".join(text.split())[:MAX_KEY_NAME_LENGTH].strip() or "Key"


def exported(name: str, source: str) -> str:
    """Return a key's source with its name as the title, so that the file's name won't matter on import."""
    lines = lines_of(source)
    first = next((each.lines.start for each in outline_of(_without_titles(lines)).sections if each.room), 0)
    if key_name(_title(lines[:first])) == name:
        return source
    return "# " + re.sub(r"[][\\*_`<>#&~]", r"\\\g<0>", name) + f"\n\n{source}"


def _factions_in_doubt(key: Key, checks: Validators) -> Iterator[Doubt]:
    """Yield a doubt for each faction in a stat line whose name may be a typo, or may include a note."""
    known = [*checks.factions, *(each["name"] for each in key.factions.values())]
    for name, line in list(key.named_factions.items())[:MAX_FACTIONS]:
        if near := near_miss(name, known):
            yield Doubt(
                line,
                f"The faction {quoted(name)} is left out, since it may be a slip for {quoted(near)}. "
                "If it is another, give it a `Faction:` line.",
            )
        elif has_a_note(name) and name.casefold() not in map(str.casefold, known):
            yield Doubt(
                line,
                f"The faction {quoted(name)} is left out, since a note may run on from its name. "
                "If that is all its name, give it a `Faction:` line.",
            )
        else:
            known.append(name)


def _without_titles(lines: list[KeyLine]) -> list[KeyLine]:
    """Blank out the titles at the top, so that they are never taken to name a creature or a table.

    An export may add a title, and that must not change how the key is read.
    """
    lines = [*lines]
    for place, line in enumerate(lines):
        if line.text and (line.heading != 1 or _MORE_THAN_A_TITLE.match(line.text)):
            break
        lines[place] = KeyLine(line.raw, "")
    return lines


def _title(lines: list[KeyLine]) -> str:
    """Find a key's title in its front matter or its first heading. One such as Introduction gives ""."""
    first = next((line.text for line in lines if line.heading and line.text), "")
    if lines and lines[0].raw == "---":
        found = (re.fullmatch(r"title:\s*['\"]?(.+?)['\"]?", line.raw) for line in lines[1:20])
        first = next((each[1] for each in found if each), first)
    names_a_table = WANDERING.match(first) and not any(line.heading == 1 for line in lines)
    return "" if names_a_table or _GENERIC_HEADING.fullmatch(first) else inline_text(first[:500])


def _read_sections(
    key: Key,
    lines: list[KeyLine],
    sections: list[Section],
    tables: TableReader,
    checks: Validators,
    title: str,
) -> list[tuple[Section, Contents, KeyedRoom]]:
    """Read every section, and return those that are rooms.

    A level or a wandering table holds for the rooms after it.
    """
    read: list[tuple[Section, Contents, KeyedRoom]] = []
    loose: list[str] = []  # the stat lines before the first room
    level = None
    for section in sections:
        start, head = section.lines.start, section.room
        name = inline_text((head.name if head else lines[start].text)[:MAX_FINDING_LENGTH])
        # A room or a key may have Wandering in its name.
        heading = "" if (head and WANDERING.search(name)) or (not read and name == title) else name
        if head and loose and not key.wandering:
            tables.of_stat_lines(loose, 0)
        known = len(key.wandering)
        own = tables.read(section.lines, heading)
        contents = SectionReader(key, lines, section, checks).read(tables.taken)
        if head:
            loose.clear()
            wandering = key.wandering[known if known < len(key.wandering) else -1] if key.wandering else None
            read.append(
                (section, contents, _room(section, name, contents, contents.level or level, wandering, own))
            )
            continue
        if (found := LEVEL_HEADING.fullmatch(name)) and 0 < int(found[1]) <= MAX_LEVEL:
            level = int(found[1])
        level, stats = contents.level or level, [each.stats for each in contents.creatures]
        if read:  # text between rooms goes with the room before, so that some panel shows it
            read[-1][1].after.append(contents.notes)
        if stats and WANDERING.search(heading) and known == len(key.wandering) and not holds_stat_line(name):
            tables.of_stat_lines(stats, start)
        elif not read:
            loose += stats
        elif stats:
            names = ", ".join(each.name for each in contents.creatures[:5])
            key.doubts.append(Doubt(start, f"The stat lines under this heading are in no room: {names}."))
    return read


def _room(
    section: Section,
    name: str,
    contents: Contents,
    level: int | None,
    wandering: str | None,
    tables: list[str],
) -> KeyedRoom:
    return KeyedRoom(
        section.id,
        (name.capitalize() if name.isupper() else name)[:MAX_KEY_NAME_LENGTH],
        contents.title,
        "\n\n".join(contents.quotes),
        (),
        tuple(contents.traps),
        tuple(contents.creatures),
        tuple(contents.hidden),
        " ".join(contents.noises)[:MAX_FINDING_LENGTH],
        level,
        wandering,
        tuple(tables),
    )


def _is_surely_a_room(section: Section, contents: Contents, room: KeyedRoom) -> bool:
    """Tell whether a section is surely a room, and could not be a row of a numbered table."""
    assert section.room
    is_stressed = (
        section.room.prominence >= Prominence.STRESSED and len(section.lines) > 1 and not room.tables
    )
    has_prose = bool(room.creatures) and section.room.prominence >= Prominence.NAME
    return is_stressed or has_prose or bool(contents.doors or room.traps or room.told)
