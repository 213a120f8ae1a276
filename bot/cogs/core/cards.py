"""Cards for a secret roll, its reveal, and a granted try."""

from bot.cogs.core.events import RollRevealed, SecretRoll, TryGranted
from bot.engine.cards.card import PURPLE, Card
from bot.engine.cards.entries import ruling_card, scene_name
from bot.engine.cards.text import escape
from bot.engine.views import EntryView


def secret_roll(summary: SecretRoll, entry: EntryView) -> Card:
    if summary.blind:
        return Card(
            "🙈 A blind roll", PURPLE, text="The result is sealed, and only the referees can read it."
        )
    return Card(
        "🔒 A secret roll", PURPLE, text="The result is sealed, so nobody can change it before a reveal."
    )


def roll_revealed(event: RollRevealed, entry: EntryView) -> Card:
    return Card(f"🔓 \\#{event.number} is revealed", PURPLE)


def try_granted(event: TryGranted, entry: EntryView) -> Card:
    if event.number is None:
        return ruling_card(f"Everybody may try again on {scene_name(entry)}", entry)
    who = "The party" if event.to_party else escape(event.user_text.name or "Somebody")
    action = f"{event.action} on " if event.action else ""
    return ruling_card(f"{who} may try {action}{scene_name(entry)} again", entry)
