"""The options of every command and form. `/odds` uses the same classes as the commands that it names."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from bot.play.option import choice, number, other, text
from rules.book import Ability, CharacterClass, Place
from rules.dice.reading import MAX_EXPRESSION_LENGTH
from rules.house import Column
from rules.influence import Aim

Format = Literal["jsonl", "csv", "markdown"]
KINDS = (
    *("roll", "disarm", "search", "trigger", "trap", "reaction", "influence", "morale"),
    *("check", "save", "table", "ruling", "reveal", "character", "game", "rules"),
)
LAST_NUMBER = 10**12


class Person(NamedTuple):
    id: int
    name: str
    bot: bool


class Channel(NamedTuple):
    id: int
    usable: bool  # the person who named it can see it and use commands there
    public_thread: bool


class Upload(NamedTuple):
    name: str
    data: bytes


def _score(help: str, label: str) -> Any:
    return number(help, 3, 18, label=label)


def _modifier(help: str) -> Any:
    return number(help, -100, 100)


def _target(help: str) -> Any:
    return number(help, 1, 30)


def _character() -> Any:
    return text("Whose sheet to use; by default, your character in this game", 60, suggest="characters")


def _secret(help: str) -> Any:
    return other("flag", help)


def _thief_level() -> Any:
    return number("For a thief: their level", 1, 36, label="Thief level, if a thief")


def _training(help: str) -> Any:
    return number(help, 0, 50, label="Years of training with traps, if any")


def _trap_level(help: str) -> Any:
    return number(help, 1, 50)


def _own_save(column: str) -> Any:
    return number(f"Own save against {column}, in place of the class's; 0 clears it", 0, 30)


@dataclass(kw_only=True)
class Roll:
    dice: str = text(
        "Dice and an optional label: 2d6+1, 4d6k3, 6#3d6, 2-in-6, 1d6 x 10 gp",
        MAX_EXPRESSION_LENGTH,
        suggest="dice",
        required=True,
    )
    secret: bool | None = _secret("Only you and the referees see the result; the channel gets a seal")


@dataclass(kw_only=True)
class Disarm:
    thief_level: int | None = _thief_level()
    dex: int | None = _score(
        "For anyone but a thief: Dexterity, which caps the roll", "Dexterity, if not a thief"
    )
    training: int | None = _training("For anyone but a thief: years of training with traps")
    trap_level: int | None = _trap_level("The trap's level, if the referee has said it")
    dungeon_level: int | None = _trap_level("The dungeon level, which stands in for the trap's")
    damage: str | None = text("Its damage, such as 3d6; by default 1d6 for each level", 100)
    modifier: int | None = _modifier("Added to the roll; positive helps")
    precaution: str | None = text(
        "What you do to protect yourself; it earns a saving throw", 200, label="Your precaution"
    )
    save: int | None = _target("The number to reach on d20 if you get a saving throw")
    trap: str | None = text("A trap that the referee has set, or any name for this one", 80, suggest="traps")
    character: str | None = _character()


@dataclass(kw_only=True)
class Reaction:
    creature: str | None = text("Who or what has been met", 80)
    table: str | None = text("The reaction table; by default the game's", 100, suggest="reaction_tables")
    charisma: int | None = _score("The speaker's Charisma, for tables that use it", "Charisma")
    modifier: int | None = _modifier("Added to the roll; positive always favours the party")
    hd: str | None = text("Hit Dice as printed (1-1, 4+1*, 1/2), which set its save against influence", 30)
    save: int | None = _target("Its save against influence on d20, in place of the one from Hit Dice")
    save_bonus: int | None = number(
        "Added to its saves against influence", -20, 20, label="Bonus to its saves"
    )
    morale: int | None = number("Its morale score, for the Referee panel", 2, 12, label="Morale score")
    mood: int | None = number(
        "Set the mood to this number on the table, with no roll", -(10**6), 10**6, label="The mood's number"
    )
    place: Place | None = choice("Also roll surprise and distance", get_args(Place))
    secret: bool | None = _secret("Players see the creature, but not its mood or its saves")


@dataclass(kw_only=True)
class Influence:
    aim: Aim = choice("Win them over, or goad them", get_args(Aim), required=True)
    charisma: int | None = _score("Your Charisma, if it is not on your sheet", "Your Charisma")
    modifier: int | None = _modifier("For the referee: added to the check; positive helps")
    says: str | None = text("What you say or do", 500, label="What you say or do")
    encounter: str | None = text("Which creature; by default the latest here", 80, suggest="encounters")
    character: str | None = _character()


@dataclass(kw_only=True)
class Check:
    ability: Ability | None = choice("Which ability, taken from your sheet", get_args(Ability))
    score: int | None = _score("The ability score, if it is not on your sheet", "Score")
    modifier: int | None = _modifier("Positive helps")
    character: str | None = _character()


@dataclass(kw_only=True)
class Save:
    against: Column | None = choice("Which saving throw, by your class and level", get_args(Column))
    target: int | None = _target("The number to reach on d20, if it is not on your sheet")
    modifier: int | None = _modifier("Added to the roll; positive helps")
    character: str | None = _character()


@dataclass(kw_only=True)
class SetTrap:
    name: str = text("What the players see, such as Iron chest", 80, required=True)
    trap_level: int | None = _trap_level(
        "Private. By default the dungeon level, or its number of damage dice"
    )
    damage: str | None = text("Private. Such as 3d6; by default 1d6 for each level", 100)
    description: str | None = text("Public. What the characters can see", 1000)
    notes: str | None = text("Private. For the referee alone", 1000)
    chance: int | None = number("Private. It fires this many times in 6 when tripped; by default 2", 1, 6)
    decoy: bool | None = other("flag", "Private. There is no trap, though it looks just like one")
    open: bool | None = other("flag", "Show its level, and roll the disarm dice in the open")


@dataclass(kw_only=True)
class ShowTrap:
    name: str | None = text("Which trap; by default the latest here", 80, suggest="traps")


@dataclass(kw_only=True)
class ShowEncounter:
    encounter: str | None = text("Which creature; by default the latest here", 80, suggest="encounters")


@dataclass(kw_only=True)
class Sheet:
    name: str | None = text(
        "A new name makes a new character; by default, the one in use", 60, suggest="own_names"
    )
    class_: CharacterClass | None = choice(
        "Class, for saves and for searching", get_args(CharacterClass), label="Class"
    )
    level: int | None = number("Level", 1, 36, label="Level")
    strength: int | None = _score("Strength", "Strength")
    intelligence: int | None = _score("Intelligence", "Intelligence")
    wisdom: int | None = _score("Wisdom", "Wisdom")
    dexterity: int | None = _score("Dexterity, which caps a non-thief's rolls on traps", "Dexterity")
    constitution: int | None = _score("Constitution", "Constitution")
    charisma: int | None = _score("Charisma, for befriending and provoking", "Charisma")
    training: int | None = _training("For anyone but a thief: years of training with traps")
    save_death: int | None = _own_save("death")
    save_wands: int | None = _own_save("wands")
    save_paralysis: int | None = _own_save("paralysis")
    save_breath: int | None = _own_save("breath")
    save_spells: int | None = _own_save("spells")


@dataclass(kw_only=True)
class OwnCharacter:
    name: str = text("One of your characters", 60, suggest="own_names", required=True)


@dataclass(kw_only=True)
class ShowCharacter:
    name: str | None = _character()


@dataclass(kw_only=True)
class Referee:
    user: Person = other("person", "Who", required=True)
    action: Literal["add", "remove", "replace"] | None = choice(
        "Add them (the default), remove them, or replace every referee with them",
        ("add", "remove", "replace"),
    )


@dataclass(kw_only=True)
class Link:
    channel: Channel = other("channel", "A channel with no rolls of its own yet", required=True)


@dataclass(kw_only=True)
class SetGame:
    dungeon_level: int | None = number("The level of traps that state none; 0 clears it", 0, 50)
    table: str | None = text("The reaction table to use by default", 100, suggest="reaction_tables")


@dataclass(kw_only=True)
class ShowRules:
    setting: str | None = text("One setting, to see the values that it takes", 60, suggest="settings")


@dataclass(kw_only=True)
class SetRule:
    setting: str = text("Which house rule", 60, suggest="settings", required=True)
    value: str = text("Its new value", 100, suggest="values", required=True)


@dataclass(kw_only=True)
class ResetRules:
    setting: str | None = text(
        "One setting to reset, or one of the game's tables to drop; by default everything",
        60,
        suggest="changes",
    )


@dataclass(kw_only=True)
class Import:
    file: Upload = other("file", "A house-rules YAML file, or a two-column CSV of one table", required=True)


@dataclass(kw_only=True)
class ShowTable:
    name: str = text("Which table", 100, suggest="tables", required=True)
    modifier: int | None = _modifier("Added to the roll; positive favours the party")
    charisma: int | None = _score("Charisma, for tables that use it, such as hiring", "Charisma")


@dataclass(kw_only=True)
class RollTable(ShowTable):
    secret: bool | None = _secret("Only you and the referees see the result; the channel gets a seal")


@dataclass(kw_only=True)
class Entries:
    first: int | None = number("From this entry number", 1, LAST_NUMBER)
    last: int | None = number("Up to this entry number", 1, LAST_NUMBER)


@dataclass(kw_only=True)
class Stats(Entries):
    player: Person | None = other("person", "Only this player's entries")


@dataclass(kw_only=True)
class ShowLog(Stats):
    kind: str | None = choice("Only entries of this kind", KINDS)


@dataclass(kw_only=True)
class Export(Entries):
    format: Format | None = choice(
        "jsonl (the default) can be verified, csv is for a spreadsheet, markdown is for reading",
        get_args(Format),
    )
