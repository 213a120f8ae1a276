"""The options that traps and calls share for their harm, and asking about any words in doubt."""

from typing import get_args

from bot.engine.options import Choice, Number
from bot.engine.questions import Ambiguous, Answer
from rules.errors import Refusal, quoted
from rules.harm import TypedHarm
from rules.house import OnSave


def save_bonus_option(help: str) -> Number:
    return Number(help, -99, 99)


def on_save_option(help: str) -> Choice:
    return Choice(help, get_args(OnSave))


def settled(harm: TypedHarm) -> TypedHarm:
    """Return harm that has just been typed, unless it contradicts itself or needs a question first."""
    if harm.conflicts:
        raise Refusal(harm.conflicts[0])
    for question, option, labels in harm.doubts:
        answers = [Answer(label, option, value) for value, label in labels.items()]
        raise Ambiguous("Which save?", f"{question} The option {quoted(option)} says it outright.", answers)
    return harm
