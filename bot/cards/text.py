"""Words on a card: escaping them, shortening them, and showing the working of a roll."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from rules.checks import Check
from rules.dice import Roll
from rules.dice.rolling import NOTE_MARK, POOL_MARK
from rules.dice.terms import DROPPED, EXPLODED, HIT, Face
from rules.reactions import Modifier
from rules.saves import Save

_MARKUP = re.compile(r"[\\*_~|`<>\[\]#@]|:(?=//)|^[-+]|(?<=^\d)\.|(?<=^\d\d)\.", re.MULTILINE)
_CODE = re.compile(r"(`[^`\n]+`)")


def escape(text: str) -> str:
    """Somebody's text, so that Discord shows it as typed. discord.py's own escaping misses too much."""
    return _MARKUP.sub(r"\\\g<0>", text) if _MARKUP.search(text) else text


def prose(text: str) -> str:
    """Plain text with `code` spans, as a refusal is written."""
    return "".join(part if place % 2 else escape(part) for place, part in enumerate(_CODE.split(text)))


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"


def lines_within(lines: Sequence[str], room: int) -> str:
    """As many whole lines as fit, and a count of the rest."""
    used = 0
    for place, line in enumerate(lines):
        used += len(line) + 1
        if used > room - 20:
            return "\n".join([*lines[:place], f"…and {len(lines) - place:,} more"])
    return "\n".join(lines)


def dotted(*parts: object) -> str:
    return " · ".join([str(part) for part in parts if part])


def stacked(*parts: str | None) -> str:
    return "\n".join([part for part in parts if part])


def figure(number: int) -> str:
    return str(number) if 0 <= number < 10_000 else f"{number:,}".replace("-", "−")


def percent(chance: Fraction | float) -> str:
    """Never 0% or 100% for something that is not certain."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    shown = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown)


def dice(roll: Roll, notes: Sequence[str] = (), room: int = 600, form: str = "") -> str:
    """`2d6 (4, 5) + 1`, with fewer dice shown if it would not fit."""
    form = (form or roll.form) + (f" {roll.verdict.form}" if roll.verdict else "")
    plain = form.replace(POOL_MARK, " (%s)")
    line = plain % tuple([_faces(pool) for pool in roll.pools])
    shown = max(map(len, roll.pools), default=0)
    while len(line) > room and shown:
        shown //= 2
        line = plain % tuple(_faces(pool[:shown]) + "…" * (len(pool) > shown) for pool in roll.pools)
    if NOTE_MARK in line:
        first, *rest = line.split(NOTE_MARK)
        notes = [f" \\[{escape(note)}\\]" for note in notes] or [""] * len(rest)
        line = first + "".join(note + after for note, after in zip(notes, rest, strict=True))
    return line


def summed(roll: Roll, modifiers: Sequence[Modifier], total: int) -> str:
    """`2d6 (4, 5) + 1 (thief 3) = 10`, or just `1d20 (7)` where there is no sum to do."""
    if not modifiers and roll.pools == (((total, ""),),) and roll.form.endswith(POOL_MARK):
        return roll.form.replace(POOL_MARK, f" (**{total}**)")
    return f"{dice(roll)}{added(modifiers)} = **{figure(total)}**"


def added(modifiers: Iterable[Modifier]) -> str:
    return "".join(f" {'−' if value < 0 else '+'} {abs(value)} ({name})" for name, value in modifiers)


def check_line(check: Check, ability: str) -> str:
    if check.under:
        base = check.target - sum(value for _, value in check.modifiers)
        line = f"{summed(check.roll, (), check.total)} vs ≤{base}{added(check.modifiers)}"
    else:
        line = f"{summed(check.roll, check.modifiers, check.total)} vs {check.target}+"
    decided = check.natural and check.passed != (check.total <= check.target)
    margin = "" if decided else f" by {check.margin}"
    natural = f" on a natural {check.roll.total}" if decided or (check.natural and check.badly) else ""
    return f"{ability} {check.score}: {line}, {'passed' if check.passed else 'failed'}{margin}{natural}"


def save_line(save: Save, bonus_name: str, *, sourced: bool = True) -> str:
    source = f" ({save.target.source})" if sourced and save.target.source else ""
    line = summed(save.roll, [(bonus_name, save.bonus)] if save.bonus else [], save.total)
    return f"{line} vs {save.target.number}+{source}, {'saved' if save.made else 'failed'} by {save.margin}"


def _faces(pool: Sequence[Face]) -> str:
    return ", ".join([_marked(value, marks) if marks else str(value) for value, marks in pool])


def _marked(value: int, marks: str) -> str:
    shown = f"{value}!" if EXPLODED in marks else str(value)
    return f"~~{shown}~~" if DROPPED in marks else f"**{shown}**" if HIT in marks else shown
