"""Refusing text with a pointer at the fault, and with whole texts that work in its place."""

import re
from collections import deque
from collections.abc import Callable

from rules.dice.labels import MARKED
from rules.dice.spelling import DICE, Misread, fold_dice
from rules.errors import Refusal, Unclear, quoted

MAX_OFFERS = 4
_CHARACTERS_TRIED = 1_500  # in all, which bounds the work of one refusal


def explained(text: str, typed: str, misread: Misread, read: Callable[[str], object]) -> Unclear:
    """`typed` is `text` tidied. Only what `read` accepts is offered."""
    at = misread.at
    place = ("…" if at > 40 else "") + typed[max(at - 40, 0) : at] + "▶" + typed[at:]
    return Unclear(f"{quoted(place, 90)}\n{misread}", text, _working(typed, misread, read))


def _working(typed: str, misread: Misread, read: Callable[[str], object]) -> list[str]:
    """An offer that has another fault is mended in its turn."""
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
    return sum(len(re.findall(DICE, label[0])) for label in MARKED.finditer(fold_dice(typed)))
