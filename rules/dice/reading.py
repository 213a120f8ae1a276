"""Parsing text into dice expressions. A refusal points at the fault and offers what would work."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from rules.dice.offers import explain_misread
from rules.dice.pieces import Piece, pieces_in
from rules.dice.pools import expected_dice
from rules.dice.rolling import Expression
from rules.dice.second_readings import ask_about_second_readings
from rules.dice.spelling import BOOK_DICE, Misread, tidy
from rules.dice.terms import MAX_DICE, TOO_MANY_DICE
from rules.dice.units import adds_to, summed
from rules.errors import Refusal, quoted

MAX_EXPRESSION_LENGTH = 500
MAX_ROLLS = 10
MAX_STEPS = 5_000
MAX_WAYS_TO_FALL = 10_000
MAX_DAMAGE_DICE = 100
_SIGN = re.compile(r"[+−*÷]| m| [≥≤<>=] ")


@lru_cache(maxsize=2048)
def parse_rolls(text: str) -> tuple[Expression, ...]:
    """Parse one or several rolls as somebody types them for `/roll`, asking about any with two meanings."""
    return _read_or_explain(text, _rolls_just_typed)


@lru_cache(maxsize=512)
def parse_settled_rolls(text: str) -> tuple[Expression, ...]:
    """Parse rolls that were accepted before, such as a macro's, without asking about them again."""
    return _read_or_explain(text, lambda typed: _rolls(typed, list(pieces_in(typed))))


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """Parse one roll, or a flat number. Everything joined by a plus is added up, whatever its label."""
    return _read_or_explain(text, _one_roll)


@lru_cache(maxsize=2048)
def parse_amount(text: str) -> Expression:
    """Parse dice that give one number, as damage does, with no comparison or repeat."""
    return _read_or_explain(text, _amount)


def parse_table_dice(text: str) -> Expression:
    """Parse the dice of a table or a check, which must fall in few enough ways to count them all."""
    expression = parse_amount(text)
    pools = expression.pools
    if not pools or expression.label or expression.notes:
        raise Refusal(f"{quoted(text)} must be dice and nothing else, such as `2d6`.")
    if any(pool.explode or (pool.reroll and not pool.reroll_once) for pool in pools):
        raise Refusal(f"{quoted(text)} could roll on for ever. Dice here may not explode or use `rr`.")
    if expression.ways > MAX_WAYS_TO_FALL:
        raise Refusal(f"{quoted(text)} can fall more than {MAX_WAYS_TO_FALL:,} ways, the limit here.")
    return expression


def grouped(
    pieces: Iterable[Piece], adds: Callable[[Expression, Expression], bool] = adds_to
) -> list[list[Piece]]:
    """Group pieces into rolls. A piece after a plus joins the roll before it if `adds` says so."""
    groups: list[list[Piece]] = []
    for piece in pieces:
        later = piece.expression
        if piece.after_plus and later.repeats == 1 and not groups[-1][-1].expression.comparison:
            first = groups[-1][0].expression
            if adds(first, later):
                groups[-1].append(piece)
                continue
            piece = piece._replace(expression=later._replace(repeats=first.repeats))
        groups.append([piece])
        if len(groups) > MAX_ROLLS:
            raise Refusal(
                f"That is more than {MAX_ROLLS} rolls, the limit. For the same dice, repeat: `12#1d6`."
            )
    return groups


def _read_or_explain[T](text: str, read: Callable[[str], T]) -> T:
    """Tidy the text and `read` it, turning any `Misread` into a refusal with offers that work."""
    if not (typed := tidy(_check_length(text))):
        raise Refusal("Give some dice, such as `2d6+1`.")
    try:
        return read(typed)
    except Misread as misread:
        raise explain_misread(text, typed, misread, lambda offer: read(_check_length(offer))) from None


def _check_length(text: str) -> str:
    if len(text) > MAX_EXPRESSION_LENGTH:
        raise Refusal(f"A dice expression may be {MAX_EXPRESSION_LENGTH} characters long at most.")
    return text


def _rolls_just_typed(typed: str) -> tuple[Expression, ...]:
    rolls = _rolls(typed, pieces := list(pieces_in(typed)))
    ask_about_second_readings(typed, pieces)
    return rolls


def _rolls(typed: str, pieces: list[Piece]) -> tuple[Expression, ...]:
    groups = grouped(pieces)
    for group in groups:
        if not (group[0].expression.pools or group[0].after_plus):
            raise _no_dice(typed, group[0])
    return _expressions(groups)


def _one_roll(typed: str) -> Expression:
    first, *more = _expressions(grouped(pieces_in(typed), lambda first, later: True))
    if more:
        raise Refusal(f"{quoted(typed)} is several rolls, and only one is wanted here. Join them with `+`.")
    return first


def _amount(typed: str) -> Expression:
    expression = _one_roll(typed)
    if expression.comparison or expression.repeats > 1:
        raise Refusal(f"{quoted(typed)} must give one number, as `2d6+1` does: no comparison or repeat.")
    if sum(map(expected_dice, expression.pools)) > MAX_DAMAGE_DICE:
        raise Refusal(f"{quoted(typed)} takes more than {MAX_DAMAGE_DICE} dice, the limit here.")
    return expression


def _expressions(groups: list[list[Piece]]) -> tuple[Expression, ...]:
    """Sum each group of pieces into one expression, and enforce the limits on dice and steps."""
    rolls, dice, steps = [], 0.0, 0
    for group in groups:
        roll = summed([piece.expression for piece in group]) if group[1:] else group[0].expression
        rolls.append(roll)
        dice += roll.repeats * (sum(map(expected_dice, roll.pools)) or 1)
        if roll.repeats > 1:
            steps += roll.repeats * (len(_SIGN.findall(roll.text)) + 1)
    if steps > MAX_STEPS:
        raise Refusal(
            f"Counting repeats, that has more than {MAX_STEPS:,} numbers and dice to work out, the limit."
        )
    if dice > MAX_DICE:
        raise Refusal(TOO_MANY_DICE)
    return tuple(rolls)


def _no_dice(typed: str, piece: Piece) -> Misread:
    """Make the error for a roll with no dice, offering `d20+3` for a bare `+3` and `d6` for a bare `6`."""
    is_a_size = typed.isdecimal() and int(typed) in BOOK_DICE
    offers = [f"d20{typed}"] if typed[0] in "+-" else [f"d{typed}"] if is_a_size else []
    return Misread("There are no dice in that. Give some, such as `2d6+1`.", piece.start, *offers)
