"""Cards for factions."""

from datetime import UTC, datetime

from bot.cogs.factions.events import FactionChanged, Preparation
from bot.cogs.factions.history import Dealing, FactionView
from bot.engine.cards import notices
from bot.engine.cards.card import PURPLE, Button, Card, custom_id
from bot.engine.cards.text import clip, dotted, escape, lines_within, signed, stacked
from bot.engine.views import EntryView, event_card, opened

_STANDINGS = {-2: "hated", -1: "distrusted", 0: "no opinion", 1: "liked", 2: "honoured"}


@event_card
def faction_changed(event: FactionChanged, entry: EntryView) -> Card:
    text = event.user_text
    return Card(f"🚩 {escape(text.name or 'A faction')}", PURPLE, escape("; ".join(text.changes)))


@event_card
def preparation(summary: Preparation, entry: EntryView) -> Card:
    return Card("🔒 A note by the referee", PURPLE)


def faction(view: FactionView) -> Card:
    card = Card(f"🚩 {escape(view.name)}", PURPLE, secret=True)
    if secrets := view.secrets:
        facts = {
            "The party's standing": standing_words(secrets.standing),
            "Table": secrets.table,
            "Wants": ", ".join(secrets.terms.wants),
            "Scorns": ", ".join(secrets.terms.scorns),
            "Rival": secrets.rival,
            "Notes": secrets.notes,
        }
        card.working = stacked(*(f"**{name}:** {escape(words)}" for name, words in facts.items() if words))
        card.footer = "Players see only the meetings that they witnessed."
    heading = "**Dealings, newest first**" if secrets else "**What you have seen of them**"
    card.text = stacked(heading, *map(dealing_line, view.dealings)) if view.dealings else "No dealings yet."
    if view.older_than:
        card.rows = [
            [Button("Older", custom_id("factions:older", view.game, view.short_key, view.older_than))]
        ]
    return card


def factions(views: list[FactionView]) -> Card:
    lines = [
        dotted(
            f"**{escape(clip(each.name, 40))}**",
            each.secrets and signed(each.secrets.standing),
            each.secrets and each.secrets.rival and f"against {escape(clip(each.secrets.rival, 20))}",
        )
        for each in views
    ]
    text = lines_within(lines, 4_000) or "None yet. A referee makes one with `/faction set`."
    return Card("🚩 Factions", PURPLE, text=text, secret=True)


def confirm_deletion(view: FactionView) -> Card:
    button = Button("Delete the faction", custom_id("factions:delete", view.game, view.short_key), "danger")
    text = "Its standing, terms, notes and list of dealings go for good. Its encounters stay in the log."
    card = notices.confirmation(f"Delete {escape(view.name)}?", text, button)
    card.secret = True
    return card


def dealing_line(dealing: Dealing) -> str:
    day = datetime.fromtimestamp(dealing.at, UTC).strftime("%d %b").lstrip("0")
    if scene := dealing.scene:
        emoji, state = scene.kind.list_line(scene, dealing.secrets)
        return dotted(f"`#{scene.number}` {day} {emoji} **{escape(clip(scene.name, 40))}**", clip(state, 140))
    assert dealing.change
    entry = opened(dealing.change)
    return f"`#{entry.number}` {day} ⚖️ {clip(entry.draw().working, 180)}"


def standing_words(standing: int) -> str:
    return f"{signed(standing)}, {_STANDINGS[standing]}"
