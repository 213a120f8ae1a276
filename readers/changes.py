"""What differs between two sets of house rules, in words."""

from config.classes import class_in_words
from config.overrides import RuleOverrides, rulebook
from config.sections import TABLE_SECTIONS
from rules.book import Rulebook
from rules.checks import method_of
from rules.errors import quoted


def changes(before: RuleOverrides, after: RuleOverrides, *, public: bool = False) -> list[str]:
    """Describe each difference between two sets of house rules, in a line of its own.

    Lines for the `public` tell nothing of a plain table but its name.
    """
    return [*rule_changes(before, after), *table_changes(before, after, public=public).values()]


def rule_changes(before: RuleOverrides, after: RuleOverrides) -> list[str]:
    """Describe the changes to the system, settings, classes, trap bands and wording."""
    old, new = rulebook(before), rulebook(after)
    lines = [f"The system is now {new.system.name}"] if old.system != new.system else []
    lines += [
        f"`{name}`: {quoted(str(getattr(old.house, name)))} → {quoted(str(value))}"
        for name, value in new.house
        if value != getattr(old.house, name)
    ]
    was, now = before.get("classes", {}), after.get("classes", {})
    lines += [class_in_words(name, fields) for name, fields in now.items() if fields != was.get(name)]
    lines += [f"The class {quoted(name)} is removed" for name in was if name not in now]
    if old.grades != new.grades:
        lines.append(
            "The trap bands change" if "traps" in after else "The trap bands go back to the usual ones"
        )
    return lines + [
        f"New wording for `{key}`" for key, text in new.wording.items() if text != old.wording[key]
    ]


def table_changes(before: RuleOverrides, after: RuleOverrides, *, public: bool = False) -> dict[str, str]:
    """Describe each table that is new, changed or removed, keyed by its id."""
    old, new = rulebook(before), rulebook(after)
    lines: dict[str, str] = {}
    for section in TABLE_SECTIONS:
        for id_ in sorted(before.get(section, {}).keys() | after.get(section, {}).keys()):
            trees = [each.get(section, {}).get(id_) for each in (before, after)]
            if trees[0] == trees[1]:
                continue
            was, now = getattr(old, section).get(id_), getattr(new, section).get(id_)
            if now is None:
                lines.setdefault(id_, f"Table {quoted(id_)} is removed")
            elif all(trees) or now != was:
                rows = "1 row" if len(now.bands) == 1 else f"{len(now.bands)} rows"
                shape = "" if public and section == "tables" else f": {quoted(now.dice.text)}, {rows}"
                lines[id_] = f"Table {quoted(id_)} is {'changed' if was else 'new'}{shape}"
    return lines


def check_in_words(book: Rulebook) -> str:
    method = method_of(book)
    added = {"none": "", "score": " with the score"}.get(method.bonus, " with the ability's bonus")
    target = "the score" if method.target == "score" else method.target
    return f"{method.dice}{added}, at or {method.direction} {target}"
