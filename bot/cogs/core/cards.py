"""Cards for help, a secret roll, its reveal, and a granted try."""

from bot.cogs.core.events import RollRevealed, SecretRoll, TryGranted
from bot.engine.cards.card import GOLD, PURPLE, Button, Card, custom_id, in_rows
from bot.engine.cards.entries import ruling_card, scene_name
from bot.engine.cards.text import escape
from bot.engine.features import PLAYING, REFEREEING, Help
from bot.engine.views import EntryView, event_card


@event_card
def secret_roll(summary: SecretRoll, entry: EntryView) -> Card:
    if summary.blind:
        return Card(
            "🙈 A blind roll", PURPLE, text="The result is sealed, and only the referees can read it."
        )
    return Card(
        "🔒 A secret roll", PURPLE, text="The result is sealed, so nobody can change it before a reveal."
    )


@event_card
def roll_revealed(event: RollRevealed, entry: EntryView) -> Card:
    return Card(f"🔓 \\#{event.number} is revealed", PURPLE)


@event_card
def try_granted(event: TryGranted, entry: EntryView) -> Card:
    if event.number is None:
        return ruling_card(f"Everybody may try again on {scene_name(entry)}", entry)
    who = "The party" if event.to_party else escape(event.user_text.name or "Somebody")
    action = f"{event.action} on " if event.action else ""
    return ruling_card(f"{who} may try {action}{scene_name(entry)} again", entry)


def help_page(paragraphs: list[Help], page: str = PLAYING) -> Card:
    """Draw one page of help, with a button for each of the others."""
    pages = dict.fromkeys([PLAYING, REFEREEING, *(each.page for each in paragraphs)])
    return Card(
        f"🕯️ Tenfoot: {page.lower()}",
        GOLD,
        fields=[(each.title, each.text) for each in paragraphs if each.page == page],
        rows=[*in_rows([Button(other, custom_id("topic", other)) for other in pages if other != page])],
    )
