"""Asking which of several things somebody meant. Their answer runs the same command or button again."""

from typing import NamedTuple

from rules.errors import Refusal

MAX_ANSWERS = 25  # the buttons on one message
OFFER = "offer"  # in place of an option, in an answer that takes one of a refusal's offers


class Answer(NamedTuple):
    label: str
    option: str  # the option that it fills in
    value: str  # short, since it goes in a button's id


class Ambiguous(Refusal):
    def __init__(self, title: str, message: str, answers: list[Answer]) -> None:
        super().__init__(message)
        self.title = title
        self.answers = answers[:MAX_ANSWERS]
