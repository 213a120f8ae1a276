"""Asking about rolls that parse, but that whoever has just typed them may mean another way."""

import re
from collections.abc import Sequence

from rules.dice.labels import MARKED_LABEL
from rules.dice.lookalikes import MANY_OR_MULTIPLIED, may_be_a_count
from rules.dice.pieces import Piece
from rules.dice.spelling import DICE, REPEATS, Misread, fold_dice, whole
from rules.dice.units import is_attack, is_damage

_MAY_BE_AMBIGUOUS = re.compile(r"[x×]|ice\b|attacks|rolls|d20\b[^,;]*[-+]\s*\d*d")
_TIMES_A_NUMBER = re.compile(r"\s*([x×])\s*(\d+)(?![\dd/]|[,.'\s]\d{3})(?![^\[]*\])")
_A_MEASURE = re.compile(
    r"(?i)['’′\"”″%]|(?:[cspge]p|xp|gold|silver|copper|coins?|f[eo]+t|ft|yards?|yds?|miles?|met[er]+s?"
    r"|pounds?|lbs?|(?:second|minute|hour|day|week|month|year|round|turn)s?)\b"
)
_REPEATS = re.compile(rf"[,\s]*{REPEATS}")
_DICE_AFTER_A_D20 = re.compile(rf"d20\b.*?(\s*[-+]\s*)(?={DICE})")


def ask_about_second_readings(typed: str, pieces: Sequence[Piece]) -> None:
    """Raise `Misread` at the first piece that could mean two things, with an offer for each meaning."""
    folded = fold_dice(typed)
    if not _MAY_BE_AMBIGUOUS.search(folded):
        return
    for piece, stop in zip(pieces, [*(each.start for each in pieces[1:]), len(typed)], strict=True):
        roll, is_marked = piece.expression, bool(MARKED_LABEL.match(folded, piece.end))
        times = _TIMES_A_NUMBER.search(folded, piece.start, piece.end)
        if times and roll.repeats == 1 and _could_count_rolls(int(times[2]), piece):
            multiplied = f"{typed[: times.start(1)]}*{typed[times.end(1) :]}"
            raise Misread(
                MANY_OR_MULTIPLIED, times.start(1), *_repeat_offers(typed, pieces, piece, times), multiplied
            )
        if is_marked:
            continue
        if repeats := _REPEATS.search(folded, piece.end, stop):
            offers = *_repeat_offers(typed, pieces, piece, repeats), _with_label_quoted(typed, piece)
            raise Misread("Is that how many times to roll, or part of the label?", repeats.start(), *offers)
        if is_damage(roll.label) and (more := _DICE_AFTER_A_D20.search(folded, piece.start, piece.end)):
            offers = f"{typed[: more.start(1)]}, {typed[more.end(1) :]}", _with_label_quoted(typed, piece)
            raise Misread("Is the damage a roll of its own, or part of the d20's?", more.end(1), *offers)


def _could_count_rolls(number: int, piece: Piece) -> bool:
    roll = piece.expression
    is_plausible = may_be_a_count(number) or (number == 10 and is_attack(roll) and not roll.label)
    return is_plausible and not _A_MEASURE.match(roll.label)


def _repeat_offers(typed: str, pieces: Sequence[Piece], piece: Piece, count: re.Match[str]) -> list[str]:
    """Rewrite the text with `count` as a repeat, in two ways: of every roll, and of this piece alone."""
    offers = []
    for repeated in ([each for each in pieces if not each.after_plus], [piece]):
        edits = [(each.start, each.start, f"{whole(count[0])}#") for each in repeated]
        text = typed
        for start, end, new in sorted([*edits, (*count.span(), "")], reverse=True):
            text = text[:start] + new + text[end:]
        offers.append(text)
    return offers


def _with_label_quoted(typed: str, piece: Piece) -> str:
    label = piece.expression.label
    return f'{typed[: piece.end].rstrip()} "{label}"{typed[piece.end :].partition(label)[2]}'
