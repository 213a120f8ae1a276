"""A roll on a table."""

from dataclasses import dataclass

from bot.engine.events import Event
from rules.reactions import TableRoll
from rules.rows import FilledRow
from rules.tables import Tone


@dataclass(frozen=True)
class TableRolled(Event):
    tag, kind = "Drawn", "table"

    table: str
    roll: TableRoll
    name: str  # of the row
    tone: Tone
    row: FilledRow
    row_id: str | None = None

    @property
    def total(self) -> int:
        return self.roll.total

    @property
    def outcome(self) -> str | None:
        return self.row_id

    def export_fields(self) -> dict[str, object]:
        return {"table": self.table, "result": "".join(map(str, self.row.pieces)) or self.name}
