"""An option, declared once as a dataclass field, for commands, forms, buttons and the log."""

import re
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from typing import Any, Literal, TypeVar, cast

from rules.dice.spelling import fold
from rules.errors import Refusal, either, quoted

T = TypeVar("T")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")
# Discord sends what a suggestion said, not its value, when a command is pasted or edited.
_SCENE_LINE = re.compile(r".* \((#\d+)(?:, over)?\)")
_NAME_THEN_MORE = re.compile(r"([^\s:]+)(?: \(as quoted\))?: .*")
_VALUE_IN_SUGGESTION = {
    **dict.fromkeys(("traps", "encounters"), _SCENE_LINE),
    **dict.fromkeys(("tables", "reaction_tables", "settings"), _NAME_THEN_MORE),
    "values": re.compile(r"(\S+) \(now\)"),
    "characters": re.compile(r"(.*) · [a-z -]*\d*"),
}


@dataclass(frozen=True, slots=True)
class Option:
    kind: Literal["number", "text", "choice", "flag", "person", "channel", "file"]
    help: str
    low: int = 0
    high: int = 0  # for text, its greatest length
    choices: tuple[str, ...] = ()
    suggest: str = ""  # the name of a function in suggestions.py
    label: str = ""  # in a form
    required: bool = False

    def read(self, name: str, value: Any) -> Any:
        """The value, checked, from what Discord or a form gave. Blank text is None."""
        if self.kind == "number":
            if isinstance(value, str):
                digits = "".join(fold(value).split())
                if not value.strip():
                    return None
                value = int(digits) if re.fullmatch(r"[-+]?[0-9]{1,15}", digits) else value
            if isinstance(value, int) and self.low <= value <= self.high:
                return value
            span = f"{self.low} to {self.high:,}"
            raise Refusal(f"`{name}` is a whole number from {span}, not {quoted(str(value), 30)}.")
        if self.kind == "choice" and value not in self.choices:
            raise Refusal(f"`{name}` is {either(map(quoted, self.choices))}.")
        if self.kind == "text":
            value = printable(str(value))
            if (line := _VALUE_IN_SUGGESTION.get(self.suggest)) and (found := line.fullmatch(value)):
                value = found[1]
            if len(value) > self.high:
                raise Refusal(f"`{name}` may be {self.high:,} characters long at most.")
            return value or None
        return value


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text).strip()


def _field(option: Option) -> Any:
    return field(default=MISSING if option.required else None, metadata={"option": option})


def number(help: str, low: int, high: int, **more: Any) -> Any:
    return _field(Option("number", help, low, high, **more))


def text(help: str, longest: int, **more: Any) -> Any:
    return _field(Option("text", help, high=longest, **more))


def choice(help: str, choices: tuple[str, ...], **more: Any) -> Any:
    return _field(Option("choice", help, choices=choices, **more))


def other(kind: Literal["flag", "person", "channel", "file"], help: str, **more: Any) -> Any:
    return _field(Option(kind, help, **more))


@cache
def options_of(kind: Any) -> dict[str, Option]:
    """By field name. A trailing underscore, as in `class_`, is not part of the name that people see."""
    return {each.name: each.metadata["option"] for each in fields(kind)}


def read_options(kind: type[T], given: Mapping[str, Any]) -> T:
    values = {}
    for name, option in options_of(cast(Any, kind)).items():
        if (value := given.get(name)) is not None:
            value = values[name] = option.read(name.rstrip("_"), value)
        if value is None and option.required:
            raise Refusal(f"`{name}` is missing. {option.help}.")
    return kind(**values)


def inputs_of(options: Any) -> dict[str, Any]:
    """The numbers and choices that were given. Text is logged apart, among the words."""
    return {
        name.rstrip("_"): value
        for name, option in options_of(options.__class__).items()
        if (value := getattr(options, name)) is not None and option.kind in ("number", "choice", "flag")
    }
