"""Saved dice with an adjustment worked into them, as `+2` is into `d20+1 >= 15 to hit`."""

import re
from collections.abc import Sequence

from rules.dice.pieces import dice_end, pieces_in
from rules.dice.reading import grouped
from rules.dice.rolling import NOTE_MARK, POOL_MARK, Expression
from rules.dice.spelling import Misread, fold, tidy
from rules.errors import Refusal, quoted

_BOUND = re.compile(r"(?: (?:min|max) \d+)*$")


def adjusted(saved: str, adjustments: Sequence[str]) -> str:
    """The first adjustment is for the first roll, and so on. Words after one are checked, and left out."""
    text = tidy(saved)
    firsts = [group[0] for group in grouped(pieces_in(text))]
    if len(adjustments) > len(firsts):
        raise Refusal(f"That is more adjustments than there are rolls in {quoted(saved)}.")
    for piece, typed in reversed(list(zip(firsts, adjustments, strict=False))):
        if change := _without_words(typed):
            dice = text[piece.start : piece.end]
            gap = dice[len(dice.rstrip()) :] or " " * text[piece.end : piece.end + 1].isalnum()
            text = text[: piece.start] + _with(piece.expression, change) + gap + text[piece.end :]
    return text


def _without_words(typed: str) -> str:
    """It is read as if it followed some dice."""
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
    return sample[len("1d20 ") : dice_end(sample)].strip()


def _with(expression: Expression, change: str) -> str:
    """Where low rolls are good, a bonus raises the target, so that a plus always helps."""
    form = expression.form
    cut = len(_BOUND.sub("", form))
    dice, bound = form[:cut], form[cut:]
    test = " ".join(["", *expression.comparison[::2]]) if expression.comparison else ""
    sign = fold(change)[0]
    if test[1:2] in ("≤", "<") and sign in "+-":
        test += f" {change}"
    elif sign in "x×*/÷":
        dice = f"({dice}) {change}"
    else:
        dice += f" {change}"
    notes = iter(expression.notes)
    whole = (dice + bound + test).replace(POOL_MARK, "").replace("×", "*")
    repeat = f"{expression.repeats}#" if expression.repeats > 1 else ""
    return repeat + re.sub(re.escape(NOTE_MARK), lambda mark: f"[{next(notes, '')}]", whole)
