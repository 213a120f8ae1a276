"""`tenfoot verify`: the numbering and the seals of an exported log."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import orjson

from rules import seals
from rules.errors import Refusal

_NAMED_RANGE = re.compile(r"tenfoot-log-\d+-(\d+)")


@dataclass
class Report:
    first: int = 0
    last: int = 0
    matched: int = 0
    still_sealed: int = 0
    faults: list[str] = field(default_factory=list)


def verify(name: str, lines: Iterable[str]) -> Report:
    """Check a log's numbering and seals. If it has the name that it was exported under, check its end too."""
    report = Report()
    for place, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            _check(report, orjson.loads(line))
        except orjson.JSONDecodeError, KeyError, TypeError, AttributeError:
            raise Refusal(
                f"Line {place} is not a log entry. Give a file from `/log export format:jsonl`."
            ) from None
    if not report.first:
        raise Refusal("That file has no entries in it.")
    if named := _NAMED_RANGE.search(name):
        _note_gap(report, int(named[1]) + 1)
    return report


def _check(report: Report, entry: dict[str, Any]) -> None:
    number = entry["number"]
    if type(number) is not int or number < 1:
        raise TypeError
    if not report.first:
        report.first = number
        report.last = number - 1 if entry.get("starts_export") else 0
    if number <= report.last:
        report.faults.append(f"Entry #{number} is repeated or out of order.")
    _note_gap(report, number)
    report.last = max(report.last, number)
    if not {"dice", "total", "salt"} & entry.keys():
        report.still_sealed += "seal" in entry
    elif {"seal", "salt"} & entry.keys():
        dice = ((die["sides"], die["value"]) for die in entry["dice"])
        if seals.seal(seals.sealed_text(entry.get("salt", ""), number, dice, entry["total"])) == entry.get(
            "seal"
        ):
            report.matched += 1
        else:
            report.faults.append(f"Entry #{number} does not match its seal.")


def _note_gap(report: Report, following: int) -> None:
    if following == report.last + 2:
        report.faults.append(f"Entry #{following - 1} is missing.")
    elif following > report.last + 2:
        report.faults.append(f"Entries #{report.last + 1} to #{following - 1} are missing.")
