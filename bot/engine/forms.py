"""Forms, and asking in one for a value that an action lacks."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.options import Option, Options
from rules.errors import Refusal


class Question(NamedTuple):
    """One box of a form."""

    name: str
    option: Option
    required: bool
    hint: str = ""  # up to 200 characters are shown
    value: str = ""  # what the box holds at first. Any text makes a checkbox start ticked


@dataclass(frozen=True, slots=True)
class Form:
    id: str  # the id of the button whose handler gets the answers
    title: str
    questions: tuple[Question, ...]


class Missing(Refusal):
    """A refusal for lack of a value that was neither typed nor saved.

    A command shows the message. A button that has a `form_title` opens a form with the questions, and its
    handler runs again with the answers. The form's id is the button's, followed by `id_suffix`.
    """

    def __init__(self, message: str, *questions: Question, id_suffix: str = "") -> None:
        super().__init__(message)
        self.questions, self.id_suffix = questions, id_suffix


def question(options: type[Options], name: str, *, required: bool = True) -> Question:
    return Question(name, options.declared()[name], required)
