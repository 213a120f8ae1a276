"""Cards as Discord's embeds and components, cut to its limits."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.engine.cards.card import Card, Menu
from bot.engine.cards.text import clip, stacked

MAX_EMBED_LENGTH = 6_000  # of all the embeds in a message together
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


def message_of(cards: Sequence[Card], *, editing: bool = False) -> dict[str, Any]:
    """The arguments of a send or an edit. The last card gives the components, the file and the ping."""
    card = cards[-1]
    message: dict[str, Any] = {"embeds": [embed_of(each) for each in cards]}
    if any(card.rows) or editing:
        message["view"] = _view_of(card)
    if card.file:
        message["attachments" if editing else "files"] = [
            discord.File(BytesIO(card.file.data), card.file.name)
        ]
    if card.ping:
        message |= ping_of(card)
    return message


def ping_of(card: Card) -> dict[str, Any]:
    users = [discord.Object(user) for user in card.ping]
    allowed = discord.AllowedMentions(everyone=False, users=users, roles=False, replied_user=False)
    return {"content": " ".join(f"<@{user}>" for user in card.ping), "allowed_mentions": allowed}


def card_of(embed: discord.Embed) -> Card:
    """A card that the bot sent, from Discord's copy of it."""
    card = Card(embed.title or "", embed.colour.value if embed.colour else 0, text=embed.description or "")
    card.author, card.footer = embed.author.name or "", embed.footer.text or ""
    card.fields = [(field.name or "", field.value or "") for field in embed.fields]
    return card


def _view_of(card: Card) -> ui.View:
    view = ui.View(timeout=None)
    for place, row in enumerate(filter(None, card.rows)):
        if isinstance(row, Menu):
            options = [discord.SelectOption(label=label, value=value) for label, value in row.choices]
            view.add_item(ui.Select(custom_id=row.id, placeholder=row.prompt, options=options, row=place))
        else:
            for each in row:
                style = discord.ButtonStyle[each.style]
                view.add_item(ui.Button(label=each.label, custom_id=each.id, style=style, row=place))
    view.stop()  # so that discord.py does not store it: presses are routed by their ids
    return view
