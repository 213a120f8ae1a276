"""A game's own rules, and the rulebook that results from laying them over the defaults."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from config.classes import MAX_CLASSES, with_own_classes
from config.defaults import Defaults, current_defaults
from config.house import SETTINGS, read_grades, read_house
from config.sections import MAX_TABLES, TABLE_SECTIONS, read_tables
from config.stored_tables import stored_calls, stored_table
from config.systems import DEFAULT_SYSTEM
from config.tables import MAX_TEXT_LENGTH
from config.yaml_nodes import YamlNode, from_plain
from rules.book import Rulebook
from rules.errors import Refusal, quoted
from rules.tables import Table, TablesById, first_of

# What a game has changed, as a plain tree in the shape of a house-rules file. Its system, unless
# that is the default, is `{"id": …}` under "system".
RuleOverrides = dict[str, dict[str, Any]]


def system_of(overrides: RuleOverrides) -> str:
    id_: str = overrides.get("system", {}).get("id", DEFAULT_SYSTEM)
    return id_


def only_system(overrides: RuleOverrides) -> RuleOverrides:
    """Drop a game's house rules, keeping only its choice of system."""
    return {name: part for name, part in overrides.items() if name == "system"}


def checked_rulebook(sections: dict[str, YamlNode], existing: RuleOverrides) -> Rulebook:
    """Build a rulebook from a new file's sections, with every check.

    `existing` is the overrides that the game has already.
    """
    base = rulebook(only_system(existing))
    reactions, tables = (read_tables(sections, name, base.numbers) for name in TABLE_SECTIONS)
    _check_distinct(reactions.keys() - existing.get("reactions", {}).keys(), set(base.tables))
    _check_distinct(set(base.reactions), tables.keys() - existing.get("tables", {}).keys())
    return _laid_over(base, sections, reactions, tables)


def rulebook(overrides: RuleOverrides, defaults: Defaults | None = None) -> Rulebook:
    """Build a game's rulebook by laying its overrides over the defaults: today's, unless others are given.

    The overrides were checked when they came in.
    """
    defaults = defaults or current_defaults()
    if (base := defaults.books.get(system_of(overrides))) is None:
        raise Refusal(
            f"This game plays by {quoted(system_of(overrides))}, and the host no longer has that system. "
            "A referee can choose another with `/game set system:`."
        )
    if overrides.keys() <= {"system"}:
        return base
    reactions, tables = (_own_tables(overrides.get(name, {}), name, defaults) for name in TABLE_SECTIONS)
    sections = {name: from_plain(part) for name, part in overrides.items() if name not in TABLE_SECTIONS}
    book = _laid_over(base, sections, reactions, tables)
    return replace(book, classes=with_own_classes(base, overrides.get("classes", {})))


def normalised(overrides: RuleOverrides) -> RuleOverrides:
    """Drop whatever only repeats the defaults, so that equal rules are equal trees.

    Refuse too many tables or classes, and a roll on a table that is gone.
    """
    book, base = rulebook(overrides), rulebook(only_system(overrides))
    tidy: RuleOverrides = {
        "system": {} if book.system.id == DEFAULT_SYSTEM else overrides["system"],
        "settings": {name: str(value) for name, value in book.house if value != getattr(base.house, name)},
        "classes": dict(sorted(overrides.get("classes", {}).items())),
        "traps": overrides["traps"] if book.grades != base.grades else {},
        "wording": {key: text for key, text in book.wording.items() if text != base.wording[key]},
        **{name: dict(sorted(overrides.get(name, {}).items())) for name in TABLE_SECTIONS},
    }
    if (count := sum(len(tidy[name]) for name in TABLE_SECTIONS)) > MAX_TABLES:
        raise Refusal(f"That makes {count} tables, and a game may have {MAX_TABLES} at most.")
    if (count := len(tidy["classes"])) > MAX_CLASSES:
        raise Refusal(f"That makes {count} classes, and a game may add {MAX_CLASSES} at most.")
    _check_calls(overrides, book)
    return {name: part for name, part in tidy.items() if part}


def _own_tables(trees: dict[str, Any], section: str, defaults: Defaults) -> TablesById:
    @cache
    def fetch(id_: str) -> Table:
        return stored_table(id_, trees[id_], defaults.book.numbers, reaction=section == "reactions")

    return TablesById(trees, fetch)


def _laid_over(
    base: Rulebook, sections: dict[str, YamlNode], reactions: Mapping[str, Table], tables: Mapping[str, Table]
) -> Rulebook:
    """Lay a game's settings, wording, trap bands and tables over a rulebook.

    A later version may ship a table with an id that the game uses. The game's own wins.
    """
    _check_distinct(set(reactions), set(tables))
    blank = YamlNode("")
    settings = sections.get("settings", blank).fields("`settings`", SETTINGS)
    wording = sections.get("wording", blank).fields("`wording`", base.wording)
    return replace(
        base,
        house=read_house(settings, base.house.model_dump()),
        grades=read_grades(sections["traps"], base.numbers) if "traps" in sections else base.grades,
        wording={
            **base.wording,
            **{key: text.text(f"`{key}`", MAX_TEXT_LENGTH) for key, text in wording.items()},
        },
        reactions=first_of(reactions, base.reactions, ids=[*base.reactions, *reactions]),
        tables=first_of(
            tables, base.tables, ids=[*(id_ for id_ in base.tables if id_ not in reactions), *tables]
        ),
        own_tables=frozenset(tables),
    )


def _check_distinct(reactions: set[str], tables: set[str]) -> None:
    if both := reactions & tables:
        raise Refusal(f"{quoted(min(both))} names both a reaction table and a plain one. Rename one.")


def _check_calls(overrides: RuleOverrides, book: Rulebook) -> None:
    """Refuse overrides in which a table rolls on one that is gone."""
    known = set(book.all_tables)
    for section in TABLE_SECTIONS:
        for id_, tree in overrides.get(section, {}).items():
            if gone := stored_calls(tree, reaction=section == "reactions") - known:
                raise Refusal(f"{quoted(id_)} rolls on {quoted(min(gone))}, so that must stay.")
