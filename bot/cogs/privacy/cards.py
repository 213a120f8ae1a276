"""Cards about a person's own data."""

from bot.cogs.privacy.actions import Position
from bot.engine.cards import notices
from bot.engine.cards.card import Button, Card, File, custom_id


def exported(file: File, following: Position | None) -> Card:
    card = notices.done("🔐 Your data", "One line of JSON for each character and each log entry.")
    card.file = file
    if following:
        card.rows = [[Button("Next part", custom_id("mine", *following))]]
    return card


def confirm_erasure() -> Card:
    text = (
        "On every server, your characters go, you stop being a referee, and your id, name and words are "
        "taken out of the logs. The dice stay, so the numbering stays whole. Cards already posted in "
        "Discord stay too. This can't be undone; `/privacy export` gives you a copy first."
    )
    return notices.confirmation(
        "Erase your data?", text, Button("Erase my data", custom_id("erase"), "danger")
    )


def erased() -> Card:
    return notices.done("🔐 Your data is erased", "If you roll again, that roll is logged as usual.")
