"""The options of `/disarm` and `/trap`, and those for harm, which `/call` shares."""

from dataclasses import dataclass, replace
from typing import Annotated, get_args

from bot.cogs.characters import CHARACTER, TRAINING, CharacterOption
from bot.cogs.traps.scene import Hits, Trap
from bot.engine.find_scene import scene_names
from bot.engine.options import (
    AnswerOption,
    Choice,
    Flag,
    Number,
    Options,
    Text,
    ability_score,
    roll_modifier,
    save_target,
)
from bot.engine.questions import Ambiguous, Answer
from rules.errors import Refusal, quoted
from rules.harm import TypedHarm, read_harm
from rules.house import Column, OnSave
from rules.saves import COLUMNS

_NO_PRECAUTION = ("no", "none", "nothing", "false", "n/a", "-", "0")
_TRAPS = scene_names(Trap)


def save_bonus_option(help: str) -> Number:
    return Number(help, -99, 99)


def on_save_option(help: str) -> Choice:
    return Choice(help, get_args(OnSave))


def settled(harm: TypedHarm) -> TypedHarm:
    """Return harm that has just been typed. Refuse it if it contradicts itself, and ask if it is unclear."""
    if harm.conflicts:
        raise Refusal(harm.conflicts[0])
    for question, option, labels in harm.doubts:
        answers = [Answer(label, option, value) for value, label in labels.items()]
        raise Ambiguous("Which save?", f"{question} The option {quoted(option)} says it outright.", answers)
    return harm


def _level(help: str) -> Number:
    return Number(help, 1, 50)


@dataclass(kw_only=True)
class DisarmOddsOptions(Options):
    thief_level: Annotated[
        int | None, Number("For a thief: their level", 1, 36, label="Thief level, if a thief")
    ] = None
    dex: Annotated[
        int | None,
        ability_score("For anyone but a thief: Dexterity, which caps the roll", "Dexterity, if not a thief"),
    ] = None
    training: Annotated[int | None, TRAINING] = None
    trap_level: Annotated[int | None, _level("The trap's level, if the referee has said it")] = None
    dungeon_level: Annotated[int | None, _level("The dungeon level, which stands in for the trap's")] = None
    damage: Annotated[
        str | None, Text("Its damage, such as 3d6; by default 1d6 for each level", 100, takes_offers=True)
    ] = None
    modifier: Annotated[int | None, roll_modifier("Added to the roll; positive helps")] = None
    trap: Annotated[
        str | None,
        Text("A set trap, by default the last one shown here; or a name for one with no card", 100, _TRAPS),
    ] = None
    character: CharacterOption = None
    another: Annotated[str | None, AnswerOption("It is not one of the traps that have a card")] = None


@dataclass(kw_only=True)
class DisarmOptions(DisarmOddsOptions):
    precaution: Annotated[
        str | None,
        Text("What you do to protect yourself; it earns a saving throw", 200, label="Your precaution"),
    ] = None
    save: Annotated[int | None, save_target("The number to reach on d20 if you get a saving throw")] = None
    effect: Annotated[str | None, Text("What it does besides damage, such as sleep for 1d6 turns", 200)] = (
        None
    )
    save_against: Annotated[
        Column | None, Choice("The save that it allows, with or without a precaution", COLUMNS)
    ] = None
    save_bonus: Annotated[int | None, save_bonus_option("Added to the save that it allows")] = None
    on_save: Annotated[
        OnSave | None, on_save_option("The damage that a made save leaves; by default half")
    ] = None

    @property
    def harm(self) -> TypedHarm:
        return read_harm(self.damage, self.effect, self.save_against, self.save_bonus, self.on_save)

    @property
    def describes_harm(self) -> bool:
        return (
            bool(self.damage or self.effect or self.save_against or self.on_save)
            or self.save_bonus is not None
        )

    @property
    def describes_trap(self) -> bool:
        return bool(self.trap_level or self.dungeon_level) or self.describes_harm

    @property
    def real_precaution(self) -> str:
        """The precaution that was typed, or an empty string if it was a word such as "none"."""
        typed = self.precaution or ""
        return "" if typed.casefold().rstrip(".") in _NO_PRECAUTION else typed

    @property
    def gives_skill(self) -> bool:
        return self.thief_level is not None or self.dex is not None


@dataclass(kw_only=True)
class SetTrapOptions(Options):
    name: Annotated[str, Text("What the players see, such as Iron chest", 80)]
    trap_level: Annotated[
        int | None, _level("Private. By default the dungeon level, or its number of damage dice")
    ] = None
    damage: Annotated[
        str | None, Text("Private. Such as 3d6; by default 1d6 for each level", 100, takes_offers=True)
    ] = None
    effect: Annotated[
        str | None, Text("Private. What it does besides damage; a made save avoids it", 200)
    ] = None
    save_against: Annotated[
        Column | None, Choice("Private. The save that everyone it hits gets", COLUMNS)
    ] = None
    save_bonus: Annotated[int | None, save_bonus_option("Private. Added to the save that it allows")] = None
    on_save: Annotated[
        OnSave | None, on_save_option("Private. The damage that a made save leaves; by default half")
    ] = None
    description: Annotated[str | None, Text("Public. What the characters can see", 1000)] = None
    notes: Annotated[str | None, Text("Private. For the referee alone", 1000)] = None
    chance: Annotated[
        int | None, Number("Private. It fires this many times in 6 when tripped; by default 2", 1, 6)
    ] = None
    clue: Annotated[
        str | None, Text("Private until it is found. What a search shows, to plan a precaution by", 500)
    ] = None
    when_safe: Annotated[
        str | None, Text("Private until it is removed. What the players are told then", 500)
    ] = None
    hits: Annotated[
        Hits | None,
        Choice("Private. Whoever sets it off (the default), the front rank, or everyone", get_args(Hits)),
    ] = None
    resets: Annotated[bool | None, Flag("Private. It stays armed after it goes off, as a pit does")] = None
    decoy: Annotated[bool | None, Flag("Private. There is no trap, though it looks just like one")] = None
    open: Annotated[bool | None, Flag("Show its level, and roll the disarm dice in the open")] = None

    @property
    def harm(self) -> TypedHarm:
        return read_harm(self.damage, self.effect, self.save_against, self.save_bonus, self.on_save)


@dataclass(kw_only=True)
class ShowTrapOptions(Options):
    name: Annotated[str | None, Text("Which trap; by default the last one shown here", 100, _TRAPS)] = None
    character: Annotated[
        str | None,
        replace(CHARACTER, help="Get a private card whose buttons act for them, such as a retainer"),
    ] = None
