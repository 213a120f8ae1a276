"""Cards and forms as Discord's payloads, held to its limits, and a form's answers back again."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.cards.card import Button, Card, Form, Menu
from bot.cards.text import clip, stacked

MAX_EMBED_LENGTH = 6_000
_STYLES = {"primary": 1, "secondary": 2, "success": 3, "danger": 4}
NOBODY = discord.AllowedMentions.none()


class _Embed(discord.Embed):
    """An embed that is already a payload. discord.py's own is rebuilt field by field for every send."""

    __slots__ = ("payload",)

    def __init__(self, payload: Any) -> None:
        self.payload = payload

    def to_dict(self) -> Any:
        return self.payload


class _Components(ui.View):
    """Components that are already a payload.

    Presses are routed by their ids, so discord.py must never store a view: it is stopped at once.
    """

    def __init__(self, payload: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self.payload = payload
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self.payload


def embed_of(card: Card) -> dict[str, Any]:
    payload: dict[str, Any] = {"title": clip(card.title, 256), "color": card.colour}
    if description := stacked(card.quote and f"*{card.quote}*", card.working, card.text):
        payload["description"] = clip(description, 4_096)
    if card.author:
        payload["author"] = {"name": clip(card.author, 256)}
    if card.footer:
        payload["footer"] = {"text": clip(card.footer, 2_048)}
    if card.fields:
        payload["fields"] = [
            {"name": clip(n, 256), "value": clip(v, 1_024), "inline": False} for n, v in card.fields
        ]
        if (over := size_of(payload) - MAX_EMBED_LENGTH) > 0:
            payload["description"] = clip(payload["description"], len(payload["description"]) - over)
    if card.file and card.file.name.endswith(".png"):
        payload["image"] = {"url": f"attachment://{card.file.name}"}
    return payload


def size_of(payload: dict[str, Any]) -> int:
    parts = [payload["title"], payload.get("description", "")]
    parts += [payload.get("author", {}).get("name", ""), payload.get("footer", {}).get("text", "")]
    return sum(map(len, parts)) + sum(len(f["name"]) + len(f["value"]) for f in payload.get("fields", ()))


def message_of(cards: Sequence[Card], *, editing: bool = False) -> dict[str, Any]:
    """The arguments of a send or an edit. The last card gives the components, the file and the ping."""
    card = cards[-1]
    message: dict[str, Any] = {"embeds": [_Embed(embed_of(each)) for each in cards]}
    rows = [{"type": 1, "components": _row(row)} for row in card.rows if row]
    if rows or editing:
        message["view"] = _Components(rows)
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


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(title=clip(form.title, 45), custom_id=form.id)
    for name, option in form.asks.items():
        required = name in form.required
        item: ui.Item[Any]
        if option.kind == "choice":
            choices = [discord.SelectOption(label=each.capitalize(), value=each) for each in option.choices]
            item = ui.Select(custom_id=name, options=choices, required=required)
        elif option.kind == "number":
            hint = f"{option.low} to {option.high}" if option.high < 1_000 else None
            item = ui.TextInput(custom_id=name, required=required, max_length=10, placeholder=hint)
        else:
            style = discord.TextStyle.paragraph
            item = ui.TextInput(custom_id=name, required=required, max_length=option.high, style=style)
        modal.add_item(ui.Label(text=option.label, component=item))
    if form.keep:
        modal.add_item(
            ui.Label(text="Keep this on my character sheet", component=ui.Checkbox(custom_id="keep"))
        )
    modal.stop()  # its answer is routed by its id, so it outlives a restart
    return modal


def answers_of(components: Sequence[Any]) -> dict[str, Any]:
    parts = [part for row in components for part in row.get("components") or [row["component"]]]
    return {
        part["custom_id"]: part.get("value", next(iter(part.get("values") or ()), None)) for part in parts
    }


def _row(row: list[Button] | Menu) -> list[dict[str, Any]]:
    if isinstance(row, Menu):
        choices = [{"label": label, "value": value} for label, value in row.choices]
        return [{"type": 3, "custom_id": row.id, "placeholder": row.prompt, "options": choices}]
    return [
        {"type": 2, "style": _STYLES[each.style], "label": each.label, "custom_id": each.id} for each in row
    ]
