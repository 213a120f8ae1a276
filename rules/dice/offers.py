"""Refusing text with a pointer at the fault, and with whole texts that work in its place."""

import re
from collections import deque
from collections.abc import Callable

from rules.dice.labels import MARKED_LABEL
from rules.dice.spelling import DICE, Misread, fold_dice
from rules.errors import Refusal, Unclear, quoted

MAX_OFFERS = 4
_CHARACTERS_TRIED = 1_500  # the total length of the offers to try, which bounds the work of one refusal


def explain_misread(text: str, typed: str, misread: Misread, read: Callable[[str], object]) -> Unclear:
    """Turn a `Misread` into a refusal that points at the fault and offers the texts that `read` accepts.

    `text` is what the person gave, and `typed` is the same after tidying.
    """
    at = misread.at
    place = ("…" if at > 40 else "") + typed[max(at - 40, 0) : at] + "▶" + typed[at:]
    return Unclear(f"{quoted(place, 90)}\n{misread}", text, _working_offers(typed, misread, read))


def _working_offers(typed: str, misread: Misread, read: Callable[[str], object]) -> list[str]:
    """Pick the offers that `read` accepts. One that has another fault is replaced by its own offers."""
    working: list[str] = []
    waiting, seen = deque(misread.offers), {typed}
    room, unrolled = _CHARACTERS_TRIED, _dice_in_labels(typed)
    while waiting and room > 0 and len(working) < MAX_OFFERS:
        offer = waiting.popleft()
        if offer in seen or _dice_in_labels(offer) > unrolled:
            continue
        seen.add(offer)
        room -= len(offer)
        try:
            read(offer)
        except Misread as again:
            waiting.extendleft(reversed(again.offers))
        except Refusal:
            continue
        else:
            working.append(offer)
    return working


def _dice_in_labels(typed: str) -> int:
    return sum(len(re.findall(DICE, label[0])) for label in MARKED_LABEL.finditer(fold_dice(typed)))
