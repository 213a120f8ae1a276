"""Short cards that any feature may need: refusals, apologies and confirmations."""

from typing import Any

from bot.engine.cards.card import BLUE, ORANGE, RED, Button, Card, custom_id
from bot.engine.cards.text import clip, dotted, escape, prose
from bot.engine.scenes import PublicScene


def refusal(message: str) -> Card:
    return Card("✋ Nothing was rolled or changed", ORANGE, text=clip(prose(message), 4_000))


def already_tried(message: str, scene: PublicScene[Any]) -> Card:
    card = refusal(message)
    emoji, state = scene.kind.list_line(scene, None)
    card.fields.append(("As it is now", dotted(f"{emoji} **{escape(scene.name)}**", state)))
    return card


def trouble(text: str) -> Card:
    return Card("🛠️ That didn't go through", RED, text=text)


def done(title: str, text: str = "") -> Card:
    return Card(title, BLUE, text=text)


def confirmation(title: str, text: str, *choices: Button) -> Card:
    return Card(f"⚠️ {title}", RED, text=text, rows=[[*choices, Button("Cancel", custom_id("cancel"))]])
