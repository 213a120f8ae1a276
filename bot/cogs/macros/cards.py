"""Cards for macros."""

from itertools import groupby

from bot.cogs.macros.actions import MacroView
from bot.engine.cards.card import BLUE, Card, File
from bot.engine.cards.text import escape, lines_within, prose, stacked
from rules.errors import quoted


def saved(view: MacroView) -> Card:
    how = f"Roll it with {quoted(f'/roll dice:{view.name}')}, or adjust it: {quoted(f'{view.name} +2')}."
    card = _macro(view, "is saved")
    card.text = stacked(view.was and f"It was {escape(view.was)}", prose(how))
    return card


def deleted(view: MacroView) -> Card:
    return _macro(view, "is deleted")


def macros(views: list[MacroView]) -> Card:
    lines = []
    for character, own in groupby(views, lambda view: view.character):
        lines.append(f"__{escape(character) or 'Your own'}__")
        lines += [f"**{escape(view.name)}**: {escape(view.dice)}" for view in own]
    card = Card("💾 Macros", BLUE, text=lines_within(lines, 4_000) or "None yet. Make one with `/macro set`.")
    if lines and card.text != "\n".join(lines):
        whole = (f"{view.character}\t{view.name}\t{view.dice}" for view in views)
        card.file = File("macros.txt", "\n".join(whole).encode())
    return card


def _macro(view: MacroView, what: str) -> Card:
    footer = f"Kept with {view.character}" if view.character else "Your own, whichever character you play"
    return Card(f"💾 {escape(view.name)} {what}", BLUE, escape(view.dice), footer=footer)
