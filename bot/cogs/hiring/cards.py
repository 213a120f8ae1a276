"""Cards for hiring."""

from bot.cogs.hiring.events import IllWillCleared, OfferMade
from bot.engine.cards.card import GREEN, TONES, Button, Card, custom_id
from bot.engine.cards.entries import ruling_card
from bot.engine.cards.text import dotted, escape, stacked
from bot.engine.cards.working import table_line
from bot.engine.views import EntryView
from rules import hiring


def offer_made(event: OfferMade, entry: EntryView) -> Card:
    text, answer = event.user_text, event.answer
    name, employer = escape(text.name or "Somebody"), text.who or "Somebody"
    if answer and event.roll:
        emoji, colour = TONES[answer.tone]
        card = Card(
            f"{emoji} {name}: {escape(answer.name.lower())}",
            colour,
            table_line(event.roll),
            escape(answer.text),
        )
    else:
        card = Card(f"🤝 {name} is hired", GREEN, "By the referee's ruling, with no roll")
    card.author = dotted(f"{employer} hires", f"{text.ancestry} {text.class_} {event.level or ''}".strip())
    card.quote = f"“{escape(text.offer)}”" if text.offer else ""
    ids = entry.game, entry.number
    if event.loyalty:
        card.text = stacked(
            card.text, f"{name} is now {escape(employer)}'s retainer, with **loyalty {event.loyalty}**."
        )
        card.footer = "Roll for them with character: on any command"
    elif event.outcome == hiring.UNDECIDED and event.is_improved:
        card.text = "Even the better offer does not decide them. The referee says what comes of it."
    elif event.outcome == hiring.UNDECIDED:
        card.rows = [[Button("Improve the offer", custom_id("hiring:improve", *ids), "primary")]]
    elif event.outcome == hiring.ILL_WILL:
        card.text = stacked(card.text, f"{escape(employer)}'s offers are at −1 until the referee clears it.")
        card.rows = [[Button("Clear the ill will", custom_id("hiring:clear", *ids))]]
    return card


def ill_will_cleared(event: IllWillCleared, entry: EntryView) -> Card:
    return ruling_card(
        f"The ill will towards {escape(event.user_text.name or 'somebody')} is forgotten", entry
    )
