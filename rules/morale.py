"""Whether a creature keeps fighting, and whether a retainer stays."""

from dataclasses import dataclass
from typing import Literal

from rules.book import Rulebook
from rules.dice import Dice, Roll, parse


@dataclass(frozen=True, slots=True)
class Morale:
    score: int  # the morale or loyalty score; for a Wisdom check, the number to reach
    roll: Roll | None
    result: Literal["holds", "breaks", "never_fights", "never_checks", "steadfast"]
    modifier: int = 0  # given by the referee; positive helps the creature to hold
    wisdom: int | None = None  # the Wisdom bonus, if this was a Wisdom check

    @property
    def total(self) -> int | None:
        if self.roll is None:
            return None
        return self.roll.total + (0 if self.wisdom is None else self.wisdom + self.modifier)


def morale(book: Rulebook, dice: Dice, score: int, passes: int, modifier: int = 0) -> Morale:
    """Check a creature's morale, rolling only if the result is in doubt.

    `passes` is how many checks the creature has already passed.
    """
    expression = parse(book.numbers.morale_dice)
    if score <= expression.low:
        return Morale(score, None, "never_fights")
    if score >= expression.high:
        return Morale(score, None, "never_checks")
    if passes >= book.numbers.morale_passes:
        return Morale(score, None, "steadfast")
    return loyalty(book, dice, score, modifier)


def loyalty(book: Rulebook, dice: Dice, score: int, modifier: int = 0) -> Morale:
    """Roll a check against a loyalty score. Unlike morale, it is rolled whatever the score."""
    roll = dice.roll(parse(book.numbers.morale_dice))
    return Morale(score, roll, "breaks" if roll.total > score + modifier else "holds", modifier)


def morale_by_wisdom(book: Rulebook, dice: Dice, wisdom: int, passes: int, modifier: int = 0) -> Morale:
    """Check morale as a Wisdom check, in a system that has no morale scores. `wisdom` is the bonus."""
    target = book.system.morale_by_wisdom
    assert target
    if passes >= book.numbers.morale_passes:
        return Morale(target, None, "steadfast", wisdom=wisdom)
    roll = dice.roll(parse(book.numbers.save_dice))
    return Morale(
        target, roll, "holds" if roll.total + wisdom + modifier >= target else "breaks", modifier, wisdom
    )
