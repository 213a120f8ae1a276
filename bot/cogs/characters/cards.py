"""Cards for sheets."""

from typing import get_args

from bot.cogs.characters.actions import SheetView
from bot.cogs.characters.events import CharacterChanged
from bot.cogs.characters.sheet import Sheet
from bot.engine.cards.card import BLUE, Card
from bot.engine.cards.text import dotted, escape, lines_within, stacked
from bot.engine.views import EntryView
from rules.book import Ability


def character_changed(event: CharacterChanged, entry: EntryView) -> Card:
    text = event.user_text
    who, name = escape(text.who or "Somebody"), escape(text.name or "Somebody")
    title = {
        "sheet": f"{name}'s sheet",
        "use": f"{who} now plays {name}",
        "retire": f"{name}'s sheet is deleted",
    }
    return Card(f"📝 {title[event.what]}", BLUE, ", ".join(map(escape, text.changes)))


def sheet(view: SheetView) -> Card:
    name = escape(view.name)
    scores = [
        f"{ability[:3].upper()} **{view.sheet.score(ability) or '–'}**" for ability in get_args(Ability)
    ]
    card = Card(
        f"📝 New character: {name}" if view.new else f"📝 {name}",
        BLUE,
        _class_and_level(view.sheet),
        stacked(dotted(*scores[:3]), dotted(*scores[3:])),
    )
    if saves := [f"{column} **{target.number}**" for column, target in view.saves.items() if target]:
        card.fields.append(("Saves", dotted(*saves)))
    if view.changes:
        card.fields.append(("Changed, and logged", ", ".join(map(escape, view.changes))))
    card.footer = "In use in this game" if view.in_use else "Not in use in this game"
    return card


def deleted(view: SheetView) -> Card:
    card = sheet(view)
    card.title += " is deleted"
    card.footer = ""
    return card


def sheets(views: list[SheetView]) -> Card:
    lines = [
        dotted(
            f"**{escape(view.name)}**",
            _class_and_level(view.sheet),
            view.player and f"played by {escape(view.player.name) or f'<@{view.player.id}>'}",
            view.in_use and "in use here",
        )
        for view in views
    ]
    return Card(
        "📝 Characters", BLUE, text=lines_within(lines, 4_000) or "None yet. Make one with `/character set`."
    )


def _class_and_level(sheet: Sheet) -> str:
    words = f"{sheet.class_ or ''} {f'level {sheet.level}' if sheet.level else ''}".strip()
    return dotted(words.capitalize(), sheet.training and f"trap training {sheet.training}")
