"""Asking which of several things somebody meant. Their answer runs the same command or button again."""

from typing import NamedTuple

from rules.errors import Refusal

MAX_ANSWERS = 25  # the most buttons that one message can have
OFFER = "offer"  # the `option` of an answer that accepts one of the corrections that a refusal offers


class Answer(NamedTuple):
    label: str
    option: str  # the option that it fills in
    value: str  # that option's value. Keep it short, since it goes in a button's id


class Ambiguous(Refusal):
    """A refusal that asks what was meant. Its card has a button for each answer."""

    def __init__(self, title: str, message: str, answers: list[Answer]) -> None:
        super().__init__(message)
        self.title = title
        self.answers = answers[:MAX_ANSWERS]
