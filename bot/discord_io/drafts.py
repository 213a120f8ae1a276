"""What was typed into a form that was refused. It is shown back, and is there when the form next opens."""

from collections.abc import Mapping
from dataclasses import replace

from cachetools import TTLCache

from bot.engine.cards.card import Card, File
from bot.engine.cards.text import escape, stacked
from bot.engine.forms import Form

_KEPT_SECONDS = 15 * 60
_KEPT_CHARACTERS = 2_000_000  # for everybody together
_MAX_ON_A_CARD = 1_000

Answers = dict[str, str]


class Drafts:
    def __init__(self) -> None:
        self._by_form: TTLCache[tuple[int, str], Answers] = TTLCache(
            _KEPT_CHARACTERS, _KEPT_SECONDS, getsizeof=_size
        )

    def keep(self, user: int, form_id: str, typed: Mapping[str, object], refusal: Card) -> None:
        """Remember the answers, and add a copy to the refusal's card, which outlasts a restart."""
        answers = {name: str(value or "") for name, value in typed.items()}
        self._by_form[user, form_id] = answers
        copy = "\n".join(value for value in typed.values() if value and isinstance(value, str))
        if len(escape(copy)) > _MAX_ON_A_CARD:
            refusal.file = File("what-you-typed.txt", copy.encode())
            refusal.text = stacked(refusal.text, "What you typed is attached.")
        elif copy:
            refusal.fields.append(("What you typed", escape(copy)))

    def filled_in(self, user: int, form: Form) -> Form:
        """Fill a form with this person's refused answers, if there are any. They are used once."""
        draft = self._by_form.pop((user, form.id), {})
        questions = (each._replace(value=draft.get(each.name, each.value)) for each in form.questions)
        return replace(form, questions=tuple(questions))


def _size(answers: Answers) -> int:
    return 200 + sum(map(len, answers.values()))
