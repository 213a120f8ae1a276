"""A roll of any dice, or several on one card."""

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
    """Those of one roll."""

    label: str = ""
    notes: tuple[str, ...] = ()  # those in square brackets
    units: tuple[str, ...] = ()  # one for each part of its total


@dataclass(frozen=True, kw_only=True)
class RollText(UserText):
    """After Roll again, the entry's subject is whoever first typed these dice."""

    subject_fields = ("dice", "macro", "label", "notes", "units", "more")

    dice: str = ""  # all that was typed, with any macro written out
    macro: str = ""  # what was typed, if that named one
    label: str = ""  # these three are the first roll's words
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
    rolls: tuple[Roll, ...]  # one for each repeat. Only the first keeps the forms, which they all share
    more: tuple[tuple[Roll, ...], ...] = ()  # the same for each further roll
    # If there are too many repeats for a card to show their dice, all but the first of each roll are here.
    brief: tuple[tuple[Brief, ...], ...] = ()

    @property
    def each(self) -> list[tuple[tuple[Roll, ...], Words]]:
        text = self.user_text
        words = (Words(text.label, text.notes, text.units), *text.more)
        return [
            ((*rolls, *map(_from_brief, brief)) if brief else rolls, its_words or Words())
            for rolls, its_words, brief in zip_longest((self.rolls, *self.more), words, self.brief)
        ]

    @property
    def total(self) -> int | None:
        """Separate rolls are never added together."""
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
