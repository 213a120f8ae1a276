"""Short cards that any feature may need: refusals, apologies and confirmations."""

from typing import Any

from bot.engine.cards.card import BLUE, ORANGE, RED, SECRET, Button, Card, custom_id, in_rows
from bot.engine.cards.text import clip, dotted, escape, figure, prose
from bot.engine.scenes import PublicScene

_CANCEL = Button("Cancel", custom_id("cancel"))


def refusal(message: str) -> Card:
    return Card("✋ Nothing was rolled or changed", ORANGE, text=clip(prose(message), 4_000))


def already_tried(message: str, scene: PublicScene[Any], buttons: list[Button]) -> Card:
    card = refusal(message)
    card.rows = [*in_rows(buttons)]
    emoji, state = scene.kind.list_line(scene, None)
    card.fields.append(("As it is now", dotted(f"{emoji} **{escape(scene.name)}**", state)))
    return card


def trouble(text: str) -> Card:
    return Card("🛠️ That didn't go through", RED, text=text)


def stand_in(card: Card, *, by_automod: bool) -> Card:
    """Draw a replacement for a card that Discord refused, without any text that people typed."""
    who = "This server's AutoMod" if by_automod else "Discord"
    shown = Card(f"🛡️ {who} refused this card", ORANGE, secret=card.secret, ping=card.ping)
    shown.text = "It may not like a word in it." if by_automod else "Please tell the host."
    if card.entry:
        number, total, seal = card.entry
        with_total = "" if total is None else f", with a total of **{figure(total)}**"
        shown.text = f"The result stands as \\#{number}{with_total}. `/log export` has all of it."
        shown.author, shown.footer = SECRET if card.secret else "", dotted(f"#{number}", seal)
        shown.rows = [row for row in card.rows if isinstance(row, list)]
    return shown


def forced_private() -> Card:
    """Draw the notice that Discord has made a public reply private."""
    text = "This channel has Use External Apps off. The result is logged, and is posted once that is on."
    return Card("🙈 Only you can see that", ORANGE, text=text)


def done(title: str, text: str = "") -> Card:
    return Card(title, BLUE, text=text)


def confirmation(title: str, text: str, *choices: Button, cancel: Button = _CANCEL) -> Card:
    return Card(f"⚠️ {title}", RED, text=text, rows=[[*choices, cancel]])


def cancel_upload(game: int, upload: str) -> Button:
    return Button("Cancel", custom_id("core:discard", game, upload))
