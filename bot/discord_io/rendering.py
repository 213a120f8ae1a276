"""Cards as Discord's embeds and components, cut to its limits."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.engine.cards.card import SECRET, Button, Card, Menu
from bot.engine.cards.text import clip, dotted, escape, stacked

MAX_EMBED_LENGTH = 6_000  # of all the embeds in a message together
MAX_CONTENT_LENGTH = 2_000
NO_PINGS = discord.AllowedMentions.none()


def embed_of(card: Card) -> discord.Embed:
    description = clip(stacked(card.quote and f"*{card.quote}*", card.working, card.text), 4_096)
    embed = discord.Embed(title=clip(card.title, 256), colour=card.colour, description=description or None)
    if card.author:
        embed.set_author(name=clip(card.author, 256))
    if card.footer:
        embed.set_footer(text=clip(card.footer, 2_048))
    for name, value in card.fields:
        embed.add_field(name=clip(name, 256), value=clip(value, 1_024), inline=False)
    if (excess := len(embed) - MAX_EMBED_LENGTH) > 0:
        embed.description = clip(description, len(description) - excess)
    if card.file and card.file.name.endswith(".png"):
        embed.set_image(url=f"attachment://{card.file.name}")
    return embed


def message_of(cards: Sequence[Card], *, as_text: bool, editing: bool = False) -> dict[str, Any]:
    """The arguments of a send or an edit. The last card gives the components, the file and the ping."""
    card = cards[-1]
    message: dict[str, Any] = {"embeds": [embed_of(each) for each in cards]}
    if any(card.rows) or editing:
        message["view"] = _Components(card)
    if card.file:
        file = discord.File(BytesIO(card.file.data), card.file.name)
        message["attachments" if editing else "files"] = [file]
    text = _text_of(cards) if as_text else ""
    if card.ping and not editing:  # an edit notifies nobody
        message |= ping_of(card, text)
    elif text or editing:
        message["content"] = text or None
    return message


def ping_of(card: Card, text: str = "") -> dict[str, Any]:
    """A phone's notification shows no embed, so it says in words what happened."""
    users = [discord.Object(user) for user in card.ping]
    allowed = discord.AllowedMentions(everyone=False, users=users, roles=False, replied_user=False)
    mentions = " ".join(f"<@{user}>" for user in card.ping)
    content = f"{mentions} {text or dotted(card.title, escape(card.author))}"
    return {"content": clip(content, MAX_CONTENT_LENGTH), "allowed_mentions": allowed}


def _text_of(cards: Sequence[Card]) -> str:
    """For people who have embeds turned off."""
    room = MAX_CONTENT_LENGTH // len(cards) - 2
    texts = (
        stacked(
            dotted(f"**{card.title}**", escape(card.author)),
            card.quote and f"*{card.quote}*",
            card.working,
            card.text,
            *(f"**{name}:** {value}" for name, value in card.fields),
            card.footer and "-# " + escape(card.footer.replace("\n", " ")),
        )
        for card in cards
    )
    return "\n\n".join(clip(text, room) for text in texts)


def card_of(message: discord.Message) -> Card:
    """A card that the bot sent, from Discord's copy of it."""
    if not message.embeds:  # somebody has suppressed them
        return Card("", 0)
    embed = message.embeds[-1]
    card = Card(embed.title or "", embed.colour.value if embed.colour else 0, text=embed.description or "")
    card.author, card.footer = embed.author.name or "", embed.footer.text or ""
    card.fields = [(field.name or "", field.value or "") for field in embed.fields]
    card.secret = message.flags.ephemeral and card.author.partition(" · ")[0] == SECRET
    return card


class _Components(ui.View):
    """A card's rows as Discord's JSON. Building discord.py's own items is slow; see docs/speed.md."""

    def __init__(self, card: Card) -> None:
        super().__init__(timeout=None)
        self._rows = [{"type": 1, "components": _row(row)} for row in card.rows if row]
        self.stop()  # so that discord.py does not store it: presses are routed by their ids

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


def _row(row: list[Button] | Menu) -> list[dict[str, Any]]:
    if isinstance(row, Menu):
        options = [{"label": label, "value": value} for label, value in row.choices]
        return [{"type": 3, "custom_id": row.id, "placeholder": row.prompt, "options": options}]
    return [
        {"type": 2, "style": discord.ButtonStyle[each.style].value, "label": each.label, "custom_id": each.id}
        for each in row
    ]
