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
    files = [card.file] if card.file else []
    pings = bool(card.ping) and not editing  # an edit notifies nobody
    text, whole_text = _fitted(_text_of(cards), card) if as_text else ("", [])
    files += whole_text
    if files:
        uploads = [discord.File(BytesIO(each.data), each.name) for each in files]
        message["attachments" if editing else "files"] = uploads
    if pings:
        message |= ping_of(card, text)
    elif text or editing:
        message["content"] = text or None
    return message


def ping_of(card: Card, text: str = "") -> dict[str, Any]:
    """A phone's notification shows no embed, so it says in words what happened."""
    users = [discord.Object(user) for user in card.ping]
    allowed = discord.AllowedMentions(everyone=False, users=users, roles=False, replied_user=False)
    content = f"{_mentions(card)} {text or dotted(card.title, escape(card.author))}"
    return {"content": clip(content, MAX_CONTENT_LENGTH), "allowed_mentions": allowed}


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
    """The cards as a message's text, for people who have embeds turned off."""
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
