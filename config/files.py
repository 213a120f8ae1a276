"""House-rules files in and out. `/rules import` and `tenfoot check` both read through here."""

import re
from pathlib import PurePath
from typing import Any

import yaml

from config.csv_table import read_csv_table
from config.defaults import shipped_sections
from config.house import values_in_words
from config.overrides import RuleOverrides, checked_rulebook, normalised, rulebook
from config.sections import SECTIONS, TABLE_SECTIONS, VERSION, sections_of
from config.tables import MAX_NAME_LENGTH
from config.yaml_nodes import YamlNode, field_name, read_yaml
from rules.book import table_id
from rules.errors import Refusal, nearest, quoted
from rules.house import House
from rules.rows import calls_in

MAX_FILE_BYTES = 256 * 1024
_GUIDE = {
    "traps": "Totals on 2d6. A result is triggered, armed, removed, or low-level: removed only if it is.",
    "wording": "What the cards say.",
    "reactions": """\
The game's own reaction tables. A tone is attack, bad, neutral, good or best. For example:
  my-goblins:
    dice: 2d6
    charisma: bx
    bands:
      2-4: {name: Furious, tone: attack, text: They charge.}
      5-9: Wary
      10+: Fawning""",
    "tables": """\
The game's own plain tables. Dice in a row are rolled, and <roll name> rolls on another table. For example:
  my-woods:
    dice: d6
    rows:
      1-4: 2d4 goblins
      5-6: A sellsword. <roll hiring>""",
}


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal(f"That file is over {MAX_FILE_BYTES // 1024} KiB, the limit. Trim it, or split it.")


def read_upload(name: str, data: bytes, existing: RuleOverrides) -> RuleOverrides:
    """What a YAML file or a CSV says. Its rows may call on the tables among the `existing` overrides."""
    from bs4.dammit import UnicodeDammit  # slow to import, and seldom needed

    check_size(len(data))
    path = PurePath(name)
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers", ".docx", ".pdf"):
        raise Refusal("I read YAML and CSV. From a spreadsheet, use Save As and choose CSV.")
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if not text.strip():
        raise Refusal("That file is empty.")
    if path.suffix.lower() in (".csv", ".tsv"):
        id_ = re.sub(r"[\W_]+", "-", path.stem)[:MAX_NAME_LENGTH].strip("-") or "table"
        sections = {"tables": YamlNode({id_: read_csv_table(text)})}
    else:
        sections = sections_of(read_yaml(text))
    book = checked_rulebook(sections, existing)
    known = [
        *book.tables,
        *book.reactions,
        *(id_ for part in TABLE_SECTIONS for id_ in existing.get(part, {})),
    ]
    for part in TABLE_SECTIONS:
        _check_calls(sections.get(part, YamlNode("")), known)
    overrides: RuleOverrides = {}
    for section, tree in sections.items():
        key = table_id if section in TABLE_SECTIONS else str if section == "traps" else field_name
        overrides[section] = {key(name): _numbered(value) for name, value in tree.plain().items()}
    return overrides


def merged(overrides: RuleOverrides, upload: RuleOverrides) -> RuleOverrides:
    """A game's rules with an upload laid over them. Trap bands come as a whole."""
    both = {name: {**overrides.get(name, {}), **upload.get(name, {})} for name in SECTIONS}
    both["traps"] = upload.get("traps") or overrides.get("traps", {})
    return normalised({name: part for name, part in both.items() if part})


def check_exportable(overrides: RuleOverrides) -> None:
    """A game never holds rules whose export could not be imported again."""
    text = export(overrides)
    try:
        check_size(len(text.encode()))
        read_yaml(text)
    except Refusal:
        raise Refusal(
            "The game's rules would pass 256 KiB or 10,000 values in all. Drop a table first."
        ) from None


def export(overrides: RuleOverrides) -> str:
    book = rulebook(overrides)
    lines = ["# Tenfoot house rules. Edit this file, then give it to /rules import.", f"version: {VERSION}"]
    lines += ["", "settings:"]
    for name, value in book.house:
        guide = f"{House.model_fields[name].description}: {values_in_words(name).replace('`', '')}"
        lines += [f"  # {guide}", "  " + _dumped({name: str(value)})]
    whole = {"traps": shipped_sections()["traps"].plain(), **overrides, "wording": dict(book.wording)}
    for section, guide in _GUIDE.items():
        lines += ["", *(f"# {line}" for line in guide.splitlines())]
        lines.append(_dumped({section: whole[section]}) if section in whole else f"{section}:")
    return "\n".join(lines) + "\n"


def _check_calls(tree: YamlNode, known: list[str]) -> None:
    if isinstance(tree.value, str):
        for called in calls_in(tree.value):
            if called not in known:
                raise tree.fault(f"there is no table {quoted(called)} to roll on. {nearest(called, known)}")
    else:
        for branch in tree.value.values() if isinstance(tree.value, dict) else tree.value:
            _check_calls(branch, known)


def _numbered(plain: Any) -> Any:
    """With each list of rows as the mapping that it stands for."""
    if isinstance(plain, list):
        plain = {str(number): row for number, row in enumerate(plain, 1)}
    return {key: _numbered(value) for key, value in plain.items()} if isinstance(plain, dict) else plain


def _unquoted(plain: Any) -> Any:
    if isinstance(plain, dict):
        return {_unquoted(key): _unquoted(value) for key, value in plain.items()}
    return int(plain) if re.fullmatch(r"[1-9][0-9]{0,11}|0", plain) else plain


def _dumped(plain: Any) -> str:
    text = yaml.dump(
        _unquoted(plain), Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False, width=2000
    )
    return text.rstrip("\n")
