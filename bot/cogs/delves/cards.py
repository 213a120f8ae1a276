"""Cards for the beginning and the end of a delve."""

from bot.cogs.clock import elapsed
from bot.cogs.delves.actions import Began
from bot.cogs.delves.events import DelveBegan, DelveEnded
from bot.engine.cards.card import BLUE, GOLD, PURPLE, Button, Card, custom_id
from bot.engine.cards.text import clip, dotted, escape, lines_within, plural, stacked
from bot.engine.views import EntryView, event_card


@event_card
def delve_began(event: DelveBegan, entry: EntryView) -> Card:
    """Draw the clock's own card in the first turn, and after that a card that just says the delve began."""
    assert entry.scene
    if entry.scene.details.clock.turn > 1 or not entry.scene.active:
        return Card("⏳ The delve begins", GOLD)
    card = entry.scene.kind.card(entry.scene)
    card.author = dotted("The delve begins", "The party is closed" if event.closed_party else None)
    return card


def briefing(began: Began) -> Card:
    key, first, elsewhere = began.key, began.first_room, began.elsewhere
    card = Card(f"⏳ {escape(key.name) if key else 'The delve'} begins", PURPLE, secret=True)
    card.text = stacked(
        f"Wanderers come from `{began.table}`."
        if began.table
        else "There is no wandering table, so you name the creatures.",
        f"The clock goes to the players, in <#{elsewhere}>." if elsewhere else None,
        "For another way in, use `/room`." if first else None,
    )
    if key and first:
        card.rows = [
            [
                Button(
                    clip(f"Enter {first.text}", 80),
                    custom_id("rooms:move", key.game, key.id, first.id),
                    "primary",
                )
            ]
        ]
    return card


@event_card
def delve_ended(event: DelveEnded, entry: EntryView) -> Card:
    assert entry.scene
    clock = event.clock
    card = Card("🏁 The delve is over", BLUE, text="The party is open again.")
    card.working = dotted(
        f"Turn {clock.turn}, {elapsed(clock)}",
        event.rooms and plural(event.rooms, "room"),
        event.lights and f"{plural(event.lights, 'light')} lit",
    )
    more = "…" if event.rooms > len(event.room_names) else ""
    lists = {
        "Rooms": event.room_names and clip(escape(", ".join(event.room_names)) + more, 1_000),
        "Met": lines_within(list(map(escape, event.met)), 1_000),
        "Traps": lines_within(list(map(escape, event.traps)), 1_000),
    }
    card.fields = [(name, words) for name, words in lists.items() if words]
    if event.has_retainers:
        card.rows = [
            [Button("Check loyalty", custom_id("delves:loyalty", entry.game, entry.scene.number), "primary")]
        ]
    return card
