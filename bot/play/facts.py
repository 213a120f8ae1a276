"""What an entry says happened. These are stored, so a change of shape needs a migration.

Facts hold no person's words or ids, which are kept apart so that they can be erased.
"""

from dataclasses import dataclass
from typing import Literal

from rules.checks import Check
from rules.dice import Roll
from rules.influence import Aim, Influence
from rules.meetings import Meeting, Morale
from rules.reactions import Mood, TableRoll
from rules.rows import FilledRow
from rules.saves import Save, Target
from rules.tables import Tone
from rules.traps import Attempt, Chance, Disarmer, Harm, Level


@dataclass(frozen=True, slots=True)
class Rolled:
    rolls: tuple[Roll, ...]  # only the first has its form, which the rest share


@dataclass(frozen=True, slots=True)
class Checked:
    ability: str
    check: Check


@dataclass(frozen=True, slots=True)
class Saved:
    against: str
    save: Save


@dataclass(frozen=True, slots=True)
class Drawn:
    table: str
    roll: TableRoll
    name: str
    tone: Tone
    row: FilledRow


@dataclass(frozen=True, slots=True)
class TrapSet:
    level: Level
    damage: str
    fires: int  # in 6
    decoy: bool


@dataclass(frozen=True, slots=True)
class Disarmed:
    hands: Disarmer
    attempt: Attempt
    level: Level | None  # None for a set trap that hides its level
    harm: Harm | None
    text: str
    decoy: bool = False


@dataclass(frozen=True, slots=True)
class Searched:
    chance: Chance
    found: bool
    text: str


@dataclass(frozen=True, slots=True)
class Tripped:
    roll: Roll
    fires: int | None  # in 6; None where the die is public and the trap's chance is not
    harm: Harm | None
    text: str


@dataclass(frozen=True, slots=True)
class Met:
    table: str
    roll: TableRoll | None  # None when the referee set the mood
    mood: Mood
    meeting: Meeting | None
    save: Target
    save_bonus: int
    morale: int | None


@dataclass(frozen=True, slots=True)
class Parleyed:
    aim: Aim
    influence: Influence
    before: Mood
    after: Mood
    text: str


@dataclass(frozen=True, slots=True)
class Rallied:
    morale: Morale
    text: str


@dataclass(frozen=True, slots=True)
class Ruled:
    what: Literal["mood", "save_bonus", "undo", "grant", "end", "reopen", "rearm", "remove", "reveal"]
    number: int | None = None  # the bonus, or the entry that was undone, granted again or revealed
    mood: Mood | None = None
    trap: TrapSet | None = None


@dataclass(frozen=True, slots=True)
class Changed:
    what: Literal["sheet", "use", "retire", "start", "add", "remove", "replace", "link", "game", "rules"]
    lines: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Veiled:
    """All that the channel may know of a sealed entry. It is written without looking at the secret."""

    act: Literal[
        "roll", "trap", "search", "disarm", "trigger", "reaction", "influence", "morale", "ruling", "undo"
    ]
    text: str = ""
    found: bool = False
    aim: Aim | None = None
    check: Check | None = None
    hands: Disarmer | None = None


Facts = (
    Rolled | Checked | Saved | Drawn | TrapSet | Disarmed | Searched | Tripped
    | Met | Parleyed | Rallied | Ruled | Changed | Veiled
)  # fmt: skip


def is_alarm(facts: Facts) -> bool:
    """A sprung trap or a rolled attack, which the referee has to hear of."""
    match facts:
        case Disarmed() | Tripped():
            return facts.harm is not None
        case Met():
            return facts.roll is not None and facts.mood.band.tone == "attack"
        case Parleyed():
            return facts.after.band.tone == "attack" != facts.before.band.tone
    return False
