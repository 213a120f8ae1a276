"""Hiring a retainer."""

from dataclasses import dataclass

from rules.book import Rulebook, row_for
from rules.dice import Dice
from rules.reactions import TableRoll, roll_table
from rules.tables import Band

# The ids of the hiring table's rows that have a consequence.
ILL_WILL, UNDECIDED = "ill-will", "undecided"
_LOYALTY_BONUS = {"accepts": 0, "accepts-gladly": 1}
_ILL_WILL_PENALTY = -1


@dataclass(frozen=True, slots=True)
class Hiring:
    roll: TableRoll
    answer: Band
    loyalty: int | None  # the new retainer's loyalty; None unless they accept


def hire(book: Rulebook, dice: Dice, charisma: int, modifier: int = 0, *, ill_will: bool = False) -> Hiring:
    """Roll for a candidate's answer to an offer of work.

    A game's own `hiring` table gives the dice and the bands, as long as its rows have the usual names.
    """
    answers = {band.id: band for band in book.hiring.bands}
    table = book.tables.get(book.hiring.id, book.hiring)
    if not all(band.id in answers for band in table.bands):
        table = book.hiring
    roll = roll_table(table, dice, charisma, modifier, ("ill will", _ILL_WILL_PENALTY if ill_will else 0))
    answer = answers[table.band(roll.number).id]
    bonus = _LOYALTY_BONUS.get(answer.id)
    return Hiring(roll, answer, None if bonus is None else usual_loyalty(book, charisma) + bonus)


def usual_loyalty(book: Rulebook, charisma: int) -> int:
    return row_for(book.system.loyalty, charisma)


def most_retainers(book: Rulebook, charisma: int) -> int:
    return row_for(book.system.most_retainers, charisma)
