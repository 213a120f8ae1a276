"""A game system, as its file in config/data/systems gives it. docs/systems.md explains each key."""

from typing import Literal, Self

from pydantic import model_validator

from rules.house import Bonus, Column, Direction, Frozen, TableDice, Target

Ability = Literal["strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma"]
TaskName = Literal["listen", "force", "force_locked", "pick", "find_door", "find_trap"]
LightKind = Literal["torch", "lantern"]
Rows = dict[int, int]  # a table by level or by score, where each key is the first value of its row
SaveRows = dict[int, int | tuple[int, int, int, int, int]]
SaveBonus = dict[Column | Literal["traps"], int]


class CheckMethod(Frozen):
    dice: TableDice
    direction: Direction
    target: Target
    bonus: Bonus = "none"
    naturals: bool = False  # the lowest roll always passes and the highest always fails


class CharacterClass(Frozen):
    saves_as: str = ""  # the class whose saving throws it uses, if not its own
    save_bonus: SaveBonus = {}
    thief: bool = False
    levels_lower: int = 0  # how many levels its thief's skills lag behind a thief's
    ancestry: str = ""  # for a class such as dwarf, which is an ancestry too
    has_levels: bool = True
    also_called: tuple[str, ...] = ()


class Ancestry(Frozen):
    save_bonus: SaveBonus = {}


class Task(Frozen):
    """How a system rolls a task: as an ability check, or by the better of anyone's chance and a thief's."""

    is_check: bool = False
    ability: Ability | None = None
    chance: int = 0  # anyone's chance, out of `sides`
    sides: int = 6
    by_score: Rows = {}  # added to the chance, by the score in `ability`
    ancestries: dict[str, int] = {}  # added to the chance, by ancestry
    thief_in_6: Rows = {}  # a thief's chance, by level
    thief_percent: Rows = {}

    @model_validator(mode="after")
    def _names_its_ability(self) -> Self:
        if (self.is_check or self.by_score) and not self.ability:
            raise ValueError("`is_check` and `by_score` need an `ability`")
        return self


class DelveNumbers(Frozen):
    """A system's numbers for wandering checks, rest and light. The defaults are those of B/X."""

    wandering_in_6: int = 1
    wandering_every: int = 2  # turns between wandering checks
    rest_every: int = 6  # the party rests one turn in this many; 0 for never
    light_turns: dict[LightKind, str] = {"torch": "6", "lantern": "24"}  # turns of light, or dice
    light_minutes: dict[LightKind, int] = {}  # minutes of real time, used in place of `light_turns`


class SavesByAbility(Frozen):
    target: int
    abilities: dict[Column, Ability]


class System(Frozen):
    id: str
    name: str
    note: str = ""
    reactions: str  # the id of its reaction table
    ability_bonus: Rows
    check: CheckMethod | None = None  # the method that the setting `check: system` uses
    classes: dict[str, CharacterClass]  # the first stands in for a sheet that has no class
    ancestries: dict[str, Ancestry] = {}
    saves: dict[str, SaveRows] = {}
    creature_saves: SaveRows = {}  # by Hit Dice, where 0 is less than one
    saves_by_ability: SavesByAbility | None = None  # used in place of `saves` and `creature_saves`
    wisdom_against_magic: Rows = {}
    morale_by_wisdom: int | None = None  # the number to reach, in place of a morale score
    tasks: dict[TaskName, Task]
    delve: DelveNumbers = DelveNumbers()
    hiring_bonus: Rows
    most_retainers: Rows
    loyalty: Rows

    @model_validator(mode="after")
    def _has_saves_and_tasks(self) -> Self:
        if self.saves_by_ability is None:
            lacking = [
                name for name, each in self.classes.items() if (each.saves_as or name) not in self.saves
            ]
            if lacking or not self.creature_saves:
                raise ValueError(f"there are no saves for {', '.join(lacking) or 'creatures'}")
        if tasks := {"listen", "force", "pick", "find_door", "find_trap"} - self.tasks.keys():
            raise ValueError(f"`tasks` lacks {', '.join(sorted(tasks))}")
        return self
