"""A row of a table, with its dice rolled and the tables that it calls followed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.book import Rulebook, table_id
from rules.dice import Dice, Expression, Roll
from rules.dice.prose import dice_in
from rules.errors import Refusal
from rules.reactions import roll_table
from rules.tables import Band

MAX_CALL_DEPTH = 5
MAX_TABLE_CALLS = 20
MAX_RESULT_LENGTH = 3_000  # characters, after which no more calls are followed
_CALL = re.compile(r"<roll\s+([^<>]+)>", re.IGNORECASE)

Pieces = tuple[str | int, ...]  # text, and the numbers that were rolled into it


@dataclass(frozen=True, slots=True)
class Call:
    """A `<roll name>` in a row's text, which calls for a roll on another table."""

    table: str


@dataclass(frozen=True, slots=True)
class FilledRow:
    pieces: Pieces
    rolls: tuple[tuple[str, Roll], ...]  # each roll, after the id of its table, or "" for dice in the text
    cut: bool  # a call went past the limits, and was left unrolled
    parts: tuple[tuple[str, Pieces], ...] = ()  # the row's further columns, each after its header

    @property
    def in_line(self) -> Pieces:
        """The row's text and then its parts, as one line."""
        line = [*self.pieces]
        for header, pieces in self.parts:
            line += [f"{'; ' if line else ''}{header}: ", *pieces]
        return tuple(line)


def calls_in(text: str) -> list[str]:
    """List the ids of the tables that some text rolls on with `<roll name>`."""
    return [table_id(name) for name in _CALL.findall(text)] if "<" in text else []


def pieces_of(text: str, header: str = "") -> Iterator[str | Expression | Call]:
    """Split a row's text into plain words, dice to roll and calls on other tables."""
    for place, part in enumerate(_CALL.split(text)):
        if place % 2:
            yield Call(table_id(part))
        else:
            yield from dice_in(part, header)


def fill(book: Rulebook, dice: Dice, band: Band) -> tuple[str, FilledRow]:
    """Roll the dice in a row and follow its calls. Return the row's name and the rest of it."""
    filler = _Filler(book, dice)
    name = "".join(map(str, filler.name(band)))
    return name, filler.row(band, 0)


class _Filler:
    def __init__(self, book: Rulebook, dice: Dice) -> None:
        self._book = book
        self._dice = dice
        self._rolls: list[tuple[str, Roll]] = []
        self._calls = self._length = 0
        self._cut = False

    def name(self, band: Band) -> Pieces:
        """Roll any dice in a row's name.

        A name that only repeats the start of the text is left alone, so that no dice are rolled twice.
        """
        try:
            pieces = [band.name] if band.text.startswith(band.name.rstrip("…")) else list(dice_in(band.name))
        except Refusal:  # the dice in a name are not checked when the table is imported
            pieces = [band.name]
        return tuple(piece if isinstance(piece, str) else self._roll(piece) for piece in pieces)

    def row(self, band: Band, depth: int) -> FilledRow:
        pieces = self._text(band.text, "", depth)
        parts = tuple((header, self._text(text, header, depth)) for header, text in band.parts)
        return FilledRow(pieces, tuple(self._rolls), self._cut, parts)

    def _text(self, text: str, header: str, depth: int) -> Pieces:
        pieces: list[str | int] = []
        self._length += len(text)
        for piece in pieces_of(text, header):
            if isinstance(piece, Call):
                pieces += self._follow(piece.table, depth)
            elif piece != "":
                pieces.append(piece if isinstance(piece, str) else self._roll(piece))
        return tuple(pieces)

    def _roll(self, expression: Expression) -> int:
        roll = self._dice.roll(expression)
        self._rolls.append(("", roll))
        return roll.total

    def _follow(self, id_: str, depth: int) -> Pieces:
        """Roll on a table that a row calls, and return its result to stand in place of the call."""
        if id_ not in self._book.all_tables:  # the table is hidden from whoever is rolling
            return (f"(the referee rolls on {id_})",)
        if depth == MAX_CALL_DEPTH or self._calls == MAX_TABLE_CALLS or self._length > MAX_RESULT_LENGTH:
            self._cut = True
            return (f"(roll on {id_})",)
        self._calls += 1
        table = self._book.any_table(id_)
        rolled = roll_table(table, self._dice)
        self._rolls.append((table.id, rolled.roll))
        band = table.band(rolled.number)
        if not band.words:
            return self._text(band.name, "", depth + 1) if calls_in(band.name) else self.name(band)
        name = self.name(band)
        counted = (*name, ": ") if any(isinstance(piece, int) for piece in name) else ()
        return counted + self.row(band, depth + 1).in_line
