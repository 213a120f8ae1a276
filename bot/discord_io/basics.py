"""Saying so when a card names a command that the host has left out."""

import re
from typing import Any

from discord import app_commands

from bot.engine.cards.card import Card
from bot.engine.cards.text import stacked
from rules.errors import either

_COMMAND = re.compile(r"`/([a-z]+)")


def note_missing_commands(card: Card, tree: app_commands.CommandTree[Any]) -> None:
    named = dict.fromkeys(_COMMAND.findall(stacked(card.text, *(value for _, value in card.fields))))
    if missing := [f"`/{name}`" for name in named if tree.get_command(name) is None]:
        card.fields.append(("Not on this bot", f"Its host has switched off {either(missing, 'and')}."))
