"""The chance of each row of a table."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from bot.engine.calculations import Calculation
from rules import reactions
from rules.dice import Dice
from rules.odds import chances
from rules.tables import Band, Table


@dataclass(frozen=True, slots=True)
class TableOdds:
    table: Table
    rows: list[tuple[Band, Fraction]]
    modifiers: tuple[reactions.Modifier, ...] = ()
    charisma_unused: bool = False


def odds_of_table(table: Table, charisma: int | None, modifier: int | None) -> Calculation[TableOdds]:
    return Calculation(partial(_odds, table, charisma, modifier), max(table.dice.ways, len(table.bands)))


def _odds(table: Table, charisma: int | None, modifier: int | None) -> TableOdds:
    table = replace(table, bands=tuple(table.bands))

    def rolled(dice: Dice) -> reactions.TableRoll:
        return reactions.roll_table(table, dice, charisma, modifier or 0)

    found = chances(lambda dice: table.place(rolled(dice).number))
    rows = [(band, found.get(place, Fraction(0))) for place, band in enumerate(table.bands)]
    any_roll = rolled(Dice(lambda sides: 1))
    return TableOdds(table, rows, any_roll.modifiers, any_roll.charisma_unused)
