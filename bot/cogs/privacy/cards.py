"""Cards about a person's own data."""

from bot.cogs.privacy.actions import Position
from bot.engine.cards import notices
from bot.engine.cards.card import Button, Card, File, custom_id
from bot.engine.cards.text import clip


def exported(file: File, next_start: Position | None) -> Card:
    card = notices.done("🔐 Your data", "One line of JSON for each character and each log entry.")
    card.file = file
    if next_start:
        card.rows = [[Button("Next part", custom_id("mine", *next_start))]]
    return card


def confirm_erasure(refereed_alone: list[int]) -> Card:
    """Ask whether to erase somebody's data, warning of any games that would be left with no referee.

    `refereed_alone` holds the first channel of each such game.
    """
    text = (
        "On every server, your characters go, you stop being a referee, and your id, name and words are "
        "taken out of the logs. The dice and what came of them stay. So do cards already posted in Discord, "
        "and any keys and tables that you do not delete first, since those are their game's. This can't be "
        "undone; `/privacy export` gives you a copy first."
    )
    erase = custom_id("privacy:erase-referee" if refereed_alone else "erase")
    card = notices.confirmation("Erase your data?", text, Button("Erase my data", erase, "danger"))
    card.text += " Until a trap or an encounter that you tried is over, it keeps a hash in place of your id."
    if refereed_alone:
        channels = clip(" ".join(f"<#{channel}>" for channel in refereed_alone[:25]), 700)
        warning = (
            f"You are the only referee in {channels}. You will lose that game's secrets and panels, and only "
            "somebody with Manage Channels can appoint a referee again. To keep it going, first add another "
            "with `/game referee`."
        )
        card.fields.append(("A game will have no referee", warning))
    return card


def erased() -> Card:
    return notices.done("🔐 Your data is erased", "If you roll again, that roll is logged as usual.")
