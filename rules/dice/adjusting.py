"""Working an adjustment into a macro's saved dice, such as `+2` into `d20+1 >= 15 to hit`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.dice.labels import MARKED_LABEL
from rules.dice.lookalikes import MANY_OR_MULTIPLIED, may_be_a_count
from rules.dice.offers import MAX_OFFERS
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

_A_REPEAT = re.compile(REPEATS)
_STAND_IN_DICE = "1d20 "  # an adjustment is read as if it followed these dice
_BOUND = re.compile(r"(?: (?:min|max) \d+)*$")
_SEPARATOR = re.compile(r"\s*(?:[,;&/]|\b(?:and|then)\b)\s*")
_LEAD_IN = re.compile(r"^(?:(?:to|on|for|the|my)[\s-]+)+")
_AN_ATTACK = re.compile(r"\b(?<!sneak )(?:hit|attacks?|atk)\b(?! points)")
_A_DENIAL = re.compile(r"\b(?:no|not|except|without)\b")
_SAYS_DAMAGE = re.compile(r"\b(?:damage|dmg|dam)\b")
# Words that ask for something which no adjustment does.
_AN_AMOUNT = re.compile(
    r"\b(?:double|triple|quadruple|halve|half|normal|usual|max(?:imum)?|min(?:imum)?)d?\b"
)
_ONE_OF_SEVERAL = re.compile(
    r"(?:first|second|third|last|other|1st|2nd|3rd)"
    r"(?: (?:one|roll|attack|shot|swing|blow))?(?: at| with| only)?"
)
_ONLY_A_NAME = re.compile(r"(?:hit|attacks?|atk|damage|dmg|dam)(?: rolls?)?(?: (?:vs|against|on|to) .*)?")
_ANOTHER_CHANGE = re.compile(r"(?<=\S)\s+(?=[-+*×x]d?\d)")
_EVERY_ROLL = re.compile(r"(?:both|each|all)(?:\s+rolls?)?")


class _Adjustment(NamedTuple):
    change: str  # such as `+2`, `adv` or `twice`
    words: str  # the words that follow the change
    place: int  # how many commas or slashes come before it
    start: int  # where it begins in the typed text


def adjusted(saved: str, typed: str) -> str:
    """Work what was typed after a macro's name into its dice, and return the new text.

    An adjustment applies to the rolls that its words name. If they name none, a repeat applies to every roll,
    a bare list such as `+2, +1` has one for each roll, and anything else applies to the first. The words
    themselves are not copied into the result.
    """
    text = tidy(saved)
    rolls = grouped(pieces_in(text))
    adjustments = list(_adjustments(typed))
    is_a_bare_list = all(each.change[0] in "+-−" and not each.words.strip(",") for each in adjustments[:-1])
    for adjustment in adjustments:
        change, words, place, start = adjustment
        is_a_repeat = _is_a_repeat(change)
        named = _rolls_named(rolls, adjustment, saved)
        if is_a_bare_list and place >= len(rolls) and not (named or is_a_repeat):
            raise Refusal(f"That is more adjustments than there are rolls in {quoted(saved)}.")
        if rolls[1:] and not is_a_repeat:
            _ask_if_unclear(adjustment, typed, rolls, named, is_in_order=is_a_bare_list)
        times = re.fullmatch(r"[x×]\s*(\d+)", fold(change))
        if times and may_be_a_count(int(times[1])) and not (named and not _any_attack(rolls, named)):
            doubled = f"*{times[1]}{' damage' if rolls[1:] and _any_attack(rolls, [0]) and not named else ''}"
            offers = (
                typed[:start] + each + typed[start + len(change) :] for each in (f"{times[1]} times", doubled)
            )
            raise Unclear(MANY_OR_MULTIPLIED, typed, list(offers))
        for index in named or (range(len(rolls)) if is_a_repeat else [place if is_a_bare_list else 0]):
            text = _apply_change(text, index, change, words)
    return text


def repeated(saved: str, times: int) -> str:
    return adjusted(saved, f"{times} times")


def _ask_if_unclear(
    adjustment: _Adjustment, typed: str, rolls: list[list[Piece]], named: list[int], *, is_in_order: bool
) -> None:
    """Ask which roll an adjustment is for, if that can't be told, offering the name of each."""
    change, words, place, start = adjustment
    if named and (gap := _ANOTHER_CHANGE.search(fold(change))):  # as in `+4 *2 damage`
        change = change[: gap.start()]
    elif named or (is_in_order if place else not is_damage(words)):
        return
    is_an_attack_and_damage = _any_attack(rolls, [0]) and not _any_attack(rolls, [1])
    labels = [roll[0].expression.label for roll in rolls]
    names = ["to hit", "damage"] if is_an_attack_and_damage else list(filter(None, labels))
    if not names:
        raise Refusal(f"I can't tell which roll {quoted(change)} is for. Give one for each, as in `+0, +2`.")
    end = typed.index(change, start) + len(change)
    offers = [
        f"{typed[:end]} {name}{',' * bool(typed[end:].strip()[:1].isalpha())}{typed[end:]}" for name in names
    ]
    raise Unclear(f"Which roll is {quoted(change)} for?", typed, offers[:MAX_OFFERS])


