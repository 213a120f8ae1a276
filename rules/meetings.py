"""Surprise and distance."""

from dataclasses import dataclass
from typing import Literal

from rules.book import Place, Rulebook
from rules.dice import Dice, Roll, parse
from rules.exploring import Chance, chance

Giveaway = Literal["", "light", "noise"]  # why the creatures can't be surprised


@dataclass(frozen=True, slots=True)
class Meeting:
    party: Chance  # the party's surprise roll: they are surprised if it passed
    creature: Chance  # the creatures' surprise roll
    distance: Roll
    unit: str
    giveaway: Giveaway = ""


def meet(book: Rulebook, dice: Dice, place: Place, giveaway: Giveaway = "") -> Meeting:
    """Roll surprise for both sides, and the distance between them."""
    party = chance(dice, book.numbers.surprise_in_6)
    creature = chance(dice, 0 if giveaway else book.numbers.surprise_in_6)
    reach = book.numbers.distance[place]
    distance = dice.roll(parse(reach.surprised if party.passed or creature.passed else reach.dice))
    return Meeting(party, creature, distance, reach.unit, giveaway)
