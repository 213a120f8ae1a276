"""The rulebook: every number and sentence that the rules read. config/ fills it from YAML."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from rules.errors import Refusal, Unclear, nearest, quoted
from rules.house import Frozen, House
from rules.systems import CharacterClass, CheckMethod, System
from rules.tables import Table, first_of

Place = Literal["dungeon", "outdoors"]
Outcome = Literal["triggered", "armed", "removed"]
_MAX_OFFERED = 25


def row_for[Row](rows: Mapping[int, Row], value: int) -> Row:
    """The row that `value` falls in, where each key is the first value of its row."""
    return rows[max((start for start in rows if start <= value), default=min(rows))]


class Range(Frozen):
    dice: str
    surprised: str
    unit: str


class Numbers(Frozen):
    scales: dict[str, dict[int, int]]
    checks: dict[str, CheckMethod]
    trap_dice: str
    trap_fumble: int
    trap_damage_sides: int
    trap_fires_in_6: int
    save_dice: str
    surprise_in_6: int
    distance: dict[Place, Range]
    morale_dice: str
    morale_passes: int


@dataclass(frozen=True, slots=True)
class Grade:
    """A band of the trap table. `low-level` is removed for a low-level trap, and else still armed."""

    name: str
    thief: Outcome | Literal["low-level"]
    other: Outcome | Literal["low-level"]


@dataclass(frozen=True, slots=True)
class Rulebook:
    house: House
    grades: Mapping[int, Grade]
    wording: Mapping[str, str]
    reactions: Mapping[str, Table]
    tables: Mapping[str, Table]
    numbers: Numbers
    data_files: Mapping[str, Any]
    systems: Mapping[str, System]
    system: System
    classes: Mapping[str, CharacterClass]  # the system's, and those that a game added
    hiring: Table  # the shipped one, with the system's Charisma
    own_tables: frozenset[str] = field(default=frozenset(), compare=False)  # the plain ones that a game added

    def data[Model: Frozen](self, name: str, model: type[Model]) -> Model:
        """The contents of config/data/NAME.yaml."""
        return model.model_validate(self.data_files[name])

    @property
    def all_tables(self) -> Mapping[str, Table]:
        """If a plain table and a reaction table share an id, the plain one is the game's own, so it wins."""
        return first_of(self.tables, self.reactions, ids=[*self.tables, *self.reactions])

    def reaction_table(self, name: str) -> Table:
        return _named(self.reactions, name, "reaction table")

    def any_table(self, name: str) -> Table:
        return _named(self.all_tables, name, "table")


def table_id(name: str) -> str:
    """How a table is known, whatever the case and spacing of what was typed."""
    return "-".join(name.casefold().replace("_", " ").split())


def _named(tables: Mapping[str, Table], name: str, kind: str) -> Table:
    wanted = table_id(name)
    found = tables.get(wanted) or next((t for t in tables.values() if table_id(t.name) == wanted), None)
    if found is not None:
        return found
    begun = [
        t for t in tables.values() if any(each.startswith(f"{wanted}-") for each in (t.id, table_id(t.name)))
    ]
    if len(begun) > 1:
        raise Unclear(
            f"{len(begun)} tables begin with {quoted(name)}.", name, [t.id for t in begun[:_MAX_OFFERED]]
        )
    if not begun:
        raise Refusal(f"There is no {kind} called {quoted(name)}. {nearest(wanted, tables)}")
    return begun[0]
