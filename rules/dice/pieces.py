"""Cutting text into pieces, each of which is some dice and their label."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple, cast

from lark import Lark, UnexpectedInput, UnexpectedToken

from rules.dice import lookalikes
from rules.dice.building import Builder, Comparison, Parsed
from rules.dice.labels import MARKED_LABEL, read_label
from rules.dice.rolling import Expression
from rules.dice.spelling import DICE, Misread, Misspelt, fold_dice, whole
from rules.dice.units import DAMAGE_WORDS
from rules.errors import Refusal, quoted

MAX_BRACKET_DEPTH = 20

_PARSER = Lark.open_from_package("rules.dice", "grammar.lark", parser="lalr", transformer=Builder())
_parse = cast(Callable[[str], Parsed], _PARSER.parse)
_ADVANTAGE = re.compile(r"\b(?:dis)?adv|\bdis\b|\d(?:dis|adv)")
_NOTE = re.compile(r"\[[^\[\]]*\]")
_HIT_DICE = r"[\d½][-+/\d*\s]*hd\b"
_A_ROLL = (
    rf"[(\s]*(?:\d+\s*[#x×]\s*)?(?:{DICE}|\d+(?:\s*%|[-\s]*(?:in|out of)[-\s]*d?\d|:\d|-\d+(?![\d*\s]*hd\b)"
    r"|\+?\s+on\s+(?:a\s+)?\d*d\d))"
)
# An amount with its own unit. It is not cut off as a piece if advantage or a bound follows, since that would
# apply to the whole sum.
_AN_AMOUNT = (
    rf"(?![^,;]*\b(?:adv|dis|min|max)(?:\b|adv|antage|imum|\d))(?:[(\s]*{DICE}|\s+\d[\d,]*\s+[^\W\d]{{2}})"
)
_SEPARATOR = re.compile(
    rf"(?=[,\s+;|&/]|\b[apt])(?:(?<=[^\W\d])[,\s]*(?P<plus>\+|\bplus\b)(?={_AN_AMOUNT})\s*"
    rf"|(?<=[^\W\d])\s*/\s*(?={DICE})"
    rf"|(?:[,;|&]\s*(?:and |then )?|\b(?:and then|and|then) )\s*(?={_A_ROLL})"
    rf"|(?:^,|;)\s*(?={_HIT_DICE})|[,;]\s*(?=[^\W\d][^,;]*{DICE}))"
)
# Damage is never part of an attack roll, so a dash, arrow or bracket between the two only separates them.
_BEFORE_DAMAGE = re.compile(rf"\s*(?:(?P<bracket>\()|->?|[:>→]|\bfor\b)\s*(?={DICE}[^,;()]*{DAMAGE_WORDS}\b)")
_SEPARATOR_AFTER_HASH = re.compile(rf";\s*(?={_A_ROLL}|{_HIT_DICE})|,\s*(?={DICE}[^,;]*#)")


class Piece(NamedTuple):
    expression: Expression
    start: int  # where its dice begin in the text
    end: int  # where its dice end, and its label begins
    after_plus: bool  # a plus, and not a comma, separates it from the piece before


def pieces_in(typed: str) -> Iterator[Piece]:
    """Cut text into pieces. A fault raises `Misread`, whose offers each replace the whole text."""
    folded = fold_dice(typed)
    if folded.count("(") > MAX_BRACKET_DEPTH:
        _check_depth(folded)
    start, after_plus = 0, False
    while True:
        try:
            expression, end, separator = _first_piece(typed[start:], folded)
        except Misread as misread:
            offers = (typed[:start] + offer for offer in _with_repeats_shared(typed[start:], misread.offers))
            raise Misread(str(misread), start + misread.at, *offers) from None
        yield Piece(expression, start, start + end, after_plus)
        if separator is None:
            return
        start, after_plus = start + end + separator.end(), separator.lastgroup == "plus"
        if separator.lastgroup == "bracket":
            # Swap the brackets for a comma and spaces, so that every position stays the same.
            width = len(separator[0])
            typed = typed[: start - width] + ",".ljust(width) + typed[start:].replace(")", " ", 1)
        folded = fold_dice(typed[start:])


def dice_end(typed: str) -> int:
    """Count the characters at the start of the text that the grammar reads as dice; 0 if it can't."""
    try:
        label = _parse(fold_dice(typed))[2]
    except UnexpectedInput, Refusal:
        return 0
    return len(typed) - len(label)