def _adjustments(typed: str) -> Iterator[_Adjustment]:
    """Split typed text into adjustments, cutting before each change.

    Anything after `#` or an opening quote is a label, and is not searched.
    """
    label = MARKED_LABEL.search(f" {fold(typed)}")
    folded = fold(typed)[: label.start() - 1 if label else None].rstrip()
    # A slash before a sign separates two adjustments, as in `+2/+3`.
    folded = re.sub(r"/(?=\s*[-+])", ";", folded)
    at, place = len(folded) - len(re.sub(r"^(?:at|with)\s+(?=[-+])", "", folded)), 0
    for _ in range(MAX_ADJUSTMENTS):
        if not ADJUSTMENT.match(folded, at) and (separator := _SEPARATOR.match(folded, at)):
            at, place = separator.end(), place + 1
        if at == len(folded):
            return
        end = _end_of_change(folded, at)
        following = ADJUSTMENT.search(folded, end)
        stop = following.start() if following else len(folded)
        *words, last = _SEPARATOR.split(folded[end:stop].strip())
        _check_readable(typed[at:stop].rstrip(" ,;/&"), has_a_change=end > at or not following)
        if end > at:
            yield _Adjustment(typed[at:end].strip(), ",".join([*words, last]), place, at)
        at, place = stop, place + bool(words and not last)
    raise Refusal(f"A macro takes {MAX_ADJUSTMENTS - 1} adjustments at most.")


def _end_of_change(folded: str, at: int) -> int:
    """Find the end of the change that begins at `at`, which is where the grammar stops reading dice.

    A repeat is always a change by itself.
    """
    repeat = _A_REPEAT.search(folded, at)
    if repeat and repeat.start() == at:
        return repeat.end()
    text = folded[at : repeat.start() if repeat else None].partition(";")[0].rstrip()
    return at + len(text[: max(dice_end(_STAND_IN_DICE + text) - len(_STAND_IN_DICE), 0)].rstrip())


def _check_readable(typed: str, *, has_a_change: bool) -> None:
    try:
        is_readable = has_a_change and len(list(pieces_in(f"{_STAND_IN_DICE}{typed}".rstrip()))) == 1
    except Misread:
        is_readable = False
    if not is_readable:
        raise Refusal(
            f"I can't read {quoted(typed)} as an adjustment. Straight after the name, give one such as `+2`, "
            "`-1d4`, `*2`, `adv` or `twice`, and then any words."
        )


def _rolls_named(rolls: list[list[Piece]], adjustment: _Adjustment, saved: str) -> list[int]:
    """List the indexes of the rolls that an adjustment's words name, refusing one that the macro lacks."""
    parts = [_LEAD_IN.sub("", each.strip("(). ")) for each in adjustment.words.split(",")]
    named = set[int]()
    for part in filter(None, parts):
        if _ONE_OF_SEVERAL.fullmatch(part) and not _rolls_labelled(rolls, part):
            raise Refusal(
                f"I can't adjust only {quoted(part)}. Name the macro again for it, as in `sword, sword -2`."
            )
        named.update(_rolls_named_by(rolls, part, saved, follows_another=part is not parts[0]))
    # Extra dice or a multiplier of a kind of damage, as in `+1d6 fire`, can't be for the attack.
    is_flat = not (_multiplies(adjustment.change) or "d" in fold(adjustment.change))
    if not named and not is_flat and is_damage(parts[0]):
        return _damage_rolls(rolls)
    return sorted(named)


