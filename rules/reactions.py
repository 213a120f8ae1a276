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
_TRACK_REACH = 6


@dataclass(frozen=True, slots=True)
class TableRoll:
    roll: Roll
    modifiers: tuple[Modifier, ...]
    total: int
    number: int  # the total, stopped at the table's ends
    charisma_unused: bool


@dataclass(frozen=True, slots=True)
class Mood:
    number: int
    band: Band
    worse: tuple[Tone, ...]  # the steps on each side, from worst to best
    better: tuple[Tone, ...]


def roll_table(
    table: Table, dice: Dice, charisma: int | None = None, modifier: int = 0, *others: Modifier
) -> TableRoll:
    """A positive modifier favours the party, so where low is good it is taken away."""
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
    """The middle of the new table's band whose tone is nearest."""
    band = nearest_band(new, old.band(number).tone)
    return (band.low + band.high) // 2


def nearest_band(table: Table, tone: Tone) -> Band:
    """The band that is nearest to this tone, and of several, the least friendly."""
    tones = get_args(Tone)
    return min(table.bands[:: table.favour], key=lambda band: abs(tones.index(band.tone) - tones.index(tone)))


def shift(table: Table, house: House, number: int, steps: int) -> int:
    """The mood after some steps, friendlier if positive. A step by band lands on its nearest number."""
    steps *= table.favour
    if _by_number(table, house):
        return table.within(number + steps)
    band = table.bands[min(max(table.place(number) + steps, 0), len(table.bands) - 1)]
    return min(max(number, band.low), band.high)


def mood(table: Table, house: House, number: int) -> Mood:
    if _by_number(table, house):
        lower = [table.band(n).tone for n in range(max(table.low, number - _TRACK_REACH), number)]
        higher = [table.band(n).tone for n in range(number + 1, min(table.high, number + _TRACK_REACH) + 1)]
    else:
        place = table.place(number)
        lower = [band.tone for band in table.bands[max(place - _TRACK_REACH, 0) : place]]
        higher = [band.tone for band in table.bands[place + 1 : place + 1 + _TRACK_REACH]]
    if table.low_is_good:
        lower, higher = higher[::-1], lower[::-1]
    return Mood(number, table.band(number), tuple(lower), tuple(higher))


def _by_number(table: Table, house: House) -> bool:
    return (table.step if house.step == "table" else house.step) == "number"
