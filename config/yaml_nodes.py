"""YAML as plain text, lists and mappings that remember their lines.

Nothing is converted on the way in, so `no` stays a word and `08` or `01-05` stay as they were typed.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from rules.errors import Refusal, nearest, quoted

MAX_VALUES = 10_000
MAX_NESTING = 10
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
# Non-breaking spaces that were pasted from a web page, where YAML needs plain ones.
_PASTED_SPACE = re.compile("(?m)^[ \u00a0]+|(?<=:)\u00a0")
_CUT_SHORT = re.compile(r"[ \t]+#\d")


@dataclass(frozen=True, slots=True)
class YamlNode:
    value: str | list[YamlNode] | dict[str, YamlNode]
    line: int = 0

    @property
    def empty(self) -> bool:
        return not self.value or self.value in ("null", "~")

    def fault(self, message: str) -> Refusal:
        """Make a refusal that names this node's line, if it has one."""
        return Refusal(f"Line {self.line}: {message}" if self.line else message)

    def text(self, what: str, limit: int) -> str:
        if not isinstance(self.value, str):
            raise self.fault(f"{what} must be text. If it begins with a bracket, put it in double quotes.")
        text = " ".join(_CONTROL.sub(" ", self.value).split())
        if len(text) > limit:
            raise self.fault(f"{what} is {len(text):,} characters long, and the limit is {limit:,}.")
        return text

    def one_of(self, what: str, choices: Iterable[Any]) -> Any:
        text = self.text(what, 100).casefold()
        text = text if text in choices else text.replace("/", "").replace(" ", "-")
        if text not in choices:
            raise self.fault(f"{what} can't be {quoted(text)}. {nearest(text, choices)}")
        return text

    def mapping(self, what: str) -> dict[str, YamlNode]:
        if self.empty:
            return {}
        if not isinstance(self.value, dict):
            raise self.fault(f"{what} must be indented lines of `key: value`, with a space after the colon.")
        return self.value

    def fields(self, what: str, known: Iterable[str]) -> dict[str, YamlNode]:
        """Read a mapping, refusing a key that is unknown or given twice. The keys' case does not matter."""
        fields: dict[str, YamlNode] = {}
        for typed, value in self.mapping(what).items():
            key = field_name(typed)
            if key not in known:
                raise value.fault(f"{what} has no key {quoted(typed)}. {nearest(key, known)}")
            if key in fields:
                raise value.fault(_given_twice(typed, fields[key]))
            fields[key] = value
        return fields

    def plain(self) -> Any:
        """Convert this node to ordinary strings, lists and dicts."""
        if isinstance(self.value, dict):
            return {key: value.plain() for key, value in self.value.items()}
        return self.value if isinstance(self.value, str) else [item.plain() for item in self.value]


def field_name(typed: str) -> str:
    return re.sub(r"[-\s]+", "_", typed.strip().casefold())


def from_plain(plain: Any) -> YamlNode:
    """Convert ordinary strings, lists and dicts to nodes, undoing `YamlNode.plain`."""
    if isinstance(plain, dict):
        return YamlNode({key: from_plain(value) for key, value in plain.items()})
    return YamlNode([from_plain(item) for item in plain] if isinstance(plain, list) else str(plain))


def read_yaml(text: str) -> YamlNode:
    try:
        return _YamlReader(_PASTED_SPACE.sub(lambda found: " " * len(found[0]), text)).document()
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if error.context and "scanning" in error.context else error.problem_mark
        cure = "Indent with spaces, and put double quotes round text that holds `: ` or begins with a sign."
        raise Refusal(
            f"Line {mark.line + 1 if mark else 1}: this is not YAML ({error.problem}). {cure}"
        ) from None
    except yaml.YAMLError:
        raise Refusal("That is not a text file. Save it as plain text.") from None


def _given_twice(key: str, first: YamlNode) -> str:
    return f"{quoted(key)} is given twice, first on line {first.line}. Remove or rename one."


class _YamlReader:
    def __init__(self, text: str) -> None:
        self._lines = text.splitlines()
        self._events: Iterator[Any] = yaml.parse(text, yaml.CBaseLoader)
        self._anchors: dict[str, tuple[YamlNode, int]] = {}
        self._values = 0

    def document(self) -> YamlNode:
        found = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                value = self._value(event, 0)
                if found and value.value:
                    raise value.fault("a second document begins here. Remove the `---` above it.")
                found = found or value
        return found or YamlNode("", 1)

    def _value(self, event: Any, depth: int) -> YamlNode:
        here = YamlNode("", event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise here.fault("an alias must follow its anchor. If this is text, put it in double quotes.")
            found, size = self._anchors[event.anchor or ""]
            self._count(size, here)
            return found
        if event.tag:
            raise here.fault("YAML tags are not read. If this is text, put it in double quotes.")
        if depth > MAX_NESTING:
            raise here.fault(f"values may nest {MAX_NESTING} deep at most.")
        before = self._values
        self._count(1, here)
        if isinstance(event, yaml.ScalarEvent):
            found = YamlNode(self._scalar(event, here), here.line)
        elif isinstance(event, yaml.SequenceStartEvent):
            found = YamlNode([self._value(item, depth + 1) for item in self._inside()], here.line)
        else:
            found = YamlNode(self._mapping(depth), here.line)
        if event.anchor:
            self._anchors[event.anchor] = found, self._values - before
        return found

    def _scalar(self, event: Any, here: YamlNode) -> str:
        end = event.end_mark
        if (
            not event.style
            and end.line < len(self._lines)
            and _CUT_SHORT.match(self._lines[end.line], end.column)
        ):
            raise here.fault("YAML would drop everything from the # on. Put the text in double quotes.")
        return str(event.value)

    def _mapping(self, depth: int) -> dict[str, YamlNode]:
        merged: dict[str, YamlNode] = {}
        own: dict[str, YamlNode] = {}
        for key in self._inside():
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarEvent):
                raise YamlNode("", line).fault("a key must be plain text.")
            value = YamlNode(self._value(next(self._events), depth + 1).value, line)
            if key.value == "<<":
                merged |= value.mapping("`<<`")
            elif key.value in own:
                raise value.fault(_given_twice(key.value, own[key.value]))
            else:
                own[key.value] = value
        return merged | own

    def _inside(self) -> Iterator[Any]:
        """Yield the parser's events up to the end of the current list or mapping."""
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _count(self, values: int, here: YamlNode) -> None:
        self._values += values
        if self._values > MAX_VALUES:
            raise here.fault(f"the file passes {MAX_VALUES:,} values, counting what aliases repeat. Trim it.")
