"""Pondering a riddle."""

from rules.book import Rulebook
from rules.dice import Dice, Roll, parse
from rules.house import Frozen


class RiddleNumbers(Frozen):
    dice: str
    solved_on: int


def ponder(book: Rulebook, dice: Dice, difficulty: int) -> tuple[Roll, bool]:
    """Returns the roll, and whether it solves the riddle."""
    numbers = book.data("riddles", RiddleNumbers)
    roll = dice.roll(parse(numbers.dice))
    return roll, roll.total >= numbers.solved_on + difficulty
