"""A room as the players see it, and the cards of what happens there."""

from bot.cogs.rooms import events
from bot.cogs.rooms.scene import Hindrance, KnownExit, RoomState, RoomText
from bot.engine.cards.card import BLUE, GREY, ORANGE, PURPLE, Button, Card, custom_id
from bot.engine.cards.entries import card_of_its_scene, ruling_card
from bot.engine.cards.text import clip, dotted, escape, lines_within, stacked
from bot.engine.cards.working import dice
from bot.engine.names import short_id
from bot.engine.scenes import PublicScene, SecretScene
from bot.engine.views import EntryView, event_card

_HINDRANCES: dict[Hindrance, str] = {
    "no roaming": "The referee says whether they go.",
    "attacked": "They are under attack, so that is for the referee.",
    "barred": "The creatures bar the way. Win them over, go back, or wait for the referee.",
    "trap": "A trap has gone off, so the referee has a say first.",
    "unkeyed": "The referee says where that leads.",
}


def scene(room: PublicScene[RoomText]) -> Card:
    text = room.details
    card = Card(f"🚪 {escape(room.name)}", BLUE, text=escape(text.told) or "*The referee says what you see.*")
    lists = {"Found here": list(map(escape, text.found)), "Exits": list(map(_exit_words, text.exits))}
    card.fields = [(name, lines_within(lines, 1_024)) for name, lines in lists.items() if lines]
    return card


def buttons(room: PublicScene[RoomText]) -> list[Button]:
    """Make the buttons for exploring. They are the same in every room, so that they give nothing away."""
    return [
        Button(action.capitalize(), custom_id(f"exploring:{action}", room.game, room.number))
        for action in ("listen", "search", "force", "pick")
    ]


def exit_buttons(room: PublicScene[RoomText]) -> list[Button]:
    exits = [(each.name, short_id(each.name)) for each in room.details.exits] or [("Go on", "")]
    return [
        Button(label, custom_id("rooms:go", room.game, room.number, name), "primary") for label, name in exits
    ]


def list_line(room: PublicScene[RoomText], secrets: SecretScene[RoomState] | None) -> tuple[str, str]:
    return "🚪", dotted(secrets and f"room {secrets.state.id}", room.active and "the party is here")


@event_card
def shown_again(event: events.ShownAgain, entry: EntryView) -> Card:
    return card_of_its_scene(event, entry)


@event_card
def room_entered(event: events.RoomEntered, entry: EntryView) -> Card:
    assert entry.scene
    card, way = scene(entry.scene), event.exit
    card.author = dotted("The party comes back" if event.again else "The party comes in", way)
    card.gist = escape(card.author)
    return card


@event_card
def exits_tried(event: events.ExitsTried, entry: EntryView) -> Card:
    if not (shut := [escape(each) for each in event.shut]):
        return Card("🚪 No door here is stuck or locked", GREY)
    card = Card(
        f"🔒 {'Some doors will not open' if shut[1:] else shut[0]}",
        ORANGE,
        stacked(*shut) if shut[1:] else "",
    )
    card.text = "Anyone can force a door, and a thief can pick a lock."
    return card


@event_card
def move_asked(event: events.MoveAsked, entry: EntryView) -> Card:
    assert entry.scene
    way = event.exit
    card = Card(f"👣 The party wants to go on{f': {escape(way)}' if way else ''}", PURPLE)
    card.text, card.rows = _HINDRANCES[event.hindrance], [answers(entry.scene, entry.number)]
    return card


def answers(room: PublicScene[RoomText], entry: int) -> list[Button]:
    ids = room.game, room.number, entry
    return [
        Button("Let them go", custom_id("rooms:let", *ids), "success"),
        Button("Not yet", custom_id("rooms:wait", *ids)),
    ]


@event_card
def room_crossed(event: events.RoomCrossed, entry: EntryView) -> Card:
    chance = event.chance
    odds = f"firing on {chance.within} or less" if chance.within else "with no trap to trip"
    return Card("👣 The party goes on", GREY, f"{dice(chance.roll)}, {odds}")


@event_card
def went_on(summary: events.WentOn, entry: EntryView) -> Card:
    return Card("👣 The party goes on", GREY)


@event_card
def room_ruled(event: events.RoomRuled, entry: EntryView) -> Card:
    about = escape(event.about)
    title, text = {
        "door": (f"A secret door: {about}", ""),
        "open": (f"{about or 'The door'}: open", ""),
        "trap": (f"A trap: {about}", ""),
        "hidden": ("Something is found", about),
        "wait": ("Not yet", "The party stays where it is."),
        "carry on": ("The party may carry on", ""),
    }[event.what]
    card = ruling_card(title, entry)
    card.text, card.gist = stacked(text), clip(about, 100) if text else ""
    return card


def _exit_words(exit_: KnownExit) -> str:
    return dotted(escape(exit_.name), exit_.shut, exit_.came_by and "the way back")
