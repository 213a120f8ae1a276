"""Surprise, distance and morale."""

from dataclasses import dataclass
from typing import Literal

from rules.book import Place, Rulebook
from rules.dice import Dice, Roll, parse
from rules.traps import Chance, chance


@dataclass(frozen=True, slots=True)
class Meeting:
    party: Chance  # surprised, if it hit
    creature: Chance
    distance: Roll
    unit: str


@dataclass(frozen=True, slots=True)
class Morale:
    score: int
    roll: Roll | None
    result: Literal["holds", "breaks", "never_fights", "never_checks", "steadfast"]


def meet(book: Rulebook, dice: Dice, place: Place) -> Meeting:
    party = chance(dice, book.numbers.surprise_in_6)
    creature = chance(dice, book.numbers.surprise_in_6)
    reach = book.numbers.distance[place]
    distance = dice.roll(parse(reach.surprised if party.hit or creature.hit else reach.dice))
    return Meeting(party, creature, distance, reach.unit)


def morale(book: Rulebook, dice: Dice, score: int, passes: int) -> Morale:
    """`passes` is how many checks the creature has already passed."""
    expression = parse(book.numbers.morale_dice)
    if score <= expression.low:
        return Morale(score, None, "never_fights")
    if score >= expression.high:
        return Morale(score, None, "never_checks")
    if passes >= book.numbers.morale_passes:
        return Morale(score, None, "steadfast")
    roll = dice.roll(expression)
    return Morale(score, roll, "breaks" if roll.total > score else "holds")
