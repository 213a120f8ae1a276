"""Taking a referee's spoilers out of text that the players are told, since a card would show them plainly."""

import re

# Struck-out text goes too. A spoiler that is never closed runs to the end.
_SPOILER = re.compile(r"[ \t]?(?:\|\|(.+?)(?:\|\||\Z)|~~(.+?)~~)", re.DOTALL)


def without_spoilers(text: str) -> str:
    return _SPOILER.sub("", text).strip() if _may_have_one(text) else text


def spoilers_in(*texts: str | None) -> list[str]:
    return [
        each[1] or each[2]
        for text in texts
        if text and _may_have_one(text)
        for each in _SPOILER.finditer(text)
    ]


def _may_have_one(text: str) -> bool:
    return "||" in text or "~~" in text
