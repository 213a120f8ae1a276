"""Rulebooks: the shipped one, and a game's own changes laid over it.

A game's changes are kept as `Own`, a plain tree in the shape of a house-rules file.
"""

from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import orjson
import yaml

from config.house import SETTINGS, read_grades, read_house
from config.located import Located, read_yaml, unlocated
from config.tables import MOST_TEXT, read_id, read_table
from rules.book import Numbers, Rulebook
from rules.errors import Refusal, quoted
from rules.rows import calls_in
from rules.tables import Table

VERSION = 1
MOST_TABLES = 100
TABLE_SECTIONS = ("reactions", "tables")
SECTIONS = ("settings", "traps", "wording", *TABLE_SECTIONS)

Own = dict[str, dict[str, Any]]


def _data(name: str) -> str:
    return files("config").joinpath("data", name).read_text("utf-8")


@cache
def shipped_sections() -> dict[str, Located]:
    return sections_of(read_yaml(_data("house.yaml"))) | sections_of(read_yaml(_data("tables.yaml")))


@cache
def shipped() -> Rulebook:
    numbers = Numbers.model_validate(yaml.load(_data("numbers.yaml"), yaml.CSafeLoader))
    sections = shipped_sections()
    return Rulebook(
        read_house(sections["settings"].mapping("`settings`"), {}),
        read_grades(sections["traps"], numbers),
        sections["wording"].plain(),
        _tables(sections, "reactions", numbers),
        _tables(sections, "tables", numbers),
        numbers,
    )


def sections_of(document: Located) -> dict[str, Located]:
    """The parts of a house-rules file that have something in them."""
    sections = document.fields("A house-rules file", ("version", *SECTIONS))
    if "version" not in sections:
        raise document.fault(f"a house-rules file begins with `version: {VERSION}`. Add that line.")
    version = sections.pop("version")
    if version.value != str(VERSION):
        found = quoted(version.text("`version`", 20))
        raise version.fault(f"this Tenfoot reads version {VERSION}, not {found}. Ask the host to upgrade.")
    return {name: section for name, section in sections.items() if not section.empty}


def laid_over(sections: dict[str, Located]) -> Rulebook:
    """From a file, with every check."""
    return _book(sections, *(_tables(sections, name, shipped().numbers) for name in TABLE_SECTIONS))


def rulebook(own: Own) -> Rulebook:
    """From rules that were checked when they came in."""
    if not own:
        return shipped()
    tables = (
        {id_: _held_table(id_, name, orjson.dumps(tree)) for id_, tree in own.get(name, {}).items()}
        for name in TABLE_SECTIONS
    )
    return _book({name: unlocated(part) for name, part in own.items() if name not in TABLE_SECTIONS}, *tables)


@lru_cache(maxsize=1024)
def _held_table(id_: str, section: str, tree: bytes) -> Table:
    """Remembered, so that changing one setting does not mean reading a hundred tables again."""
    located = unlocated(orjson.loads(tree))
    return read_table(id_, located, shipped().numbers, reaction=section == "reactions", check=False)


def _book(sections: dict[str, Located], reactions: dict[str, Table], tables: dict[str, Table]) -> Rulebook:
    base = shipped()
    blank = Located("")
    settings = sections.get("settings", blank).fields("`settings`", SETTINGS)
    wording = sections.get("wording", blank).fields("`wording`", base.wording)
    book = replace(
        base,
        house=read_house(settings, base.house.model_dump()),
        grades=read_grades(sections["traps"], base.numbers) if "traps" in sections else base.grades,
        wording={**base.wording, **{key: text.text(f"`{key}`", MOST_TEXT) for key, text in wording.items()}},
        reactions={**base.reactions, **reactions},
        tables={**base.tables, **tables},
    )
    if both := book.reactions.keys() & book.tables.keys():
        raise Refusal(f"{quoted(min(both))} names both a reaction table and a plain one. Rename one.")
    return book


def tidied(own: Own) -> Own:
    """Without what only repeats the defaults, so that equal rules are equal trees."""
    book, base = rulebook(own), shipped()
    tidy: Own = {
        "settings": {name: str(value) for name, value in book.house if value != getattr(base.house, name)},
        "traps": own["traps"] if book.grades != base.grades else {},
        "wording": {key: text for key, text in book.wording.items() if text != base.wording[key]},
        **{name: dict(sorted(own.get(name, {}).items())) for name in TABLE_SECTIONS},
    }
    if (count := sum(len(tidy[name]) for name in TABLE_SECTIONS)) > MOST_TABLES:
        raise Refusal(f"That makes {count} tables, and a game may have {MOST_TABLES} at most.")
    _check_needed(book)
    return {name: part for name, part in tidy.items() if part}


def _check_needed(book: Rulebook) -> None:
    """No table goes while another still calls on it."""
    tables = {**book.tables, **book.reactions}
    for table in tables.values():
        for band in table.bands:
            if gone := [called for called in calls_in(band.text) if called not in tables]:
                raise Refusal(
                    f"Row {band.span} of {quoted(table.id)} rolls on {quoted(gone[0])}, so it must stay."
                )


def _tables(sections: dict[str, Located], section: str, numbers: Numbers) -> dict[str, Table]:
    trees = sections[section].mapping(f"`{section}`") if section in sections else {}
    if len(trees) > MOST_TABLES:
        raise sections[section].fault(
            f"that is {len(trees)} tables, and a game may have {MOST_TABLES} at most."
        )
    tables = {}
    for name, tree in trees.items():
        if (id_ := read_id(name, tree)) in tables:
            raise tree.fault(f"the table {quoted(id_)} is given twice. Remove or rename one.")
        tables[id_] = read_table(id_, tree, numbers, reaction=section == "reactions", check=True)
    return tables
