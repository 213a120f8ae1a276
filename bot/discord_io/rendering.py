"""Cards as Discord's embeds and components, cut to its limits."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.engine.cards.card import SECRET, Button, Card, File, Menu
from bot.engine.cards.text import clip, dotted, escape, plain_text, stacked
from bot.engine.cards.working import without_brief_working

MAX_EMBED_LENGTH = 6_000  # of all the embeds in a message together
MAX_CONTENT_LENGTH = 2_000
_GOES_ON = "*The rest is in the file.*"
NO_PINGS = discord.AllowedMentions.none()
_NO_PINGS_AS_JSON = NO_PINGS.to_dict()
_STYLES = {name: style.value for name, style in discord.ButtonStyle.__members__.items()}


type Json = dict[str, Any]


def embed_of(card: Card) -> discord.Embed:
    return discord.Embed.from_dict(_embed(card))


def json_of(cards: Sequence[Card], *, as_text: bool, editing: bool = False) -> tuple[Json, list[File]]:
    """Write a message as Discord's JSON, with its files. The last card gives the buttons, file and ping."""
    card = cards[-1]
    message: Json = {"embeds": [_embed(each) for each in cards], "allowed_mentions": _NO_PINGS_AS_JSON}
    if any(card.rows) or editing:
        message["components"] = [{"type": 1, "components": _row(row)} for row in card.rows if row]
    text, files = _fitted(_text_of(cards), card) if as_text else ("", [])
    if card.ping and not editing:  # an edit notifies nobody
        message["content"] = _ping_text(card, text)
        message["allowed_mentions"] = _pinging(card).to_dict()
    elif text or editing:
        message["content"] = text or None
    return message, [card.file, *files] if card.file else files


def message_of(cards: Sequence[Card], *, as_text: bool, editing: bool = False) -> dict[str, Any]:
    """Give the same message as the arguments of discord.py's `send` or `edit`."""
    message, files = json_of(cards, as_text=as_text, editing=editing)
    message["embeds"] = [discord.Embed.from_dict(each) for each in message["embeds"]]
    message["allowed_mentions"] = _pinging(cards[-1]) if cards[-1].ping and not editing else NO_PINGS
    if "components" in message:
        message["view"] = _Components(message.pop("components"))
    if files:
        uploads = [discord.File(BytesIO(each.data), each.name) for each in files]
        message["attachments" if editing else "files"] = uploads
    return message


def ping_of(card: Card) -> dict[str, Any]:
    """Give the arguments of a message that holds only a card's ping."""
    return {"content": _ping_text(card, ""), "allowed_mentions": _pinging(card)}


def _ping_text(card: Card, text: str) -> str:
    """Mention people, and say what happened in words, because a phone's notification shows no embed."""
    return clip(f"{_mentions(card)} {text or dotted(card.title, escape(card.author))}", MAX_CONTENT_LENGTH)


def _pinging(card: Card) -> discord.AllowedMentions:
    users = [discord.Object(user) for user in card.ping]
    return discord.AllowedMentions(everyone=False, users=users, roles=False, replied_user=False)


def _embed(card: Card) -> Json:
    """Write a card as an embed. If it is too long in all, its description is cut."""
    title, author, footer = clip(card.title, 256), clip(card.author, 256), clip(card.footer, 2_048)
    embed: Json = {"type": "rich", "title": title, "color": card.colour}
    room = MAX_EMBED_LENGTH - len(title) - len(author) - len(footer)
    if author:
        embed["author"] = {"name": author}
    if footer:
        embed["footer"] = {"text": footer}
    if card.fields:
        fields = [(clip(name, 256), clip(value, 1_024)) for name, value in card.fields]
        embed["fields"] = [{"name": name, "value": value, "inline": False} for name, value in fields]
        room -= sum(len(name) + len(value) for name, value in fields)
    if description := stacked(card.quote and f"*{card.quote}*", card.working, card.text):
        embed["description"] = clip(description, min(room, 4_096))
    if card.file and card.file.name.endswith(".png"):
        embed["image"] = {"url": f"attachment://{card.file.name}"}
    return embed


def _fitted(text: str, card: Card) -> tuple[str, list[File]]:
    """Make the text fit a message. A list of rolls loses its working first, and then a file is added."""
    room = MAX_CONTENT_LENGTH - len(_mentions(card)) - 1
    short = text if len(text) <= room else without_brief_working(text)
    if len(short) <= room:
        return short, []
    whole = File("whole-card.txt", "\n".join(map(plain_text, text.split("\n"))).encode())
    return short[: short.rfind("\n", 0, room - len(_GOES_ON)) + 1] + _GOES_ON, [whole]


def _mentions(card: Card) -> str:
    return " ".join(f"<@{user}>" for user in card.ping)


def _text_of(cards: Sequence[Card]) -> str:
    """Write the cards as a message's text, for people who have embeds turned off."""
    return "\n\n".join(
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


def card_of(message: discord.Message) -> Card:
    """Rebuild a card that the bot sent, from Discord's copy of it."""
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

    def __init__(self, rows: list[Json]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()  # so that discord.py does not store it: presses are routed by their ids

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


def _row(row: list[Button] | Menu) -> list[dict[str, Any]]:
    if isinstance(row, Menu):
        options = [{"label": label, "value": value} for label, value in row.choices]
        return [{"type": 3, "custom_id": row.id, "placeholder": row.prompt, "options": options}]
    return [
        {"type": 2, "style": _STYLES[each.style], "label": each.label, "custom_id": each.id} for each in row
    ]
