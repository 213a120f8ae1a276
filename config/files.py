"""A game's rules as a house-rules file, and the limits on its size."""

import re
from typing import Any

import yaml

from config.defaults import shipped_sections
from config.house import values_in_words
from config.overrides import RuleOverrides, normalised, only_system, rulebook
from config.sections import SECTIONS, VERSION
from config.yaml_nodes import read_yaml
from rules.characters import term_key
from rules.errors import Refusal, either
from rules.house import House

MAX_FILE_BYTES = 256 * 1024
_GUIDE = {
    "classes": "The game's own classes. One may also have an `ancestry`, such as dwarf.",
    "traps": "Totals on 2d6. A result is triggered, armed, removed, or low-level: removed only if it is.",
    "wording": "What the cards say.",
    "reactions": "The game's own reaction tables. A tone is attack, bad, neutral, good or best.",
    "tables": "The game's own plain tables. "
    "Dice in a row are rolled, and <roll name> rolls on another table.",
}
# Each example is exported as a comment at the end of its section, and works once it is uncommented.
_EXAMPLES = {
    "classes": """\
  assassin:
    saves_as: thief
    thief: yes
    levels_lower: 2""",
    "reactions": """\
  my-goblins:
    dice: 2d6
    charisma: bx
    bands:
      2-4: {name: Furious, tone: attack, text: They charge.}
      5-9: Wary
      10+: Fawning""",
    "tables": """\
  my-woods:
    dice: d6
    rows:
      1-4: 2d4 goblins
      5-6: A sellsword. <roll hiring>""",
}


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal(f"That file is over {MAX_FILE_BYTES // 1024} KiB, the limit. Trim it, or split it.")


def merged(overrides: RuleOverrides, upload: RuleOverrides) -> RuleOverrides:
    """Lay an upload over a game's rules. Trap bands are replaced all together, not one by one."""
    both = {name: {**overrides.get(name, {}), **upload.get(name, {})} for name in ("system", *SECTIONS)}
    new_classes = set(map(term_key, upload.get("classes", {})))
    both["classes"] = {
        name: fields
        for name, fields in both["classes"].items()
        if name in upload.get("classes", {}) or term_key(name) not in new_classes
    }
    both["traps"] = upload.get("traps") or overrides.get("traps", {})
    return normalised({name: part for name, part in both.items() if part})


def replaced(overrides: RuleOverrides, upload: RuleOverrides) -> RuleOverrides:
    """Replace a game's rules with an upload. The game keeps its system unless the upload names another."""
    return merged(only_system(overrides), upload)


def check_exportable(overrides: RuleOverrides) -> None:
    """Refuse rules whose export would be too large to import again."""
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
    lines += ["", f"# The rest lies over this system: {either(book.systems)}", f"system: {book.system.id}"]
    lines += ["", "settings:"]
    for name, value in book.house:
        guide = f"{House.model_fields[name].description}: {values_in_words(name).replace('`', '')}"
        lines += [f"  # {guide}", "  " + _to_yaml({name: str(value)})]
    whole = {"traps": shipped_sections()["traps"].plain(), **overrides, "wording": dict(book.wording)}
    for section, guide in _GUIDE.items():
        lines += [
            "",
            f"# {guide}",
            _to_yaml({section: whole[section]}) if section in whole else f"{section}:",
        ]
        example = _EXAMPLES.get(section, "")
        if example.partition(":")[0].strip() not in (*book.all_tables, *book.classes):
            lines += [f"# {line}" for line in example.splitlines()]
    return "\n".join(lines) + "\n"


def _unquoted(plain: Any) -> Any:
    """Turn strings of digits into numbers, so that YAML writes them without quotes."""
    if isinstance(plain, dict):
        return {_unquoted(key): _unquoted(value) for key, value in plain.items()}
    return int(plain) if re.fullmatch(r"[1-9][0-9]{0,11}|0", plain) else plain


def _to_yaml(plain: Any) -> str:
    text = yaml.dump(
        _unquoted(plain), Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False, width=2000
    )
    return text.rstrip("\n")
