"""Saying so when a card names a command that the host has left out."""

import re
from collections.abc import Container

from bot.engine.cards.card import Card
from bot.engine.cards.text import stacked
from rules.errors import either

_COMMAND = re.compile(r"`/([a-z]+)")


def note_switched_off(card: Card, switched_off: Container[str]) -> None:
    """Add a field to a card whose words name any of these commands."""
    named = dict.fromkeys(_COMMAND.findall(stacked(card.text, *(value for _, value in card.fields))))
    if missing := [f"`/{name}`" for name in named if name in switched_off]:
        card.fields.append(("Not on this bot", f"Its host has switched off {either(missing, 'and')}."))
