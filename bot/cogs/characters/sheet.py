"""A character's numbers. They are the options of `/character set`, and any of them may be absent."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from bot.engine.options import Choice, Number, Options, ability_score
from rules import saves
from rules.book import Ability, CharacterClass, Rulebook
from rules.house import Column

Stat = Ability | Literal["class_", "level", "training"]
TRAINING = Number(
    "For anyone but a thief: years of training with traps",
    0,
    50,
    label="Years of training with traps, if any",
)


def _own_save(column: Column) -> Number:
    return Number(f"Own save against {column}, in place of the class's; 0 clears it", 0, 30)


@dataclass(kw_only=True)
class Sheet(Options):
    class_: Annotated[
        CharacterClass | None,
        Choice("Class, for saves and for searching", get_args(CharacterClass), label="Class"),
    ] = None
    level: Annotated[int | None, Number("Level", 1, 36, label="Level")] = None
    strength: Annotated[int | None, ability_score("Strength", "Strength")] = None
    intelligence: Annotated[int | None, ability_score("Intelligence", "Intelligence")] = None
    wisdom: Annotated[int | None, ability_score("Wisdom", "Wisdom")] = None
    dexterity: Annotated[
        int | None, ability_score("Dexterity, which caps a non-thief's rolls on traps", "Dexterity")
    ] = None
    constitution: Annotated[int | None, ability_score("Constitution", "Constitution")] = None
    charisma: Annotated[int | None, ability_score("Charisma, for befriending and provoking", "Charisma")] = (
        None
    )
    training: Annotated[int | None, TRAINING] = None
    save_death: Annotated[int | None, _own_save("death")] = None
    save_wands: Annotated[int | None, _own_save("wands")] = None
    save_paralysis: Annotated[int | None, _own_save("paralysis")] = None
    save_breath: Annotated[int | None, _own_save("breath")] = None
    save_spells: Annotated[int | None, _own_save("spells")] = None

    def score(self, ability: Ability) -> int | None:
        score: int | None = getattr(self, ability)
        return score

    def own_save(self, column: Column) -> int | None:
        target: int | None = getattr(self, f"save_{column}")
        return target

    def save_target(self, book: Rulebook, column: Column) -> saves.Target | None:
        if own := self.own_save(column):
            return saves.Target(own, "sheet")
        if self.class_ and (self.level or self.class_ == "normal human"):
            return saves.class_target(book, self.class_, self.level or 0, column)
        return None

    def updated(self, changes: "Sheet") -> "Sheet":
        """With every stat that `changes` gives. A save of 0 is cleared."""
        stats = self.given() | changes.given()
        return Sheet(
            **{name: value for name, value in stats.items() if value or not name.startswith("save_")}
        )

    def without(self, other: "Sheet") -> "Sheet":
        """Only the stats that the other sheet lacks."""
        return Sheet(**{name: value for name, value in self.given().items() if name not in other.given()})


def stat_name(field: str) -> str:
    return field.rstrip("_").replace("_", " ")
