"""Declaring a handler for buttons, menus and forms, and routing a press to it by its id.

The id holds all of a handler's arguments, so a press needs nothing in memory and works after a restart.
"""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, get_args, get_type_hints

from bot.discord_io.dispatch import Handler
from bot.discord_io.reply import Reply
from bot.discord_io.request import Request
from bot.engine import find_scene
from bot.engine.cards import notices, questions
from bot.engine.cards.entries import scene_card
from bot.engine.forms import Form, Missing
from bot.engine.questions import Ambiguous
from rules.errors import Refusal

OUT_OF_DATE = "That button no longer does anything. Run the command again."
_NAMES_A_GAME = re.compile(r":(?P<game>[0-9]{17,19})(?::(?P<number>[0-9]{1,15}))?(?::|$)")
_ENTRY_ARGUMENTS = ("number", "entry")  # each is the number of an entry in the log
ButtonMethod = Callable[..., Awaitable[Reply | None]]


@dataclass(frozen=True)
class ButtonHandler:
    name: str
    method: ButtonMethod
    argument_names: tuple[str, ...]
    argument_types: tuple[Any, ...]
    form_title: str

    async def handle(self, custom_id: str, request: Request) -> Reply | None:
        parts = custom_id.removeprefix(self.name).split(":", len(self.argument_types))[1:]
        try:
            arguments = [_argument(part, kind) for part, kind in zip(parts, self.argument_types, strict=True)]
        except ValueError:
            return await _answer_unknown(custom_id, request)
        named: dict[str, Any] = dict(zip(self.argument_names, arguments, strict=True))
        request.named_entries += [
            (named["game"], named[each]) for each in _ENTRY_ARGUMENTS if named.get(each)
        ]
        try:
            return await self.method(request, *arguments)
        except Ambiguous as question:
            return Reply(private=questions.for_button(question, request.custom_id))
        except Missing as missing:
            # Discord does not let a form be the answer to another form.
            if request.from_form or not (self.form_title and missing.questions):
                raise
            return Reply(form=Form(request.custom_id + missing.id_suffix, self.form_title, missing.questions))


def button(name: str, *, form_title: str = "") -> Callable[[ButtonMethod], ButtonHandler]:
    """Handle every id made by `custom_id(name, ...)`. The rest of the id fills the method's arguments.

    Ids stay in old messages for ever, so different arguments need a different name. A new name begins with
    its feature's, as in `clock:turn`. With a `form_title`, a `Missing` value is asked for in a form.

    An argument named `number` or `entry` is an entry of the log, which must be older than the pressed card.
    """

    def declare(method: ButtonMethod) -> ButtonHandler:
        hints = get_type_hints(method)
        names = tuple(each for each in hints if each not in ("request", "return"))
        types = tuple(hints[each] for each in names)
        if not set(types) <= {int, str, int | None, str | None}:
            raise TypeError(f"The arguments of the button {name} must be whole numbers or text.")
        return ButtonHandler(name, method, names, types, form_title)

    return declare


class ButtonRouter:
    def __init__(self) -> None:
        self.handlers: dict[str, ButtonHandler] = {}

    def add_cog(self, cog: object) -> None:
        for member in vars(type(cog)).values():
            if isinstance(member, ButtonHandler):
                if member.name in self.handlers:
                    raise ValueError(f"Two buttons are called {member.name}.")
                self.handlers[member.name] = replace(member, method=partial(member.method, cog))

    def handler_for(self, custom_id: str) -> Handler | None:
        """Find the handler for an id. Returns None if the id is not one of ours."""
        parts = custom_id.split(":")
        for length in (2, 1):
            handler = self.handlers.get(":".join(parts[:length]))
            if handler and bool(parts[length:]) == bool(handler.argument_types):
                return partial(handler.handle, custom_id)
        return partial(_answer_unknown, custom_id) if _NAMES_A_GAME.search(custom_id) else None


async def _answer_unknown(custom_id: str, request: Request) -> Reply:
    """Answer a button that an earlier version posted, with the present card of any scene that it names."""
    card = notices.refusal(OUT_OF_DATE)
    if (named := _NAMES_A_GAME.search(custom_id)) and named["number"]:
        game, number = int(named["game"]), int(named["number"])
        request.named_entries.append((game, number))
        with suppress(Refusal):
            card = scene_card(await request.read(find_scene.in_sight, game, number))
            card.quote = (
                "That button is out of date, so nothing was rolled or changed. This is the present card."
            )
    return Reply(private=card)


def _argument(part: str, kind: Any) -> int | str | None:
    if not part and type(None) in get_args(kind):
        return None
    return int(part) if int in (kind, *get_args(kind)) else part
