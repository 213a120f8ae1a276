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
    """Look up the row that `value` falls in, where each key is the first value of its row."""
    return rows[max((start for start in rows if start <= value), default=min(rows))]


class Range(Frozen):
    """The dice for how far away creatures are when they are met."""

    dice: str
    surprised: str  # the dice to use instead if either side is surprised
    unit: str


class Numbers(Frozen):
    """The dice and numbers that every system shares, from config/data/numbers.yaml."""

    scales: dict[str, dict[int, int]]  # named scales that turn an ability score into a bonus
    checks: dict[str, CheckMethod]
    trap_dice: str
    trap_fumble: int  # the natural roll that always triggers the trap
    trap_damage_sides: int
    trap_fires_in_6: int
    save_dice: str
    surprise_in_6: int
    distance: dict[Place, Range]
    morale_dice: str
    morale_passes: int  # a creature that has passed this many checks makes no more


@dataclass(frozen=True, slots=True)
class Grade:
    """A band of the trap table, with its outcome for a thief and for anyone else.

    `low-level` removes a trap that is below the character's level, and leaves any other armed.
    """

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
    classes: Mapping[str, CharacterClass]  # the system's classes, and those that the game added
    hiring: Table  # the shipped hiring table, with the system's Charisma bonuses
    own_tables: frozenset[str] = field(default=frozenset(), compare=False)  # ids of the game's plain tables

    def data[Model: Frozen](self, name: str, model: type[Model]) -> Model:
        """Read the contents of config/data/NAME.yaml into `model`."""
        return model.model_validate(self.data_files[name])

    @property
    def all_tables(self) -> Mapping[str, Table]:
        """The plain tables and the reaction tables together.

        If one of each shares an id, the plain one is the game's own, so it wins.
        """
        return first_of(self.tables, self.reactions, ids=[*self.tables, *self.reactions])

    def reaction_table(self, name: str) -> Table:
        return _find_table(self.reactions, name, "reaction table")

    def any_table(self, name: str) -> Table:
        return _find_table(self.all_tables, name, "table")


def table_id(name: str) -> str:
    """Turn a table's name into its id, which is the same whatever the case and spacing."""
    return "-".join(name.casefold().replace("_", " ").split())


def _find_table(tables: Mapping[str, Table], name: str, kind: str) -> Table:
    """Find a table by its id or name, or by their first words if only one table begins that way."""
    wanted = table_id(name)
    found = tables.get(wanted) or next((t for t in tables.values() if table_id(t.name) == wanted), None)
    if found is not None:
        return found
    partial_matches = [
        t for t in tables.values() if any(each.startswith(f"{wanted}-") for each in (t.id, table_id(t.name)))
    ]
    if len(partial_matches) > 1:
        raise Unclear(
            f"{len(partial_matches)} tables begin with {quoted(name)}.",
            name,
            [t.id for t in partial_matches[:_MAX_OFFERED]],
        )
    if not partial_matches:
        raise Refusal(f"There is no {kind} called {quoted(name)}. {nearest(wanted, tables)}")
    return partial_matches[0]
