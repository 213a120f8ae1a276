"""Declaring a command's options.

One annotated field gives the slash option, its box in a form, its check and its place in the log:

    @dataclass(kw_only=True)
    class Listen(Options):
        chance: Annotated[int | None, Number("In 6", 1, 6)] = None

A field with no default is required. A trailing underscore, as in `class_`, is not shown to people.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, MISSING, dataclass, fields, replace
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self, get_type_hints

from bot.engine.autocomplete import Autocomplete
from rules.dice.spelling import fold
from rules.errors import Refusal, either, quoted

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")


class Person(NamedTuple):
    id: int
    name: str
    bot: bool


class Channel(NamedTuple):
    id: int
    usable: bool  # whether the person who named it can see it and use commands there
    public_thread: bool
    thread_of: int | None


class Upload(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True)
class Option:
    logged: ClassVar[bool] = False  # whether its value is kept in an entry's `inputs`

    help: str
    _: KW_ONLY
    label: str = ""  # its label in a form
    required: bool = False
    makes_private: bool = False  # if it is given, the reply is private, so nobody else can read it

    def read(self, name: str, value: Any) -> Any:
        """Check and convert a value from a command, a button or a form. Blank text becomes None."""
        return value


@dataclass(frozen=True)
class Number(Option):
    logged = True

    low: int
    high: int

    def read(self, name: str, value: int | str) -> int | None:
        if isinstance(value, str):
            if not value.strip():
                return None
            if re.fullmatch(r"[-+]?[0-9]{1,15}", digits := "".join(fold(value).split())):
                value = int(digits)
        if isinstance(value, int) and self.low <= value <= self.high:
            return value
        raise Refusal(
            f"`{name}` is a whole number from {self.low} to {self.high:,}, not {quoted(str(value), 30)}."
        )


@dataclass(frozen=True)
class Text(Option):
    max_length: int
    autocomplete: Autocomplete | None = None
    takes_offers: bool = False  # whether a refusal of this text has a button for each correction

    def read(self, name: str, value: object) -> str | None:
        text = printable(str(value))
        if self.autocomplete:
            text = self.autocomplete.value_of(text)
        if len(text) > self.max_length:
            raise Refusal(f"`{name}` may be {self.max_length:,} characters long at most.")
        return text or None


class Term(Text):
    """One of the game's own words, such as a class. An action checks it against the game's rules."""

    logged = True


class Lines(Text):
    """Text from a form that keeps its lines and its tabs."""

    def read(self, name: str, value: object) -> str | None:
        return str(value) if super().read(name, value) else None


@dataclass(frozen=True)
class Choice(Option):
    logged = True

    choices: tuple[str, ...]

    def read(self, name: str, value: str) -> str:
        if value not in self.choices:
            raise Refusal(f"`{name}` is {either(map(quoted, self.choices))}.")
        return value


@dataclass(frozen=True)
class Flag(Option):
    logged = True

    def read(self, name: str, value: object) -> bool:
        return value in (True, "True")


@dataclass(frozen=True, kw_only=True)
class Seal(Flag):
    """A flag that asks for a secret roll. Unlike other private options, it is no secret when False."""

    makes_private: bool = True


class AnswerOption(Option):
    """An option that is not in the slash command. Only the answer to a question fills it in."""


class PersonOption(Option):
    """An option whose value is a `Person`."""


class ChannelOption(Option):
    """An option whose value is a `Channel`."""


@dataclass(frozen=True)
class FileOption(Option):
    """An option whose value is an `Upload`."""

    check_size: Callable[[int], None]  # refuses a file that is too big, before it is downloaded


@dataclass(kw_only=True)
class Options:
    """The options of one command or form. A subclass declares each as an annotated field."""

    @classmethod
    def declared(cls) -> dict[str, Option]:
        """Return the options that this class declares, by field name."""
        kind: type = cls
        return _declared(kind)

    @classmethod
    def read(cls, given: Mapping[str, object]) -> Self:
        """Check the values that were given. Any that this class does not declare are left out."""
        kind: type = cls
        declared = _declared(kind)
        values = {
            name: declared[name].read(name.rstrip("_"), value)
            for name, value in given.items()
            if value is not None and name in declared
        }
        for name in _required(kind):
            if values.get(name) is None:
                raise Refusal(f"`{name}` is missing. {declared[name].help}.")
        return cls(**values)

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    @property
    def is_private(self) -> bool:
        return self.any_private(self.given())

    @classmethod
    def any_private(cls, given: Mapping[str, object]) -> bool:
        """Say whether any of the given options makes the reply private."""
        kind: type = cls
        private = _private(kind)
        return any(name in private and value not in private[name] for name, value in given.items())

    def inputs(self) -> dict[str, object]:
        """Return the numbers, terms, choices and flags, for the log. Free text belongs in `user_text`."""
        declared = self.declared()
        return {name.rstrip("_"): value for name, value in self.given().items() if declared[name].logged}


@cache
def _declared(kind: type) -> dict[str, Option]:
    hints = get_type_hints(kind, include_extras=True)
    return {
        field.name: replace(hints[field.name].__metadata__[0], required=field.default is MISSING)
        for field in fields(kind)
    }


@cache
def _required(kind: type) -> list[str]:
    return [name for name, option in _declared(kind).items() if option.required]


@cache
def _private(kind: type) -> dict[str, tuple[bool | None, ...]]:
    """Find each private option, with the values of it that are no secret."""
    options = _declared(kind).items()
    return {
        name: (None, False) if isinstance(each, Seal) else (None,)
        for name, each in options
        if each.makes_private
    }


def printable(text: str) -> str:
    """Replace control characters and other unprintable ones with spaces, and trim the ends."""
    return _UNPRINTABLE.sub(" ", text).strip()


# Options that many commands take.
def roll_modifier(help: str) -> Number:
    return Number(help, -100, 100)


def ability_score(help: str, label: str) -> Number:
    return Number(help, 3, 18, label=label)


def save_target(help: str) -> Number:
    return Number(help, 1, 30, label="The number to reach on d20")


SecretFlag = Annotated[bool | None, Seal("Only you and the referees see the result; the channel gets a seal")]
# The answer to the question that `GameContext.place_for_players` may ask.
WhereOption = Annotated[str | None, AnswerOption("The channel to post it in")]