def _first_piece(typed: str, folded: str) -> tuple[Expression, int, re.Match[str] | None]:
    """Read the first piece of the text.

    Return its expression, where its dice end, and any separator before the next piece. The separator's
    position is counted from the end of the dice.
    """
    try:
        repeat, body, label = _parse(folded)
    except UnexpectedInput as error:
        raise _unreadable(typed, folded, error) from None
    except Misspelt as misspelt:
        at, offers = misspelt.at, misspelt.offers
        raise Misread(
            str(misspelt), at, *(typed[:at] + each + typed[misspelt.end :] for each in offers)
        ) from None
    end = len(typed) - len(label)
    pools = body.left.pools + body.right.pools if isinstance(body, Comparison) else body.pools
    separator = (
        _separator_in(label, is_an_attack=any(pool.die.sides == 20 for pool in pools)) if label else None
    )
    stop = end + separator.start() if separator else len(typed)
    own, unnoted, notes = typed[:stop].rstrip(), folded[:stop].rstrip(), []
    if "[" in folded:
        notes = [typed[note.start() + 1 : note.end() - 1].strip() for note in _NOTE.finditer(folded, 0, end)]
        unnoted = _NOTE.sub(lambda note: f"[{' ' * (len(note[0]) - 2)}]", unnoted[:end]) + unnoted[end:]
    try:
        lookalikes.check(own, unnoted, min(end, len(own)))
        words = read_label(own, unnoted, end, dice_end) if len(own) > end else ""
    except Misread as misread:
        offers = tuple(_with_rest(each, typed[len(own) :]) for each in misread.offers)
        raise Misread(str(misread), misread.at, *offers) from None

    if isinstance(body, Comparison):
        left, comparison = body.left, (body.sign, body.right.term, body.right.form)
        if body.sign in "≤<" and (advantage := _ADVANTAGE.search(unnoted, 0, end)):
            raise Misread(
                "When low rolls are good, say what to keep: `2d20kl1` or `2d20kh1`.", advantage.start()
            )
    else:
        left, comparison = body, None
    repeats = whole(repeat) if repeat else 1
    if repeat and not (repeats and pools):
        raise Misread("A repeat needs a count and dice, as in `6#3d6`.", 0)
    expression = Expression(
        left.term, left.form, pools, left.low, left.high, comparison, repeats, tuple(notes), words
    )
    return expression, end, separator


def _separator_in(label: str, *, is_an_attack: bool) -> re.Match[str] | None:
    """Find the separator in a label at which the next roll begins.

    One inside quotes or brackets does not count. After `#`, a comma counts only if the next roll has a `#`
    too.
    """
    if label[0] == "#":
        return _SEPARATOR_AFTER_HASH.search(label)
    separators = [*_SEPARATOR.finditer(label), *(_BEFORE_DAMAGE.finditer(label) if is_an_attack else ())]
    for separator in sorted(separators, key=re.Match.start):
        before = label[: separator.start()]
        if before.count("(") <= before.count(")") and not before.count('"') % 2:
            return separator
    return None


def _with_repeats_shared(typed: str, offers: Iterable[str]) -> Iterator[str]:
    """Yield the offers, putting before each that repeats an attack one that repeats the later rolls too."""
    for offer in offers:
        if (repeat := re.match(r"\d+#(?=1?d20)", offer)) and not typed.startswith(repeat[0]):
            yield re.sub(rf"(?i)[,;]\s*(?={DICE})", rf"\g<0>{repeat[0]}", offer)
        yield offer


def _with_rest(offer: str, rest: str) -> str:
    """Add the rest of the text to an offer. A label after `#` would swallow it, so that goes in quotes."""
    dice, hash_, label = offer.partition(" # ")
    return f'{dice} "{label}"{rest}' if hash_ and rest else offer + rest


def _check_depth(folded: str) -> None:
    if max(accumulate((letter == "(") - (letter == ")") for letter in folded)) > MAX_BRACKET_DEPTH:
        raise Refusal(f"Brackets may nest {MAX_BRACKET_DEPTH} deep at most.")


def _unreadable(typed: str, folded: str, error: UnexpectedInput) -> Misread:
    """Explain why the grammar could not parse the text, with any likely corrections."""
    ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    at = len(typed) if ended else error.pos_in_stream or 0
    lookalikes.check(typed, folded, at)
    before, rest = typed[:at].rstrip(), typed[at:]
    if (unclosed := folded.count("(", 0, at) - folded.count(")")) > 0:
        return Misread("A bracket is still open.", at, f"{before}{')' * unclosed} {rest}".rstrip())
    if ended:
        return Misread("A number or dice must follow at the end.", at)
    word = quoted(rest.split()[0], 40)
    if at:
        is_dash = folded[:at].rstrip().endswith(" -") and not MARKED_LABEL.match(folded, at)
        as_label = [f"{before[:-1]}# {before[-1]} {rest}"] if is_dash else []
        return Misread(f"A number or dice belong here, not {word}.", at, *as_label)
    if not (first := re.search(DICE, folded)):
        return Misread("There are no dice in that. Give some, such as `2d6+1`.", 0)
    lead, dice = typed[: first.start()].strip(" :,"), typed[first.start() :]
    cut = dice_end(dice)
    leads_more_dice = re.match(rf"[^,;]*{DICE}", folded[first.start() + cut :])
    gap = "" if not dice[cut : cut + 1].isalnum() else ", " if leads_more_dice else " "
    moved = f"{dice[:cut].rstrip()} {lead}{gap}{dice[cut:]}"
    is_label = cut and re.fullmatch(r"[^\W\d][\w '’-]*(?<! of)", lead)
    return Misread(
        f"Start with the dice, as in `2d6+1`, and not with {word}.", 0, *([moved] if is_label else [])
    )
