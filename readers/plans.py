"""What importing something would do to a game's rules. `/rules import` and `tenfoot check` both show it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from config import files
from config.overrides import RuleOverrides, rulebook
from readers.changes import changes, rule_changes, table_changes
from readers.tables.columns import ColumnReading
from readers.uploads import Source, read_source, source_of
from rules import rows
from rules.book import Rulebook
from rules.dice import Dice
from rules.errors import Refusal
from rules.tables import Band, Table

_ROWS_SEARCHED = 20  # how many of a table's rows are searched for a sample with dice in it


class Change(NamedTuple):
    line: str
    sample: rows.Pieces = ()  # one result of the table, so that a misreading is seen before it is kept


@dataclass(frozen=True, slots=True)
class Plan:
    upload: RuleOverrides
    changes: list[Change]
    changes_if_replacing: list[str]  # what else would change if the upload replaced the game's rules outright
    source: Source | None = None
    choices: list[ColumnReading] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    @property
    def in_words(self) -> list[str]:
        lines = []
        for line, sample in self.changes:
            lines += [line, *([f"    {''.join(map(str, sample))}"] if sample else [])]
        return (
            lines
            + [described(choice) for choice in self.choices]
            + [f"Left out. {each}" for each in self.left_out]
        )


def plan_file(overrides: RuleOverrides, name: str, data: bytes) -> Plan:
    return plan_import(overrides, source_of(name, data))


def plan_import(overrides: RuleOverrides, source: Source) -> Plan:
    upload, is_house_rules, choices, left_out = read_source(source, overrides)
    after = files.merged(overrides, upload)
    files.check_exportable(after)
    one_table = set(upload) == {"tables"} and len(upload["tables"]) == 1
    try:
        rest = changes(after, files.replaced(overrides, upload)) if is_house_rules and not one_table else []
    except Refusal:  # the upload rolls on tables that the game has, so it cannot stand alone
        rest = []
    book = rulebook(after)
    planned = [Change(line) for line in rule_changes(overrides, after)]
    order = [id_ for section in ("reactions", "tables") for id_ in upload.get(section, {})]
    changed = table_changes(overrides, after)
    planned += [Change(changed[id_], _sample(book, id_)) for id_ in order if id_ in changed]
    return Plan(upload, planned, rest, source, choices, left_out)


def described(choice: ColumnReading) -> str:
    how = (
        f"{choice.columns} tables that share a die"
        if choice.separate
        else f"one table of {choice.columns} parts"
    )
    return f"{choice.name} is read as {how}"


def _sample(book: Rulebook, id_: str) -> rows.Pieces:
    """Make a sample of a table for the preview.

    A reaction table shows its worst and best bands. A plain one shows the first row that has dice in it, or
    else its first row. Those dice are seeded, and not logged.
    """
    table = book.any_table(id_)
    if id_ not in book.tables:
        worst, best = (table.bands[0], table.bands[-1])[:: table.favour]
        return (f"worst is {worst.span} {worst.name}, best is {best.span} {best.name}",)
    samples = list(_first_rows_filled(book, table))
    band, name, row = next((each for each in samples if each[2].rolls), samples[0])
    beyond = [each.span for each in table.bands if each.low > table.dice.high or each.high < table.dice.low]
    note = [f" (only a modifier reaches {', '.join(beyond[:5])})"] if beyond else []
    return (f"{band.span}: {name}{': ' if name and row.in_line else ''}", *row.in_line, *note)


def _first_rows_filled(book: Rulebook, table: Table) -> Iterator[tuple[Band, str, rows.FilledRow]]:
    generator = Random(0)
    for band in table.bands[:_ROWS_SEARCHED]:
        filled = band.name, rows.FilledRow((band.words,), (), cut=False)
        with suppress(Refusal):  # too many dice
            filled = rows.fill(book, Dice(lambda sides: generator.randint(1, sides)), band)
        yield band, *filled
