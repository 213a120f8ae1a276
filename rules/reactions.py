"""Rolling on a table, and the mood that a reaction table gives."""

from dataclasses import dataclass
from typing import get_args

from rules.book import row_for
from rules.dice import Dice, Roll
from rules.errors import Refusal, quoted
from rules.house import House
from rules.tables import Band, Table, Tone

# Something added to a roll, with its name.
Modifier = tuple[str, int]
_TRACK_REACH = 6  # how many steps a `Mood` lists on each side of the current one


@dataclass(frozen=True)
class TableRoll:
    roll: Roll
    modifiers: tuple[Modifier, ...]
    total: int
    number: int  # the total, clamped to the table's ends
    charisma_unused: bool  # a Charisma score was given, but this table takes none


@dataclass(frozen=True)
class Mood:
    """A creature's place on a reaction table, with the tones of the steps on each side of it."""

    number: int
    band: Band
    worse: tuple[Tone, ...]  # the less friendly steps, from worst to best
    better: tuple[Tone, ...]  # the friendlier steps, from worst to best


def roll_table(
    table: Table, dice: Dice, charisma: int | None = None, modifier: int = 0, *others: Modifier
) -> TableRoll:
    """Roll on a table, adding Charisma and any modifiers.

    A positive modifier favours the party, so it is subtracted on a table where low is good.
    """
    roll = dice.roll(table.dice)
    modifiers = []
    if charisma is not None and table.charisma:
        modifiers.append((f"Charisma {charisma}", table.favour * row_for(table.charisma, charisma)))
    modifiers += [(name, table.favour * value) for name, value in (("modifier", modifier), *others) if value]
    total = roll.total + sum(value for _, value in modifiers)
    unused = charisma is not None and not table.charisma
    return TableRoll(roll, tuple(modifiers), total, table.within(total), unused)


def checked_mood(table: Table, number: int) -> int:
    if not table.low <= number <= table.high:
        raise Refusal(
            f"On the {quoted(table.id)} table the mood is a number from {table.low} to {table.high}."
        )
    return number


def carried_over(old: Table, new: Table, number: int) -> int:
    """Move a mood to another table: to the middle of the band that is nearest to it in tone."""
    band = nearest_band(new, old.band(number).tone)
    return (band.low + band.high) // 2


def nearest_band(table: Table, tone: Tone) -> Band:
    """Find the band that is nearest to this tone. A tie goes to the least friendly."""
    tones = get_args(Tone)
    return min(table.bands[:: table.favour], key=lambda band: abs(tones.index(band.tone) - tones.index(tone)))


def shift(table: Table, house: House, number: int, steps: int) -> int:
    """Move a mood by some steps, friendlier if positive.

    Stepping by bands lands on the new band's nearest number.
    """
    steps *= table.favour
    if _steps_by_number(table, house):
        return table.within(number + steps)
    band = table.bands[min(max(table.place(number) + steps, 0), len(table.bands) - 1)]
    return min(max(number, band.low), band.high)


def mood(table: Table, house: House, number: int) -> Mood:
    if _steps_by_number(table, house):
        lower = [table.band(n).tone for n in range(max(table.low, number - _TRACK_REACH), number)]
        higher = [table.band(n).tone for n in range(number + 1, min(table.high, number + _TRACK_REACH) + 1)]
    else:
        place = table.place(number)
        lower = [band.tone for band in table.bands[max(place - _TRACK_REACH, 0) : place]]
        higher = [band.tone for band in table.bands[place + 1 : place + 1 + _TRACK_REACH]]
    if table.low_is_good:
        lower, higher = higher[::-1], lower[::-1]
    return Mood(number, table.band(number), tuple(lower), tuple(higher))


def _steps_by_number(table: Table, house: House) -> bool:
    return (table.step if house.step == "table" else house.step) == "number"
