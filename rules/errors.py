"""Refusals: the errors that are worded for the person at the table."""

from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz, process


class Refusal(Exception):
    """Something that cannot be done, and why. The message is plain text with `code` spans."""


class Unclear(Refusal):
    """A refusal of what was `typed`, with `offers`: whole texts that might have been meant instead."""

    def __init__(self, reason: str, typed: str, offers: Sequence[str]) -> None:
        super().__init__(reason, typed, offers)
        self.reason = reason
        self.typed = typed
        self.offers = offers

    def __str__(self) -> str:
        offers = [quoted(offer, 600) for offer in self.offers]
        return f"{self.reason}\nTry {either(offers)}." if offers else self.reason


def quoted(text: str, limit: int = 120) -> str:
    """Wrap somebody's text in a code span for a message, on one line and cut to `limit`."""
    text = " ".join(text.replace("`", "'").split()) or " "
    return f"`{text if len(text) <= limit else text[: limit - 1] + '…'}`"


def either(words: Iterable[str], joint: str = "or") -> str:
    """Join words as `a, b or c`."""
    *most, last = words
    return f"{', '.join(most)} {joint} {last}" if most else last


def nearest(typed: str, known: Iterable[str]) -> str:
    """Write a hint that suggests the closest known word, or lists the first few if none is close."""
    words = list(known)
    if close := process.extractOne(typed.casefold(), words, scorer=fuzz.ratio, score_cutoff=60):
        return f"Did you mean {quoted(close[0])}?"
    return f"Try {either(quoted(word) for word in words[:8])}." if words else ""


def near_miss(typed: str, known: Iterable[str]) -> str | None:
    """Find the known name that `typed` looks like a typo for, as `Soots` does for `Soot`.

    Return None if no name is close, or if `typed` is itself the closest.
    """
    found = process.extractOne(typed, list(known), scorer=fuzz.ratio, processor=_comparable, score_cutoff=85)
    return found[0] if found and found[0].casefold() != typed.casefold() else None


def _comparable(name: str) -> str:
    return name.casefold().removeprefix("the ")
