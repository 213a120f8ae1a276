"""Text in, an expression out, or a refusal that points at the place and offers what would work."""

import re
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import cast

from lark import Lark, UnexpectedInput, UnexpectedToken

from rules.dice import lookalikes
from rules.dice.building import Builder, Parsed, Test
from rules.dice.labels import read_label, with_unit_as_note
from rules.dice.pools import expected_dice
from rules.dice.rolling import Expression
from rules.dice.spelling import NUMBER_WORDS, Misread, Misspelt, fold, tidy, whole
from rules.dice.terms import MAX_DICE, TOO_MANY_DICE
from rules.errors import Refusal, either, quoted

MAX_EXPRESSION_LENGTH = 500
MAX_BRACKET_DEPTH = 20
MAX_WAYS_TO_FALL = 10_000
MAX_DAMAGE_DICE = 100

_PARSER = Lark.open_from_package("rules.dice", "grammar.lark", parser="lalr", transformer=Builder())
_EDGE = re.compile(r"\b(?:dis)?adv|\bdis\b|\d(?:dis|adv)")
_FIRST_DICE = re.compile(r"(?<![a-z])\d*d[\d%]")
_NOTE = re.compile(r"\[[^\[\]]*\]")


@lru_cache(maxsize=2048)
def parse(text: str) -> Expression:
    if len(text) > MAX_EXPRESSION_LENGTH:
        raise Refusal(f"A dice expression may be {MAX_EXPRESSION_LENGTH} characters long at most.")
    typed = tidy(text)
    if not typed:
        raise Refusal("Give some dice, such as `2d6+1`.")
    try:
        return _read(typed)
    except Misread as misread:
        raise Refusal(_explained(misread.text or typed, misread)) from None


def parse_amount(text: str) -> Expression:
    """Dice that give one number, as damage does."""
    expression = parse(text)
    if expression.comparison or expression.repeats > 1:
        raise Refusal(f"{quoted(text)} must give one number, as `2d6+1` does: no comparison or repeat.")
    if sum(map(expected_dice, expression.pools)) > MAX_DAMAGE_DICE:
        raise Refusal(f"{quoted(text)} takes more than {MAX_DAMAGE_DICE} dice, the limit here.")
    return expression


def parse_table_dice(text: str) -> Expression:
    """Dice for a table or a check, whose every way of falling can be counted."""
    expression = parse_amount(text)
    pools = expression.pools
    if not pools or expression.label or expression.notes:
        raise Refusal(f"{quoted(text)} must be dice and nothing else, such as `2d6`.")
    if any(pool.explode or (pool.reroll and not pool.reroll_once) for pool in pools):
        raise Refusal(f"{quoted(text)} could roll on for ever. Dice here may not explode or use `rr`.")
    if prod(len(p.die.values) ** (p.count * (2 if p.reroll else 1)) for p in pools) > MAX_WAYS_TO_FALL:
        raise Refusal(f"{quoted(text)} can fall more than {MAX_WAYS_TO_FALL:,} ways, the limit here.")
    return expression


def _read(typed: str) -> Expression:
    folded = fold(typed)
    _check_depth(folded)
    lookalikes.before_parsing(typed, folded)
    try:
        repeat, body, label = cast(Parsed, _PARSER.parse(folded))
    except UnexpectedInput as error:
        raise _unreadable(typed, folded, error) from None
    end = len(typed) - len(label or "")
    if label and (annotated := with_unit_as_note(typed, folded, end)):
        try:
            return _read(annotated)
        except Misread as misread:
            misread.text = misread.text or annotated
            raise
    unnoted = _NOTE.sub(lambda note: f"[{' ' * (len(note[0]) - 2)}]", folded) if "[" in folded else folded
    if isinstance(body, Test):
        left, pools = body.left, body.left.pools + body.right.pools
        comparison = body.sign, body.right.term, body.right.form
        if body.sign in "≤<" and (edge := _EDGE.search(unnoted, 0, end)):
            raise Misread("When low rolls are good, say what to keep: `2d20kl1` or `2d20kh1`.", edge.start())
    else:
        left, pools, comparison = body, body.pools, None
    words = read_label(typed, folded, end) if label else ""
    lookalikes.after_parsing(typed, unnoted, end, bool(pools))
    repeats = whole(repeat) if repeat else 1
    if repeats > MAX_DICE or repeats * sum(map(expected_dice, pools)) > MAX_DICE:
        raise Refusal(TOO_MANY_DICE)
    if repeat and not (repeats and pools):
        raise Misread("A repeat needs a count and dice, as in `6#3d6`.", 0)
    noted = _NOTE.finditer(folded, 0, end) if "[" in folded else None
    notes = tuple(typed[note.start() + 1 : note.end() - 1].strip() for note in noted) if noted else ()
    return Expression(left.term, left.form, pools, left.low, left.high, comparison, repeats, notes, words)


def _check_depth(folded: str) -> None:
    if folded.count("(") > MAX_BRACKET_DEPTH:
        depths = accumulate((letter == "(") - (letter == ")") for letter in folded)
        if max(depths) > MAX_BRACKET_DEPTH:
            raise Refusal(f"Brackets may nest {MAX_BRACKET_DEPTH} deep at most.")


def _unreadable(typed: str, folded: str, error: UnexpectedInput) -> Misread:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        if unclosed := max(folded.count("(") - folded.count(")"), 0):
            return Misread("A bracket is still open at the end.", len(typed), typed + ")" * unclosed)
        return Misread("A number or dice must follow at the end.", len(typed), typed[:-1].rstrip())
    at = error.pos_in_stream or 0
    word = quoted(typed[at:].split()[0], 40)
    if folded[at] == ")" and folded.count(")") > folded.count("("):
        return Misread("That bracket was never opened.", at, typed[:at] + typed[at + 1 :])
    if not at:
        first = _FIRST_DICE.search(folded)
        moved = []
        if first:
            lead, dice = typed[: first.start()].strip(" :,"), typed[first.start() :]
            if lead.lower() in NUMBER_WORDS:
                moved = [f"{NUMBER_WORDS.index(lead.lower()) + 1}{dice}"]
            elif lead[:1].isalpha() and not lead.lower().endswith(" of"):
                moved = [f"{dice} {lead}"]
        return Misread(f"Start with the dice, as in `2d6+1`, and not with {word}.", 0, *moved)
    dice = typed[:at].rstrip()[:-1].rstrip()
    return Misread(f"A number or dice belong here, not {word}.", at, f"{dice} # {typed[at:]}")


def _explained(typed: str, misread: Misread) -> str:
    at, offers = misread.at, misread.offers
    if isinstance(misread, Misspelt):
        offers = tuple(typed[:at] + offer + typed[misread.end :] for offer in offers)
    place = ("…" if at > 40 else "") + typed[max(at - 40, 0) : at] + "▶" + typed[at:]
    working = [quoted(offer, MAX_EXPRESSION_LENGTH) for offer in dict.fromkeys(offers) if _works(offer)]
    return f"{quoted(place, 90)}\n{misread}" + (f"\nTry {either(working)}." if working else "")


def _works(offer: str) -> bool:
    try:
        return bool(offer) and bool(_read(offer).pools)
    except Refusal:
        return False
