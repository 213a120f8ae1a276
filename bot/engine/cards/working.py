"""The working of a roll: its dice, what was added, and what it had to reach."""

import re
from collections.abc import Iterable, Sequence

from bot.engine.cards.text import clip, dotted, escape, figure
from rules.checks import Check
from rules.dice import Roll
from rules.dice.rolling import NOTE_MARK, POOL_MARK
from rules.dice.terms import DROPPED, EXPLODED, HIT, Face
from rules.exploring import Chance
from rules.reactions import Modifier, TableRoll
from rules.saves import Save


def dice(roll: Roll, notes: Sequence[str] = (), room: int = 600, like: Roll | None = None) -> str:
    """Write out a roll, as in `2d6 (4, 5) + 1`, showing fewer dice if it is longer than `room`.

    A repeated roll takes its notation from the first one, which is given as `like`.
    """
    like = like or roll
    form = like.form + (f", needing {like.verdict.form}" if like.verdict else "")
    template = form.replace(POOL_MARK, " (%s)")
    line = template % tuple([_faces(pool) for pool in roll.pools])
    shown = max(map(len, roll.pools), default=0) if len(line) > room else 0
    while len(line) > room and shown:
        shown //= 2
        line = template % tuple(
            _faces(pool[:shown]) + ("…" if len(pool) > shown else "") for pool in roll.pools
        )
    if NOTE_MARK in line:
        first, *rest = line.split(NOTE_MARK)
        notes = [f" \\[{escape(note)}\\]" for note in notes] or [""] * len(rest)
        line = first + "".join(note + after for note, after in zip(notes, rest, strict=True))
    return line


def summed(roll: Roll, modifiers: Sequence[Modifier], total: int) -> str:
    """Write out a roll with its modifiers and its total, as in `2d6 (4, 5) + 1 (thief 3) = 10`.

    Where there is no sum to do, it is just `1d20 (7)`.
    """
    if not modifiers and roll.pools == (((total, ""),),) and roll.form.endswith(POOL_MARK):
        return roll.form.replace(POOL_MARK, f" (**{total}**)")
    return f"{dice(roll)}{added(modifiers)} = **{figure(total)}**"


def damage_line(roll: Roll, full: int, label: str) -> str:
    """Write out damage that is rolled once for several characters."""
    amount = summed(roll, (), full) if roll.pools else f"**{figure(full)}**"
    return dotted(f"Damage: {amount}", escape(label))


def added(modifiers: Iterable[Modifier]) -> str:
    """Write out modifiers, as in ` + 1 (thief 3) − 2 (dark)`."""
    return "".join(f" {'−' if value < 0 else '+'} {abs(value)} ({name})" for name, value in modifiers)


def check_line(check: Check, ability: str) -> str:
    if check.under:
        base = check.target - sum(value for _, value in check.modifiers)
        line = f"{summed(check.roll, (), check.total)} vs ≤{base}{added(check.modifiers)}"
    else:
        line = f"{summed(check.roll, check.modifiers, check.total)} vs {check.target}+"
    natural_decided = check.natural and check.passed != (check.total <= check.target)
    margin = "" if natural_decided else _margin(check.margin)
    natural = (
        f" on a natural {check.roll.total}" if natural_decided or (check.natural and check.badly) else ""
    )
    return f"{ability} {check.score}: {line}, {'passed' if check.passed else 'failed'}{margin}{natural}"


def save_line(save: Save, bonus_name: str, *, sourced: bool = True) -> str:
    source = f" ({escape(save.target.source)})" if sourced and save.target.source else ""
    modifiers = [
        *save.target.modifiers,
        *filter(None, [save.wisdom]),
        *([(bonus_name, save.bonus)] if save.bonus else []),
    ]
    line = summed(save.roll, modifiers, save.total)
    return (
        f"{line} vs {save.target.number}+{source}, {'saved' if save.made else 'failed'}{_margin(save.margin)}"
    )


def chance_line(result: Chance | Check, ability: str) -> str:
    """Write out a roll against a chance such as 2 in 6, or the ability check that takes its place."""
    if isinstance(result, Check):
        return check_line(result, ability.capitalize())
    return f"{dice(result.roll)}, needing {result.within}{' or less' if result.within > 1 else ''}"


def brief_name(name: str) -> str:
    return escape(clip(name or "Somebody", 24))


def brief_roll(who: str, result: Save | Check, *harm: object) -> str:
    """Write out a save or a check, as in `✅ Mira **16** (12 + 4) vs 13+`.

    It is short enough for a party of thirty to share a card.
    """
    if isinstance(result, Save):
        passed, needed = result.made, f"{result.target.number}+"
    else:
        passed, needed = result.passed, f"≤{result.target}" if result.under else f"{result.target}+"
    bonus = result.total - result.roll.total
    sum_ = f" ({result.roll.total} {'−' if bonus < 0 else '+'} {abs(bonus)})" if bonus else ""
    return dotted(f"{'✅' if passed else '❌'} {brief_name(who)} **{result.total}**{sum_} vs {needed}", *harm)


def without_brief_working(text: str) -> str:
    """Shorten each `brief_roll` in a text by dropping its sum and its target, leaving the total."""
    return re.sub(
        r"\*\*(-?\d+)\*\*(?: \(\d+ [−+] \d+\))? vs ≤?-?\d+\+?(?= ·|$)", r"\1", text, flags=re.MULTILINE
    )


def _margin(margin: int) -> str:
    return f" by {margin}" if margin else ", just"


def table_line(roll: TableRoll) -> str:
    ends = f"; the table ends at {figure(roll.number)}" if roll.number != roll.total else ""
    return summed(roll.roll, roll.modifiers, roll.total) + ends


def filled(pieces: Iterable[str | int], room: int) -> str:
    """Write out a table's row in about `room` characters, with the numbers rolled into it in bold."""
    text = ""
    for piece in pieces:
        shown = f"**{figure(piece)}**" if isinstance(piece, int) else escape(piece)
        if len(text) + len(shown) > room:
            return text + ("…" if isinstance(piece, int) else clip(shown, max(room - len(text), 1)))
        text += shown
    return text


def charisma_note(unused: bool) -> str:
    return "*This table takes no Charisma, so none was added.*" if unused else ""


def _faces(pool: Sequence[Face]) -> str:
    return ", ".join([_marked(value, marks) if marks else str(value) for value, marks in pool])


def _marked(value: int, marks: str) -> str:
    shown = f"{value}!" if EXPLODED in marks else str(value)
    return f"~~{shown}~~" if DROPPED in marks else f"**{shown}**" if HIT in marks else shown
