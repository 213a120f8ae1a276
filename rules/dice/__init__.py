"""Dice: `parse` reads text into an `Expression`, and `Dice` rolls it."""

from rules.dice.reading import parse, parse_amount, parse_rolls, parse_settled_rolls, parse_table_dice
from rules.dice.rolling import Dice, Expression, Roll
from rules.dice.terms import Source, Thrown

__all__ = [
    "Dice",
    "Expression",
    "Roll",
    "Source",
    "Thrown",
    "parse",
    "parse_amount",
    "parse_rolls",
    "parse_settled_rolls",
    "parse_table_dice",
]
