"""Cards for a secret roll, its reveal, and a granted try."""

from bot.cogs.core.events import RollRevealed, SecretRoll, TryGranted
from bot.engine.cards.card import PURPLE, Card
from bot.engine.cards.entries import ruling_card
from bot.engine.cards.text import escape
from bot.engine.views import EntryView


def secret_roll(summary: SecretRoll, entry: EntryView) -> Card:
    return Card(
        "🔒 A secret roll", PURPLE, text="The result is sealed, so nobody can change it before a reveal."
    )


def roll_revealed(event: RollRevealed, entry: EntryView) -> Card:
    return Card(f"🔓 \\#{event.number} is revealed", PURPLE)


def try_granted(event: TryGranted, entry: EntryView) -> Card:
    who = escape(event.user_text.name or "Somebody") if event.number else "Everybody"
    return ruling_card(f"{who} may try again", entry)
