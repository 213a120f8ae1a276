"""The event for a roll of any dice, or for several rolls on one card."""

from dataclasses import dataclass
from itertools import zip_longest

from bot.cogs.core import SecretRoll
from bot.engine.events import Event, UserText
from rules.dice import Roll
from rules.dice.rolling import Verdict

Brief = tuple[int, int | None]  # a total, and 1 or 0 for whether it passed
MAX_REPEATS_WITH_DICE = 70


@dataclass(frozen=True, slots=True)
class Words:
    """The words that were typed with one roll."""

    label: str = ""
    notes: tuple[str, ...] = ()  # the words in square brackets
    units: tuple[str, ...] = ()  # a unit, such as "fire", for each part of the total


@dataclass(frozen=True, kw_only=True)
class RollText(UserText):
    """What was typed for a roll. After Roll again, the entry's subject is whoever first typed it."""

    subject_fields = ("dice", "macro", "label", "notes", "units", "more")

    dice: str = ""  # all that was typed, with any macro written out
    macro: str = ""  # the text as it was typed, if it named a macro
    label: str = ""  # `label`, `notes` and `units` are the first roll's `Words`
    notes: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    more: tuple[Words, ...] = ()

    @property
    def has_words(self) -> bool:
        return bool(self.macro or self.label or self.notes or any(each != Words() for each in self.more))

    @property
    def subject_name(self) -> str:
        return ""

    def typed_options(self) -> dict[str, str]:
        return {"dice": self.dice, "macro": self.macro}


@dataclass(frozen=True)
class DiceRolled(Event):
    tag, kind = "Rolled", "roll"
    sealed_as = SecretRoll

    user_text: RollText
    # The first roll and its repeats. They share one `form`, so only the first keeps it.
    rolls: tuple[Roll, ...]
    more: tuple[tuple[Roll, ...], ...] = ()  # each further roll, with its repeats
    # Each roll's repeats after the first go here instead, if there are too many for a card to show their
    # dice.
    brief: tuple[tuple[Brief, ...], ...] = ()

    @property
    def each(self) -> list[tuple[tuple[Roll, ...], Words]]:
        """Each roll, as all of its repeats and its words."""
        text = self.user_text
        words = (Words(text.label, text.notes, text.units), *text.more)
        return [
            ((*rolls, *map(_from_brief, brief)) if brief else rolls, its_words or Words())
            for rolls, its_words, brief in zip_longest((self.rolls, *self.more), words, self.brief)
        ]

    @property
    def total(self) -> int | None:
        """The sum of a roll and its repeats. It is None for separate rolls, which are never added."""
        return (
            None
            if self.more
            else sum(
                [roll.total for roll in self.rolls] + [total for rest in self.brief for total, _ in rest]
            )
        )

    @property
    def outcome(self) -> str | None:
        return None if self.more or self.brief or len(self.rolls) > 1 else _outcome(self.rolls[0])

    def export_fields(self) -> dict[str, object]:
        labelled = [(roll, words) for rolls, words in self.each for roll in rolls]
        fields: dict[str, list[object]] = {
            "totals": [roll.total for roll, _ in labelled] if len(labelled) > 1 else [],
            "labels": [words.label for _, words in labelled] if self.more else [],
            "outcomes": [_outcome(roll) for roll, _ in labelled] if len(labelled) > 1 else [],
            "parts": [
                f"{part} {unit}"
                for roll, words in labelled
                for part, unit in zip(roll.parts, words.units, strict=False)
            ],
        }
        label = None if self.more else self.user_text.label or None
        return {
            "label": label,
            **{name: each for name, each in fields.items() if any(one not in ("", None) for one in each)},
        }


def _from_brief(brief: Brief) -> Roll:
    total, passed = brief
    return Roll(total, "", (), None if passed is None else Verdict("", bool(passed)))


def _outcome(roll: Roll) -> str | None:
    return None if roll.verdict is None else "passed" if roll.verdict.passed else "failed"
