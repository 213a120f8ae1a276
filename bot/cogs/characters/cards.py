"""Cards for sheets."""

from dataclasses import replace
from typing import get_args

from bot.cogs.characters.events import CharacterChanged
from bot.cogs.characters.sheet import Sheet
from bot.cogs.characters.views import Deletion, FullSheet, SheetView
from bot.engine.cards import notices
from bot.engine.cards.card import BLUE, Button, Card, custom_id
from bot.engine.cards.text import dotted, escape, lines_within, plural, prose, stacked
from bot.engine.views import EntryView, event_card
from rules.exploring import Skill
from rules.saves import Target
from rules.systems import Ability, TaskName

_TASKS: dict[TaskName, str] = {
    "listen": "listen",
    "force": "force a door",
    "pick": "pick a lock",
    "find_trap": "find a trap",
    "find_door": "find a secret door",
}


@event_card
def character_changed(event: CharacterChanged, entry: EntryView) -> Card:
    text = event.user_text
    who, name = escape(text.who or "Somebody"), escape(text.name or "Somebody")
    title = {
        "sheet": f"{name}'s sheet",
        "use": f"{who} now plays {name}",
        "retire": f"{name}'s sheet is deleted",
    }
    return Card(f"📝 {title[event.what]}", BLUE, ", ".join(map(escape, text.changes)))


def sheet(full: FullSheet) -> Card:
    view = full.character
    name = escape(view.name)
    scores = [
        f"{ability[:3].upper()} **{view.sheet.score(ability) or '–'}**" for ability in get_args(Ability)
    ]
    card = Card(
        f"📝 New character: {name}" if full.new else f"📝 {name}",
        BLUE,
        stacked(_class_and_level(view.sheet), _employer_and_loyalty(view)),
        stacked(dotted(*scores[:3]), dotted(*scores[3:])),
    )
    fields = {
        "⚠️ What it lacks in this game": stacked(*map(prose, full.lacks)),
        "Saves": dotted(*(_save(column, target) for column, target in full.saves.items() if target)),
        "Exploring": dotted(*(_skill(words, full.skills[task]) for task, words in _TASKS.items())),
        "Changed, and logged": ", ".join(map(escape, full.changes)),
        "Note": prose(full.note),
    }
    card.fields = [(name, text) for name, text in fields.items() if text]
    if not view.employer:
        card.footer = "In use in this game" if view.in_use else "Not in use in this game"
    return card


def ask_to_delete(deletion: Deletion) -> Card:
    verb = "Dismiss" if deletion.is_retainer else "Delete"
    button = Button(verb, custom_id("characters:delete", deletion.id), "danger")
    going = [
        f"With it {'go' if names[1:] else 'goes'} {plural(len(names), kind)}: {escape(', '.join(names))}."
        for kind, names in deletion.names_by_kind.items()
        if names
    ]
    text = stacked("The sheet goes for good.", *going)
    return notices.confirmation(f"{verb} {escape(deletion.name)}?", text, button)


def deleted(full: FullSheet) -> Card:
    card = sheet(full)
    card.title += " is dismissed" if full.character.employer else " is deleted"
    card.footer = ""
    return card


def sheets(views: list[SheetView]) -> Card:
    lines = [
        dotted(
            f"**{escape(view.name)}**",
            _class_and_level(view.sheet),
            _employer_and_loyalty(view),
            view.player and f"played by {escape(view.player.name) or f'<@{view.player.id}>'}",
            view.in_use and "in use here",
        )
        for view in views
    ]
    return Card(
        "📝 Characters", BLUE, text=lines_within(lines, 4_000) or "None yet. Make one with `/character set`."
    )


def _class_and_level(sheet: Sheet) -> str:
    words = f"{replace(sheet, level=None).calling} {f'level {sheet.level}' if sheet.level else ''}".strip()
    return dotted(escape(words.capitalize()), sheet.training and f"trap training {sheet.training}")


def _employer_and_loyalty(view: SheetView) -> str:
    return f"{escape(view.employer)}'s retainer, loyalty {view.loyalty}" if view.employer else ""


def _save(column: str, target: Target) -> str:
    bonus = target.bonus
    return f"{column}\u00a0**{target.number}**" + (f"\u00a0at\u00a0{bonus:+}" if bonus else "")


def _skill(words: str, skill: Skill | None) -> str:
    if skill is None:
        return ""
    chance = f"{skill.within}%" if skill.sides == 100 else f"{skill.within}\u00a0in\u00a0{skill.sides}"
    return f"{words}\u00a0**{chance}**"
