"""The classes that a game adds to its system's."""

import re
from collections.abc import Mapping

from config.yaml_nodes import YamlNode
from rules.book import Rulebook
from rules.characters import class_name, term_key
from rules.errors import nearest, quoted
from rules.systems import CharacterClass

MAX_CLASSES = 50
MAX_CLASS_NAME_LENGTH = 30
MAX_LEVELS_LOWER = 20

_FIELDS = ("saves_as", "thief", "levels_lower", "ancestry")
_YES, _NO = ("yes", "true"), ("no", "false")


def read_classes(tree: YamlNode, base: Rulebook) -> dict[str, dict[str, str]]:
    """Read and check the `classes` section, and return it spelled as it is stored.

    It may name a class or an ancestry of any system, since a game keeps its own classes when it changes
    system.
    """
    rows = tree.mapping("`classes`")
    if len(rows) > MAX_CLASSES:
        raise tree.fault(f"that is {len(rows)} classes, and a game may add {MAX_CLASSES} at most.")
    found: dict[str, dict[str, str]] = {}
    for typed, row in rows.items():
        name = YamlNode(typed, row.line).text("A class's name", MAX_CLASS_NAME_LENGTH).lower()
        if not re.fullmatch(r"[^\W\d_]+(?:[-'’ /][^\W\d_]+)*", name):
            raise row.fault(f"{quoted(typed)} can't be a class's name. Use plain words, such as `half-orc`.")
        if term_key(name) in map(term_key, found):
            raise row.fault(f"the class {quoted(name)} is given twice. Remove or rename one.")
        found[name] = _read_class(name, row, base)
    return found


def with_own_classes(base: Rulebook, own: Mapping[str, Mapping[str, str]]) -> dict[str, CharacterClass]:
    """Add a game's own classes to its system's. One with the same name replaces the system's."""
    spelling = {term_key(name): name for name in own}
    classes = {spelling.get(term_key(name), name): each for name, each in base.classes.items()}
    for name, fields in own.items():
        model = class_name(base.classes, fields["saves_as"]) or fields["saves_as"]
        saves = base.classes.get(model, CharacterClass())
        classes[name] = CharacterClass(
            saves_as=saves.saves_as or model,
            save_bonus=saves.save_bonus,
            has_levels=saves.has_levels or "thief" in fields,
            thief="thief" in fields,
            levels_lower=int(fields.get("levels_lower", 0)),
            ancestry=fields.get("ancestry", ""),
        )
    return classes


def class_in_words(name: str, fields: Mapping[str, str]) -> str:
    lower = int(fields.get("levels_lower", 0))
    lag = f" {lower} level{'s' if lower > 1 else ''} lower" if lower else ""
    parts = [
        f"saves as {_with_article(fields['saves_as'])}",
        *([f"has the skills of a thief{lag}"] if "thief" in fields else []),
        *([f"counts as {_with_article(fields['ancestry'])}"] if "ancestry" in fields else []),
    ]
    return f"The class {quoted(name)} {', and '.join(parts)}"


def _read_class(name: str, row: YamlNode, base: Rulebook) -> dict[str, str]:
    fields = {
        key: value
        for key, value in row.fields(f"The class {quoted(name)}", _FIELDS).items()
        if not value.empty
    }
    if "saves_as" not in fields:
        raise row.fault(f"the class {quoted(name)} needs `saves_as`, such as `saves_as: thief`.")
    systems = [base.system, *base.systems.values()]
    found = {
        "saves_as": _known_name(fields["saves_as"], "saves_as", [n for each in systems for n in each.classes])
    }
    lower = fields["levels_lower"].text("`levels_lower`", 10) if "levels_lower" in fields else None
    if lower and not (lower.isascii() and lower.isdigit() and int(lower) <= MAX_LEVELS_LOWER):
        raise fields["levels_lower"].fault(f"`levels_lower` is a number from 0 to {MAX_LEVELS_LOWER}.")
    is_thief = fields["thief"].one_of("`thief`", _YES + _NO) in _YES if "thief" in fields else bool(lower)
    if lower and int(lower) and not is_thief:
        raise row.fault("`levels_lower` is for a class that has a thief's skills. Write `thief: yes`.")
    if is_thief:
        found |= {"thief": "yes", **({"levels_lower": str(int(lower))} if lower and int(lower) else {})}
    if "ancestry" in fields:
        found["ancestry"] = _known_name(
            fields["ancestry"], "ancestry", [n for each in systems for n in each.ancestries]
        )
    return found


def _known_name(node: YamlNode, field: str, known: list[str]) -> str:
    """Match a field's text to one of the `known` names, and return that name's proper spelling."""
    typed = node.text(f"`{field}`", MAX_CLASS_NAME_LENGTH)
    if (name := {term_key(each): each for each in known}.get(term_key(typed))) is None:
        raise node.fault(f"`{field}` can't be {quoted(typed)}. {nearest(typed, dict.fromkeys(known))}")
    return name


def _with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
