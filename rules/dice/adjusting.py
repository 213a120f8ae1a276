"""Saved dice with an adjustment worked into them, as `+2` is into `d20+1 >= 15 to hit`."""

import re
from collections.abc import Sequence
from itertools import chain

from rules.dice.pieces import Piece, dice_end, pieces_in
from rules.dice.reading import grouped
from rules.dice.rolling import NOTE_MARK, POOL_MARK, Expression
from rules.dice.spelling import Misread, fold, tidy
from rules.dice.units import is_attack, is_damage
from rules.errors import Refusal, quoted

_BOUND = re.compile(r"(?: (?:min|max) \d+)*$")


def adjusted(saved: str, adjustments: Sequence[str]) -> str:
    """Each adjustment is for the roll that its words name, or else for the next. The words are left out."""
    text = tidy(saved)
    groups = grouped(pieces_in(text))
    changes: dict[Piece, str] = {}
    for place, typed in enumerate(adjustments):
        change, words = _split(typed)
        named = _named(groups, words) if change else []
        if not named and place >= len(groups):
            raise Refusal(f"That is more adjustments than there are rolls in {quoted(saved)}.")
        group = named or groups[place]
        for piece in group if _multiplies(change) else group[:1]:
            if change and changes.setdefault(piece, change) is not change:
                raise Refusal(
                    f"Two of those adjustments are for the same roll in {quoted(saved)}. Give it one."
                )
    for piece in sorted(changes, key=lambda piece: -piece.start):
        dice = text[piece.start : piece.end]
        gap = dice[len(dice.rstrip()) :] or " " * text[piece.end : piece.end + 1].isalnum()
        text = text[: piece.start] + _with(piece.expression, changes[piece]) + gap + text[piece.end :]
    return text


def _named(groups: list[list[Piece]], words: str) -> list[Piece]:
    """The roll with that label; or for any kind of damage, the first roll that is no attack."""
    words = words.casefold().removeprefix("to ")
    labelled = (
        each for each in groups if words and any(words in piece.expression.label.casefold() for piece in each)
    )
    harmful = (each for each in groups if is_damage(words) and not is_attack(each[0].expression))
    return next(chain(labelled, harmful), [])


def _multiplies(change: str) -> bool:
    return fold(change).startswith(tuple("x×*/÷"))


def _split(typed: str) -> tuple[str, str]:
    """The change and its words. It is read as if it followed some dice."""
    sample = f"1d20 {typed}".rstrip()
    try:
        is_one_roll = len(list(pieces_in(sample))) == 1
    except Misread:
        is_one_roll = False
    if not is_one_roll:
        raise Refusal(
            f"I can't read {quoted(typed)} as an adjustment. Straight after the name, give one such as `+2`, "
            "`-1d4`, `x2` or `adv`, and then any words."
        )
    end = dice_end(sample)
    return sample[len("1d20 ") : end].strip(), sample[end:]


def _with(expression: Expression, change: str) -> str:
    """Where low rolls are good, a bonus raises the target, so that a plus always helps."""
    form = expression.form
    cut = len(_BOUND.sub("", form))
    dice, bound = form[:cut], form[cut:]
    test = " ".join(["", *expression.comparison[::2]]) if expression.comparison else ""
    sign = fold(change)[0]
    if test[1:2] in ("≤", "<") and sign in "+-":
        test += f" {change}"
    elif _multiplies(change):
        dice = f"({dice}) {change}"
    else:
        dice += f" {change}"
    notes = iter(expression.notes)
    whole = (dice + bound + test).replace(POOL_MARK, "").replace("×", "*")
    repeat = f"{expression.repeats}#" if expression.repeats > 1 else ""
    return repeat + re.sub(re.escape(NOTE_MARK), lambda mark: f"[{next(notes, '')}]", whole)
