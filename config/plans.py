"""What importing a file would do to a game's rules."""

from dataclasses import dataclass

from config import files
from config.changes import changes
from config.overrides import RuleOverrides, normalised, rulebook
from rules.errors import Refusal

_SAMPLES = 3


@dataclass(frozen=True, slots=True)
class Plan:
    upload: RuleOverrides
    changes: list[str]
    changes_if_replacing: list[str]  # what else would change if it replaced the game's rules outright
    samples: list[str]  # its first rows, so that a misread file is seen before it is imported


def plan_import(overrides: RuleOverrides, name: str, data: bytes) -> Plan:
    upload = files.read_upload(name, data, overrides)
    after = files.merged(overrides, upload)
    files.check_exportable(after)
    one_table = set(upload) == {"tables"} and len(upload["tables"]) == 1
    try:
        rest = [] if one_table else changes(after, normalised(upload))
    except Refusal:  # it rolls on tables that the game has, so it cannot stand alone
        rest = []
    book = rulebook(after)
    samples = []
    for table in (book.reactions[id_] for id_ in upload.get("reactions", {})):
        worst, best = (table.bands[0], table.bands[-1])[:: table.favour]
        samples.append(f"{table.id}: worst is {worst.span} {worst.name}, best is {best.span} {best.name}")
    for table in (book.tables[id_] for id_ in upload.get("tables", {})):
        samples += [f"{band.span}: {band.text or band.name}" for band in table.bands[:_SAMPLES]]
    return Plan(upload, changes(overrides, after), rest, samples[: 2 * _SAMPLES])
