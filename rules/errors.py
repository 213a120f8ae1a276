"""Refusals: the errors that are worded for the person at the table."""

from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz, process


class Refusal(Exception):
    """Something that cannot be done, and why. The message is plain text with `code` spans."""


class Unclear(Refusal):
    """Some text that can't be used as it was `typed`, with the whole texts that might have been meant."""

    def __init__(self, reason: str, typed: str, offers: Sequence[str]) -> None:
        super().__init__(reason, typed, offers)
        self.reason = reason
        self.typed = typed
        self.offers = offers

    def __str__(self) -> str:
        offers = [quoted(offer, 600) for offer in self.offers]
        return f"{self.reason}\nTry {either(offers)}." if offers else self.reason


def quoted(text: str, limit: int = 120) -> str:
    """Somebody's text as a code span for a refusal."""
    text = " ".join(text.replace("`", "'").split()) or " "
    return f"`{text if len(text) <= limit else text[: limit - 1] + '…'}`"


def either(words: Iterable[str], joint: str = "or") -> str:
    """`a, b or c`."""
    *most, last = words
    return f"{', '.join(most)} {joint} {last}" if most else last


def nearest(typed: str, known: Iterable[str]) -> str:
    """A sentence that offers the closest known word, or else the first few."""
    words = list(known)
    if close := process.extractOne(typed.casefold(), words, scorer=fuzz.ratio, score_cutoff=60):
        return f"Did you mean {quoted(close[0])}?"
    return f"Try {either(quoted(word) for word in words[:8])}." if words else ""


def near_miss(typed: str, known: Iterable[str]) -> str | None:
    """The known name that this is a slip away from, as `Soots` is from `Soot`. None if it is one of them."""
    found = process.extractOne(typed, list(known), scorer=fuzz.ratio, processor=_bare, score_cutoff=85)
    return found[0] if found and found[0].casefold() != typed.casefold() else None


def _bare(name: str) -> str:
    return name.casefold().removeprefix("the ")
