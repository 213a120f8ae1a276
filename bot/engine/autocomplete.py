"""Suggestions for a text option. They are shown to whoever is typing, so they hold no secret."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from bot.engine.names import name_key

if TYPE_CHECKING:
    from bot.engine.context import GameContext

MAX_SUGGESTIONS = 25
MAX_SUGGESTION_LENGTH = 100
# Finds the value `hiring` in a label such as `hiring: Hiring, 2d6`.
VALUE_BEFORE_COLON = re.compile(r"([^\s:]+)(?: \([^():]+\))?: .*")


class Suggestion(NamedTuple):
    label: str
    value: str


class Typing(NamedTuple):
    """What somebody has typed so far in a command."""

    text: str
    other_options: Mapping[
        str, object
    ]  # the command's other options. They are unchecked, and any may be absent


@dataclass(frozen=True)
class Autocomplete:
    source: Callable[[GameContext, Typing], Iterable[Suggestion]]
    # Discord sends a suggestion's label in place of its value when a command is pasted or edited.
    # This finds the value in a label, as its first group.
    value_in_label: re.Pattern[str] | None = None

    def suggest(self, context: GameContext, typing: Typing) -> list[Suggestion]:
        """Get the suggestions from `source`, within Discord's limits and with each value once."""
        labels = {
            value: label
            for label, value in self.source(context, typing)
            if len(value) <= MAX_SUGGESTION_LENGTH
        }
        return [Suggestion(_shortened(label), value) for value, label in labels.items()][:MAX_SUGGESTIONS]

    def value_of(self, text: str) -> str:
        """Return the value in a pasted label, or the text unchanged if it is not a label."""
        found = self.value_in_label.fullmatch(text) if self.value_in_label else None
        return found[1] if found else text


def plain(values: Iterable[str]) -> list[Suggestion]:
    return [Suggestion(value, value) for value in values]


def matching(typed: str, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """Pick the suggestions whose labels contain the typed text, the closest first."""
    key = name_key(typed)
    found = [each for each in suggestions if key in name_key(each.label)]
    return sorted(
        found, key=lambda each: (name_key(each.value) != key, not name_key(each.label).startswith(key))
    )


def typed_first(typed: str, suggestions: list[Suggestion]) -> list[Suggestion]:
    """Put what was typed before the suggestions, for an option where any text will do.

    Enter takes the first suggestion, so it would otherwise replace what was typed. Text that is too long to
    be a suggestion gets none at all.
    """
    if len(typed) > MAX_SUGGESTION_LENGTH:
        return []
    return [Suggestion(typed, typed), *suggestions] if typed else suggestions


def _shortened(label: str) -> str:
    return label if len(label) <= MAX_SUGGESTION_LENGTH else label[: MAX_SUGGESTION_LENGTH - 1] + "…"
