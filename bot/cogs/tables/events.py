"""The events for rolling on a table, telling part of a roll, and sharing a table."""

from dataclasses import dataclass
from typing import ClassVar

from bot.cogs.core import SecretRoll
from bot.engine.events import Event, PublicSummary, UserText
from rules.reactions import TableRoll
from rules.rows import FilledRow
from rules.spoilers import spoilers_in
from rules.tables import Tone


@dataclass(frozen=True, kw_only=True)
class TableText(UserText):
    subject_fields = ("speaker",)

    speaker: str = ""  # the character whose Charisma was used

    @property
    def byline(self) -> str:
        return f"{self.who}, for {self.speaker}" if self.speaker and self.speaker != self.who else self.who

    @property
    def subject_name(self) -> str:
        return self.speaker


@dataclass(frozen=True)
class TableShared(Event):
    tag, kind = "tables:shared", "rules"

    tables: tuple[str, ...]
    public: bool

    def export_fields(self) -> dict[str, object]:
        return {"what": "share" if self.public else "unshare", "tables": self.tables}


@dataclass(frozen=True)
class TableRolled(Event):
    tag, kind = "Drawn", "table"
    sealed_as: ClassVar[type[PublicSummary]] = SecretRoll

    user_text: TableText
    table: str
    roll: TableRoll
    name: str  # the name of the row
    tone: Tone
    row: FilledRow
    row_id: str | None = None
    stats: str = ""  # the whole row, if it holds a stat line

    @property
    def total(self) -> int:
        return self.roll.total

    @property
    def outcome(self) -> str | None:
        return self.row_id

    @property
    def columns(self) -> list[tuple[str, str]]:
        """The header and the text of each part of the row. The main result has an empty header."""
        parts = [("", self.row.pieces or (() if self.row.parts else (self.name,))), *self.row.parts]
        return [(header, text) for header, pieces in parts if (text := "".join(map(str, pieces)))]

    @property
    def has_a_spoiler(self) -> bool:
        return bool(spoilers_in(self.name, *(text for _, text in self.columns)))

    def export_fields(self) -> dict[str, object]:
        return {
            "table": self.table,
            "result": "".join(map(str, self.row.in_line)) or self.name,
            "row": self.name or None,
        }


@dataclass(frozen=True)
class CreaturesSeen(PublicSummary):
    table: str
    roll: TableRoll
    creatures: str  # the creatures' name and number


@dataclass(frozen=True)
class CreaturesRolled(TableRolled):
    """An open roll on a private table that gave a stat line. The players get only the name and number."""

    tag = "tables:creatures"
    sealed_as = CreaturesSeen


@dataclass(frozen=True)
class ColumnTold(Event):
    """One column of a sealed roll, told to the players while the rest stays sealed."""

    tag, kind = "tables:column", "reveal"

    number: int  # the number of the sealed roll's entry
    text: str

    def export_fields(self) -> dict[str, object]:
        return {"what": "column", "entry": self.number, "result": self.text}
