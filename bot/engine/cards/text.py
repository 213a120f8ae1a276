"""Words on a card: escaping, shortening and joining them."""

import re
from collections.abc import Sequence

_MARKUP = re.compile(r"[\\*_~|`<>\[\]#@]|:(?=//)|^[-+]|\.(?:(?<=^\d\.)|(?<=^\d\d\.))", re.MULTILINE)
_CODE = re.compile(r"(`[^`\n]+`)")


def escape(text: str) -> str:
    """Escape somebody's text so that Discord shows it as typed. discord.py's own escaping misses too much."""
    return _MARKUP.sub(lambda mark: "\\" + mark[0], text)


def prose(text: str) -> str:
    """Escape plain text but keep its `code` spans, which is how refusals are written."""
    return "".join(part if index % 2 else escape(part) for index, part in enumerate(_CODE.split(text)))


def plain_text(markdown: str) -> str:
    """Strip the formatting from a card's Markdown, and put it on one line."""
    return re.sub(r"\\(.)|\*|`|~~", lambda mark: mark[1] or "", markdown).replace("\n", "; ")


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"


def lines_within(lines: Sequence[str], room: int) -> str:
    """Join as many whole lines as fit in `room` characters, and end with a count of the rest."""
    used = 0
    for index, line in enumerate(lines):
        used += len(line) + 1
        if used > room - 20:
            return "\n".join([*lines[:index], f"…and {len(lines) - index:,} more"])
    return "\n".join(lines)


def dotted(*parts: object) -> str:
    """Join the parts that are not empty, with a dot between them."""
    return " · ".join([str(part) for part in parts if part])


def stacked(*parts: str | None) -> str:
    """Join the parts that are not empty, one to a line."""
    return "\n".join([part for part in parts if part])


def figure(number: int) -> str:
    """Format a number with a true minus sign, and with commas if it is negative or 10,000 or more."""
    return str(number) if 0 <= number < 10_000 else f"{number:,}".replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {re.sub('(?<![aeiou])y$', 'ie', noun)}s"