def _rolls_named_by(rolls: list[list[Piece]], name: str, saved: str, *, follows_another: bool) -> list[int]:
    """List the indexes of the rolls that one phrase names, such as `both`, `to hit` or a roll's label."""
    if _EVERY_ROLL.fullmatch(name):
        return list(range(len(rolls)))
    if labelled := _rolls_labelled(rolls, name):
        return labelled
    says_attack, says_damage = _AN_ATTACK.search(name), _SAYS_DAMAGE.search(name)
    if not (says_attack or says_damage):
        return []
    if _AN_AMOUNT.search(name):
        raise Refusal(f"Give {quoted(name)} as a number, as in `*2 damage` or `/2 damage`, or leave it out.")
    says_more = follows_another and not _ONLY_A_NAME.fullmatch(name)
    if (says_attack and says_damage) or says_more or _A_DENIAL.search(name):
        raise Refusal(
            f"I can't tell which rolls {quoted(name)} means. Write `to hit`, `damage` or `to hit and damage`."
        )
    attacks = [place for place in range(len(rolls)) if _any_attack(rolls, [place])]
    if not (named := attacks if says_attack else _damage_rolls(rolls)):
        raise Refusal(f"There is no {'attack' if says_attack else 'damage'} to adjust in {quoted(saved)}.")
    return named


def _rolls_labelled(rolls: list[list[Piece]], name: str) -> list[int]:
    is_in = re.compile(rf"\b{re.escape(name)}\b").search
    return [n for n, roll in enumerate(rolls) if any(is_in(fold(each.expression.label)) for each in roll)]


def _damage_rolls(rolls: list[list[Piece]]) -> list[int]:
    """List the indexes of the damage rolls: the one after each attack, or else the first non-attack."""
    others = [place for place in range(len(rolls)) if not _any_attack(rolls, [place])]
    return [place for place in others if place and place - 1 not in others] or others[:1]


def _any_attack(rolls: list[list[Piece]], places: list[int]) -> bool:
    return any(is_attack(rolls[place][0].expression) for place in places)


def _apply_change(text: str, index: int, change: str, words: str) -> str:
    """Apply a change to one roll of the saved text, and return the new text.

    In a sum such as `1d8 slashing + 1d6 fire`, it goes to the part that the words name. If they name none, a
    multiplication changes every part, and anything else changes the first.
    """
    roll = grouped(pieces_in(text))[index]
    kinds = {_kind_in(each) for each in words.split(",")} - {""}
    is_a_repeat = _is_a_repeat(change)
    named = [each for each in roll if not is_a_repeat and _kind_in(fold(each.expression.label)) in kinds]
    for piece in reversed(named[:1] or (roll if _multiplies(change) else roll[:1])):
        if is_a_repeat:
            if piece.after_plus:  # it is repeated with the roll before it
                continue
            new = _write_with_change(
                piece.expression._replace(repeats=piece.expression.repeats * whole(change)), ""
            )
        else:
            new = _write_with_change(
                piece.expression._replace(repeats=1) if piece.after_plus else piece.expression, change
            )
        dice = text[piece.start : piece.end]
        gap = dice[len(dice.rstrip()) :] or " " * text[piece.end : piece.end + 1].isalnum()
        text = text[: piece.start] + new + gap + text[piece.end :]
    return text


def _kind_in(phrase: str) -> str:
    """Pick the kind of damage out of a phrase, so that `to the fire damage` gives `fire`."""
    return _SAYS_DAMAGE.sub("", _LEAD_IN.sub("", phrase.strip("(). "))).strip()


def _is_a_repeat(change: str) -> bool:
    return bool(_A_REPEAT.fullmatch(fold(change)))


def _multiplies(change: str) -> bool:
    return fold(change).startswith(tuple("x×*/÷")) and not _is_a_repeat(change)


def _write_with_change(expression: Expression, change: str) -> str:
    """Write out an expression with a change applied.

    Where low rolls are good, a bonus raises the target, so that a plus always helps.
    """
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
