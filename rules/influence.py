"""Befriending and provoking."""

from dataclasses import dataclass
from typing import Literal

from rules.book import Rulebook
from rules.checks import Check, large_margin
from rules.dice import Dice, parse
from rules.saves import Save, Target, save

Aim = Literal["befriend", "provoke"]
Result = Literal[
    "backfired", "failed", "resisted", "swayed", "overwhelmed", "mindless", "accepted", "refused"
]


@dataclass(frozen=True, slots=True)
class Influence:
    check: Check | None  # None for an offer that the referee accepted or refused outright
    save: Save | None
    result: Result
    steps: int  # how far the mood moves; positive is friendlier


def after_check(
    book: Rulebook, dice: Dice, aim: Aim, tried: Check, target: Target, save_bonus: int
) -> Influence:
    """Resolve a try at befriending or provoking, rolling the creature's save if the check passed.

    Of the check, only `passed` and `badly` matter here.
    """
    house = book.house
    intended = 1 if aim == "befriend" else -1
    if tried.badly and house.backfire_steps:
        return Influence(tried, None, "backfired", -intended * house.backfire_steps)
    if not tried.passed:
        return Influence(tried, None, "failed", 0)
    saved = save(book, dice, target, save_bonus)
    if saved.made:
        return Influence(tried, saved, "resisted", 0)
    large = large_margin(house, parse(book.numbers.save_dice))
    if large is not None and saved.margin >= large:
        return Influence(tried, saved, "overwhelmed", intended * house.large_steps)
    return Influence(tried, saved, "swayed", intended * house.steps)
