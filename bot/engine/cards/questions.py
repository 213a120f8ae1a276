"""The card that asks what somebody meant.

A command's options are too long for a button's id, so the card's footer keeps them, one to a line.
"""

from collections.abc import Iterable, Mapping
from urllib.parse import quote

from bot.engine.cards import notices
from bot.engine.cards.card import GOLD, Button, Card, Menu, custom_id, in_rows
from bot.engine.cards.text import clip, prose
from bot.engine.names import short_id
from bot.engine.questions import OFFER, Ambiguous, Answer
from rules.errors import Unclear, either, quoted

_MAX_FOOTER_LENGTH = 2_048


def for_button(question: Ambiguous, pressed: str) -> Card:
    """Draw a question whose answers run the button with the id `pressed` again."""
    return Card(
        f"❓ {question.title}", GOLD, text=prose(str(question)), rows=_rows(question.answers, pressed)
    )


def for_command(question: Ambiguous, command: str, options: Mapping[str, object]) -> Card:
    """Draw a question whose answers run a command again, or a refusal if its options don't fit the footer."""
    if len(footer := _footer(command, options)) > _MAX_FOOTER_LENGTH:
        choices = either(quoted(answer.label) for answer in question.answers)
        return notices.refusal(f"{question} Run it again, and say which: {choices}.")
    card = for_button(question, "")
    card.footer = footer
    return card


def with_offers(unclear: Unclear, command: str, options: Mapping[str, object]) -> Card:
    """Draw a refusal of unclear text, with a button for each correction that would work."""
    card, footer = notices.refusal(str(unclear)), _footer(command, options)
    if len(footer) <= _MAX_FOOTER_LENGTH:
        card.footer = footer
        card.rows = _rows((Answer(offer, OFFER, short_id(offer)) for offer in unclear.offers), "")
    return card


def answer_button(answer: Answer, pressed: str) -> Button:
    """Make the button for one answer.

    It runs the button whose id is `pressed` again, or the command in its card's footer if that is empty.
    """
    label, option, value = answer
    return Button(clip(label, 80), custom_id("core:answer", option, quote(value), pressed), "primary")


def _rows(answers: Iterable[Answer], pressed: str) -> list[list[Button] | Menu]:
    return [*in_rows([answer_button(answer, pressed) for answer in answers])]


def _footer(command: str, options: Mapping[str, object]) -> str:
    return "\n".join([f"/{command}", *(f"{name.rstrip('_')}: {value}" for name, value in options.items())])


def command_of(card: Card) -> tuple[str, dict[str, str]]:
    """Read the command and its options back from the footer of a question's card."""
    command, *lines = card.footer.removeprefix("/").split("\n")
    return command, {name: value for name, _, value in (line.partition(": ") for line in lines)}
