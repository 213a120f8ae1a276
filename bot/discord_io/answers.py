"""Running a command or a button again, with the answer to the question that it asked."""

import re
from typing import Any
from urllib.parse import unquote

from discord.app_commands import Command

from bot.discord_io.buttons import OUT_OF_DATE
from bot.discord_io.reply import Reply
from bot.discord_io.request import Request
from bot.engine.cards import notices, questions
from bot.engine.forms import Missing
from rules.errors import Refusal


async def resume(request: Request, option: str, value: str, pressed: str) -> Reply:
    """Run the command or the button that asked a question again, with its answer.

    `pressed` is the id of the button that asked, or empty if a command did.
    """
    request.chosen[option] = answer = unquote(value)
    if re.fullmatch("#[0-9]{1,15}", answer):  # this is how an answer names a scene
        request.named_entries.append((None, int(answer[1:])))
    client: Any = request.interaction.client
    if not pressed:
        reply = await _resume_command(request, client)
    elif handler := client.buttons.handler_for(pressed):
        reply = await handler(request)
    else:
        raise Refusal(OUT_OF_DATE)
    reply = reply or Reply()
    if not reply.form:  # the question is replaced, so that a second press can't roll again
        reply.update, reply.private_replaces_update = notices.done("Done"), True
    return reply


async def _resume_command(request: Request, client: Any) -> Reply | None:
    name, typed = questions.command_of(request.pressed_card)
    found = (each for each in client.tree.walk_commands() if isinstance(each, Command))
    if (command := next((each for each in found if each.qualified_name == name), None)) is None:
        raise Refusal(OUT_OF_DATE)
    options = command.extras["options"]
    given = {field: typed.get(field.rstrip("_")) for field in options} | request.given
    try:
        reply: Reply | None = await command.extras["run"](command.binding, request, given)
    except Missing as missing:
        missing.questions = tuple(each for each in missing.questions if each.name in options)
        raise
    return reply
