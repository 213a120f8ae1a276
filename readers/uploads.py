"""Reading what a referee uploads or pastes: a house-rules file, or tables in CSV, Markdown or plain text."""

import io
import re
from pathlib import PurePath
from typing import Any, NamedTuple

from config.classes import read_classes
from config.files import check_size
from config.overrides import RuleOverrides, checked_rulebook
from config.sections import SECTIONS, TABLE_SECTIONS, sections_of
from config.systems import system_ids
from config.yaml_nodes import YamlNode, field_name, read_yaml
from readers.tables.columns import ColumnReading, FoundTables, tables_of
from readers.tables.csv_text import read_csv
from readers.tables.grid import Grid
from readers.tables.headers import without_dice
from rules.book import table_id
from rules.errors import Refusal, nearest, quoted
from rules.rows import calls_in

_A_SECTION = re.compile(rf"(?mi)^version\s*:|^(?:{'|'.join(SECTIONS)}):\s*\n\s+\S+:")
_FENCED = re.compile(r"```\w*\r?\n((?:(?!```).)*)```\s*", re.DOTALL)  # a code block, as copied from a chat
_UNCLOSED_COMMENT = re.compile(r"<!--(?!(?:(?!<!--).)*?-->)", re.DOTALL)
_NO_TABLE = (
    "I found no table. Give each row its roll and then its result, such as `1-2` and `Rats`, "
    "or give a plain list."
)


class Source(NamedTuple):
    name: str  # the file's name, or the name that was given to pasted text
    text: str
    pasted: bool = False
    # The indexes of the `ColumnReading`s that the referee has switched to the other reading.
    switched: tuple[int, ...] = ()


class Reading(NamedTuple):
    """What was read from a source, with how its columns were taken and what was left out."""

    overrides: RuleOverrides
    is_house_rules: bool
    choices: list[ColumnReading]
    left_out: list[str]


def source_of(name: str, data: bytes) -> Source:
    check_size(len(data))
    if is_a_document(name):
        raise Refusal(
            "I read Markdown, CSV, plain text and YAML. From a spreadsheet, use Save As and choose CSV."
        )
    return Source(name, decoded(data))


def is_a_document(name: str) -> bool:
    """Tell whether a file is named as a spreadsheet, a Word document or a PDF, and so is not text."""
    return PurePath(name).suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers", ".docx", ".pdf")


def decoded(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit  # slow to import, and seldom needed

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text[:16]:  # a picture has a NUL this early; text from a PDF may have one further on
        raise Refusal("That file is not text. Give a Markdown or plain text file, saved as UTF-8.")
    return text


def read_source(source: Source, existing: RuleOverrides) -> Reading:
    """Read an upload as a house-rules file or as tables.

    Its rows may roll on the tables among the `existing` overrides.
    """
    if not source.text.strip():
        raise Refusal("That file is empty.")
    if fenced := _FENCED.fullmatch(source.text):
        source = source._replace(text=f"\n{fenced[1]}")
    suffix = "" if source.pasted else PurePath(source.name).suffix.lower()
    if suffix in (".yaml", ".yml") or (
        suffix not in (".csv", ".tsv", ".md") and _A_SECTION.search(source.text)
    ):
        return Reading(_checked_overrides(sections_of(read_yaml(source.text)), existing), True, [], [])
    tables, notes = _find_tables(source, suffix)
    if not tables.trees:
        raise Refusal(_NO_TABLE)
    left_out = [(grid.rows[0].line, "a table with no column of rolls") for grid in tables.without_rolls]
    left_out += [(grid.rows[0].line, "a list, taken for notes on the table beside it") for grid in notes]
    overrides = _checked_overrides({"tables": YamlNode(tables.trees)}, existing)
    return Reading(
        overrides, False, tables.choices, [f"Line {line}: {what}" for line, what in sorted(left_out)]
    )


def _find_tables(source: Source, suffix: str) -> tuple[FoundTables, list[Grid]]:
    """Find the tables in CSV, Markdown or plain text. Also return the lists that were taken for notes."""
    from readers.tables.markdown import read_markdown  # slow to import, and seldom needed

    text = io.StringIO(source.text, newline=None).read()
    name = source.name if source.pasted else PurePath(source.name).stem
    if suffix in (".csv", ".tsv"):
        return tables_of([Grid(read_csv(text), name=name, is_csv=True)], source.switched, named=False), []
    if unclosed := _UNCLOSED_COMMENT.search(text):
        line = text.count("\n", 0, unclosed.start()) + 1
        raise Refusal(
            f"Line {line}: this comment is never closed, so it would hide what follows. End it with `-->`."
        )
    grids, notes = read_markdown(text, lines_are_a_list=suffix != ".md")
    for grid in grids:
        is_named_in_form = source.pasted and name and len(grids) == 1
        grid.name = without_dice(name) if is_named_in_form or not grid.name else grid.name
    return tables_of(grids, source.switched, named=True), notes


def _checked_overrides(sections: dict[str, YamlNode], existing: RuleOverrides) -> RuleOverrides:
    """Check an upload's sections, and convert them to overrides as they are stored."""
    overrides: RuleOverrides = {}
    if system := sections.pop("system", None):
        overrides["system"] = {"id": system.one_of("`system`", system_ids())}
    book = checked_rulebook(sections, existing | overrides)
    if classes := sections.pop("classes", None):
        overrides["classes"] = read_classes(classes, book)
    known = [
        *book.tables,
        *book.reactions,
        *(id_ for part in TABLE_SECTIONS for id_ in existing.get(part, {})),
    ]
    for part in TABLE_SECTIONS:
        _check_calls(sections.get(part, YamlNode("")), known)
    for section, tree in sections.items():
        key = table_id if section in TABLE_SECTIONS else str if section == "traps" else field_name
        overrides[section] = {key(name): _number_lists(value) for name, value in tree.plain().items()}
    return overrides


def _check_calls(tree: YamlNode, known: list[str]) -> None:
    if isinstance(tree.value, str):
        for called in calls_in(tree.value):
            if called not in known:
                raise tree.fault(f"there is no table {quoted(called)} to roll on. {nearest(called, known)}")
    else:
        for branch in tree.value.values() if isinstance(tree.value, dict) else tree.value:
            _check_calls(branch, known)


def _number_lists(plain: Any) -> Any:
    """Turn every list in a tree into a mapping that is numbered from 1."""
    if isinstance(plain, list):
        plain = {str(number): row for number, row in enumerate(plain, 1)}
    return {key: _number_lists(value) for key, value in plain.items()} if isinstance(plain, dict) else plain
