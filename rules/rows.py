"""A row's text, with its dice rolled and the tables that it calls followed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.book import Rulebook, table_id
from rules.dice import Dice, Expression, Roll
from rules.dice.prose import dice_in
from rules.reactions import roll_table

MAX_CALL_DEPTH = 5
MAX_TABLE_CALLS = 20
_CALL = re.compile(r"<roll\s+([^<>]+)>", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Call:
    table: str


@dataclass(frozen=True, slots=True)
class FilledRow:
    pieces: tuple[str | int, ...]  # text, and the numbers that were rolled into it
    rolls: tuple[tuple[str, Roll], ...]  # each with the table that it was rolled on, if any
    cut: bool  # a call was past the limit, and was left unrolled


def calls_in(text: str) -> list[str]:
    return [table_id(name) for name in _CALL.findall(text)] if "<" in text else []


def pieces_of(text: str) -> Iterator[str | Expression | Call]:
    for place, part in enumerate(_CALL.split(text)):
        if place % 2:
            yield Call(table_id(part))
        else:
            yield from dice_in(part)


def fill(book: Rulebook, dice: Dice, text: str) -> FilledRow:
    pieces: list[str | int] = []
    rolls: list[tuple[str, Roll]] = []
    calls, cut = 0, False

    def follow(text: str, depth: int) -> None:
        nonlocal calls, cut
        for piece in pieces_of(text):
            if isinstance(piece, str):
                pieces.append(piece)
            elif isinstance(piece, Expression):
                roll = dice.roll(piece)
                rolls.append(("", roll))
                pieces.append(roll.total)
            elif piece.table not in book.all_tables:  # it is hidden from whoever is rolling
                pieces.append(f"(the referee rolls on {piece.table})")
            elif depth == MAX_CALL_DEPTH or calls == MAX_TABLE_CALLS:
                cut = True
                pieces.append(f"(roll on {piece.table})")
            else:
                calls += 1
                table = book.any_table(piece.table)
                rolled = roll_table(table, dice)
                rolls.append((table.id, rolled.roll))
                band = table.band(rolled.number)
                follow(band.text or band.name, depth + 1)

    follow(text, 0)
    return FilledRow(tuple(piece for piece in pieces if piece != ""), tuple(rolls), cut)
