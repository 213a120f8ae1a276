"""Saved dice with an adjustment worked into them, as `+2` is into `d20+1 >= 15 to hit`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.dice.labels import MARKED
from rules.dice.lookalikes import MANY_OR_MULTIPLIED, may_be_a_count
from rules.dice.pieces import Piece, dice_end, pieces_in
from rules.dice.reading import grouped
from rules.dice.rolling import NOTE_MARK, POOL_MARK, Expression
from rules.dice.spelling import REPEATS, Misread, fold, tidy, whole
from rules.dice.units import is_attack, is_damage
from rules.errors import Refusal, Unclear, quoted

MAX_ADJUSTMENTS = 12
ADJUSTMENT = re.compile(
    rf"(?P<repeat>{REPEATS})|(?:[-+*×/÷]|\bx)\s*d?\d|\b(?:with\s+)?(?:(?:dis)?adv(?:antage)?|dis)\b(?![-']|\s+of\b)"
)

_SAMPLE = "1d20 "  # an adjustment is read as if it followed these dice
_BOUND = re.compile(r"(?: (?:min|max) \d+)*$")
_SEPARATOR = re.compile(r"\s*(?:[,;&/]|\b(?:and|then)\b)\s*")
_LEAD_IN = re.compile(r"^(?:(?:to|on|for|the|my)[\s-]+)+")
_AN_ATTACK = re.compile(r"\b(?<!sneak )(?:hit|attacks?|atk)\b(?! points)")
_A_DENIAL = re.compile(r"\b(?:no|not|except|without)\b")
_HARM = re.compile(r"\b(?:damage|dmg|dam)\b")
_EVERY_ROLL = re.compile(r"(?:both|each|all)(?:\s+rolls?)?")


class _Adjustment(NamedTuple):
    change: str  # such as `+2`, `adv` or `twice`
    words: str  # those that follow it
    place: int  # how many commas or slashes come before it
    start: int  # in the text


def adjusted(saved: str, typed: str) -> str:
    """Work what was typed after a macro's name into its dice.

    An adjustment is for the rolls that its words name. Otherwise a repeat is for every roll, and anything
    else is for the roll in the same place of the list. The words are left out.
    """
    text = tidy(saved)
    rolls = grouped(pieces_in(text))
    for change, words, place, start in list(_adjustments(typed)):
        is_a_repeat = re.fullmatch(REPEATS, fold(change))
        named = _named(rolls, words, saved)
        if not (named or is_a_repeat or place < len(rolls)):
            raise Refusal(f"That is more adjustments than there are rolls in {quoted(saved)}.")
        times = re.fullmatch(r"[x×]\s*(\d+)", fold(change))
        if times and may_be_a_count(int(times[1])) and not (named and not _any_attack(rolls, named)):
            doubled = f"*{times[1]}{' damage' if rolls[1:] and _any_attack(rolls, [0]) and not named else ''}"
            offers = (
                typed[:start] + each + typed[start + len(change) :] for each in (f"{times[1]} times", doubled)
            )
            raise Unclear(MANY_OR_MULTIPLIED, typed, list(offers))
        for index in named or (range(len(rolls)) if is_a_repeat else [place]):
            text = _changed(text, index, change)
    return text


def repeated(saved: str, times: int) -> str:
    return adjusted(saved, f"{times} times")


def _adjustments(typed: str) -> Iterator[_Adjustment]:
    """Cut the text before each change. Nothing after `#` or in quotes is one."""
    label = MARKED.search(f" {fold(typed)}")
    folded = fold(typed)[: label.start() - 1 if label else None].rstrip()
    # A slash before a sign parts two adjustments, as in `+2/+3`.
    folded = re.sub(r"/(?=\s*[-+])", ";", folded)
    at = place = 0
    for _ in range(MAX_ADJUSTMENTS):
        if not ADJUSTMENT.match(folded, at) and (separator := _SEPARATOR.match(folded, at)):
            at, place = separator.end(), place + 1
        if at == len(folded):
            return
        end = _end_of_change(folded, at)
        following = ADJUSTMENT.search(folded, end)
        stop = following.start() if following else len(folded)
        *words, last = _SEPARATOR.split(folded[end:stop].strip())
        _check(typed[at:stop].rstrip(" ,;/&"), has_a_change=end > at or not following)
        if end > at:
            yield _Adjustment(typed[at:end].strip(), ",".join([*words, last]), place, at)
        at, place = stop, place + bool(words and not last)
    raise Refusal(f"A macro takes {MAX_ADJUSTMENTS - 1} adjustments at most.")


def _end_of_change(folded: str, at: int) -> int:
    """Where the grammar stops reading dice. A repeat is always a change by itself."""
    repeat = re.compile(REPEATS).search(folded, at)
    if repeat and repeat.start() == at:
        return repeat.end()
    text = folded[at : repeat.start() if repeat else None].partition(";")[0].rstrip()
    return at + len(text[: max(dice_end(_SAMPLE + text) - len(_SAMPLE), 0)].rstrip())


def _check(typed: str, *, has_a_change: bool) -> None:
    try:
        is_readable = has_a_change and len(list(pieces_in(f"{_SAMPLE}{typed}".rstrip()))) == 1
    except Misread:
        is_readable = False
    if not is_readable:
        raise Refusal(
            f"I can't read {quoted(typed)} as an adjustment. Straight after the name, give one such as `+2`, "
            "`-1d4`, `*2`, `adv` or `twice`, and then any words."
        )


def _named(rolls: list[list[Piece]], words: str, saved: str) -> list[int]:
    """The places of the rolls that these words name, with commas between the names."""
    parts = (_LEAD_IN.sub("", each.strip("(). ")) for each in words.split(","))
    return sorted({place for part in parts if part for place in _named_by(rolls, part, saved)})


def _named_by(rolls: list[list[Piece]], name: str, saved: str) -> list[int]:
    """Naming a roll that the macro lacks is refused."""
    if _EVERY_ROLL.fullmatch(name):
        return list(range(len(rolls)))
    is_in = re.compile(rf"\b{re.escape(name)}\b").search
    if labelled := [
        n for n, roll in enumerate(rolls) if any(is_in(fold(each.expression.label)) for each in roll)
    ]:
        return labelled
    says_attack, says_damage = _AN_ATTACK.search(name), _HARM.search(name)
    if (says_attack and says_damage) or ((says_attack or says_damage) and _A_DENIAL.search(name)):
        raise Refusal(
            f"I can't tell which rolls {quoted(name)} means. Write `to hit`, `damage` or `to hit and damage`."
        )
    attacks = [place for place, roll in enumerate(rolls) if is_attack(roll[0].expression)]
    others = [place for place in range(len(rolls)) if place not in attacks]
    if (says_attack and not attacks) or (says_damage and not others):
        raise Refusal(f"There is no {'attack' if says_attack else 'damage'} to adjust in {quoted(saved)}.")
    if says_damage or is_damage(name):
        return [place for place in others if place - 1 in attacks] or others[:1]
    return attacks if says_attack else []


def _any_attack(rolls: list[list[Piece]], places: list[int]) -> bool:
    return any(is_attack(rolls[place][0].expression) for place in places)


def _changed(text: str, index: int, change: str) -> str:
    """The saved text with one of its rolls changed. Only a multiplication reaches every part of a sum."""
    roll = grouped(pieces_in(text))[index]
    for piece in reversed(roll if _multiplies(change) else roll[:1]):
        if re.fullmatch(REPEATS, fold(change)):
            if piece.after_plus:  # it is repeated with the roll before it
                continue
            new = _with(piece.expression._replace(repeats=piece.expression.repeats * whole(change)), "")
        else:
            new = _with(
                piece.expression._replace(repeats=1) if piece.after_plus else piece.expression, change
            )
        dice = text[piece.start : piece.end]
        gap = dice[len(dice.rstrip()) :] or " " * text[piece.end : piece.end + 1].isalnum()
        text = text[: piece.start] + new + gap + text[piece.end :]
    return text


def _multiplies(change: str) -> bool:
    return fold(change).startswith(tuple("x×*/÷")) and not re.fullmatch(REPEATS, fold(change))


def _with(expression: Expression, change: str) -> str:
    """Where low rolls are good, a bonus raises the target, so that a plus always helps."""
    form = expression.form
    cut = len(_BOUND.sub("", form))
    dice, bound = form[:cut], form[cut:]
    test = " ".join(["", *expression.comparison[::2]]) if expression.comparison else ""
    if test[1:2] in ("≤", "<") and fold(change).startswith(("+", "-")):
        test += f" {change}"
    elif _multiplies(change):
        dice = f"({dice}) {re.sub('^[xX]', '*', change)}"
    elif change:
        dice += f" {change}"
    notes = iter(expression.notes)
    written = (dice + bound + test).replace(POOL_MARK, "").replace("×", "*")
    repeat = f"{expression.repeats}#" if expression.repeats != 1 else ""
    return repeat + re.sub(re.escape(NOTE_MARK), lambda mark: f"[{next(notes, '')}]", written)
