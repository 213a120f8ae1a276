"""The card that asks what somebody meant.

A command's options are too long for a button's id, so the card's footer keeps them, one to a line.
"""

from collections.abc import Mapping
from urllib.parse import quote

from bot.engine.cards.card import GOLD, Button, Card, custom_id
from bot.engine.cards.text import clip, prose
from bot.engine.questions import Ambiguous


def for_button(question: Ambiguous, pressed: str) -> Card:
    buttons = [
        Button(clip(label, 80), custom_id("core:answer", option, quote(value), pressed), "primary")
        for label, option, value in question.answers
    ]
    card = Card(f"❓ {question.title}", GOLD, text=prose(str(question)))
    card.rows += [buttons[start : start + 5] for start in range(0, len(buttons), 5)]
    return card


def for_command(question: Ambiguous, command: str, options: Mapping[str, object]) -> Card:
    card = for_button(question, "")
    card.footer = "\n".join(
        [f"/{command}", *(f"{name.rstrip('_')}: {value}" for name, value in options.items())]
    )
    return card


def command_of(card: Card) -> tuple[str, dict[str, str]]:
    """The command and the options in a footer that `for_command` wrote."""
    command, *lines = card.footer.removeprefix("/").split("\n")
    return command, {name: value for name, _, value in (line.partition(": ") for line in lines)}
