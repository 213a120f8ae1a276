"""A character's numbers. They are the options of `/character set`, and any of them may be absent."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Literal

from bot.engine.autocomplete import Autocomplete, Suggestion, Typing, matching, plain
from bot.engine.options import Number, Options, Term, ability_score
from config.classes import MAX_CLASS_NAME_LENGTH
from rules import characters, saves
from rules.book import Rulebook
from rules.house import Column
from rules.systems import Ability

if TYPE_CHECKING:
    from bot.engine.context import GameContext

Stat = Ability | Literal["class_", "level", "training"]


def _classes(context: GameContext, typing: Typing) -> list[Suggestion]:
    return matching(typing.text, plain(context.book.classes))


def _ancestries(context: GameContext, typing: Typing) -> list[Suggestion]:
    return matching(typing.text, plain(context.book.system.ancestries))


CLASS = Term("Class, from the game's system", MAX_CLASS_NAME_LENGTH, Autocomplete(_classes), label="Class")
ANCESTRY = Term("Ancestry, such as dwarf for a dwarf thief", MAX_CLASS_NAME_LENGTH, Autocomplete(_ancestries))
LEVEL = Number("Level", 1, 36, label="Level")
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
    class_: Annotated[str | None, CLASS] = None
    ancestry: Annotated[str | None, ANCESTRY] = None
    level: Annotated[int | None, LEVEL] = None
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

    @property
    def calling(self) -> str:
        """The ancestry, class and level in words, such as `dwarf thief 3`."""
        ancestry = None if self.ancestry == self.class_ else self.ancestry
        return " ".join(str(part) for part in (ancestry, self.class_, self.level) if part)

    def save_target(
        self, book: Rulebook, column: Column, typed: int | None = None, *, trap: saves.TrapSave | None = None
    ) -> saves.Target | None:
        """Work out a save from the typed number, else the sheet's own, else the system's.

        The character's bonuses apply to any of the three.
        """
        own = None if typed or book.system.saves_by_ability else self.own_save(column)
        target = saves.target_for(book, self, column, typed or own, trap=trap)
        return replace(target, source="sheet") if target and own else target

    def checked(self, book: Rulebook) -> Sheet:
        """Check a newly typed class and ancestry, and return a copy that spells them as the game does."""
        return replace(
            self,
            class_=self.class_ and characters.checked_class(book, self.class_),
            ancestry=self.ancestry and characters.checked_ancestry(book, self.ancestry),
        )

    def updated(self, changes: Sheet) -> Sheet:
        """Return a copy with every stat that `changes` gives. A save of 0 is cleared."""
        stats = self.given() | changes.given()
        return Sheet(
            **{name: value for name, value in stats.items() if value or not name.startswith("save_")}
        )

    def without(self, other: Sheet) -> Sheet:
        """Return a copy with only the stats that the other sheet lacks."""
        return Sheet(**{name: value for name, value in self.given().items() if name not in other.given()})


def stat_name(field: str) -> str:
    return field.rstrip("_").replace("_", " ")
