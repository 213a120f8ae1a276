"""Cards for a game's rules."""

from bot.cogs.house_rules.actions import RulesInForce
from bot.cogs.house_rules.events import RulesChanged
from bot.engine.cards import notices
from bot.engine.cards.card import BLUE, Button, Card, File, custom_id
from bot.engine.cards.text import clip, escape, lines_within, prose, stacked
from bot.engine.views import EntryView, event_card
from config.classes import class_in_words
from config.house import values_in_words
from config.sections import TABLE_SECTIONS
from readers.changes import check_in_words
from rules.house import House


@event_card
def rules_changed(event: RulesChanged, entry: EntryView) -> Card:
    text = "Scenes already in play keep the rules that they began under."
    return Card(
        "📜 The house rules change", BLUE, lines_within([prose(line) for line in event.lines], 3_000), text
    )


def one_rule(now: RulesInForce, setting: str) -> Card:
    text = f"{House.model_fields[setting].description}.\nIt can be {values_in_words(setting)}."
    return Card("📜 House rule", BLUE, _setting_line(now, setting), text)


def overview(now: RulesInForce) -> Card:
    """Draw the card that shows the game's system, and what the game has changed."""
    book, system = now.book, now.book.system
    facts = {
        "Reactions": now.reactions,
        "Checks": check_in_words(book),
        "Saves": "as ability checks" if system.saves_by_ability else "by class and level",
        "Morale": f"a Wisdom check against {system.morale_by_wisdom}"
        if system.morale_by_wisdom
        else f"{book.numbers.morale_dice}, at or under the score",
        "Classes": ", ".join(book.classes),
        "Ancestries": ", ".join(system.ancestries),
    }
    text = stacked(*(f"**{name}:** {escape(words)}" for name, words in facts.items() if words))
    changed = lines_within(_changes_in_words(now), 2_000) or "Nothing."
    card = Card(
        f"📜 {escape(system.name)}",
        BLUE,
        text=f"{clip(text, 2_000)}\n\n**What this game has changed**\n{changed}",
    )
    card.footer = system.note
    add_class = [Button("Add a class", custom_id("house_rules:class"))] if now.may_change else []
    card.rows = [[Button("All settings", custom_id("house_rules:settings")), *add_class]]
    return card


def all_settings(now: RulesInForce) -> Card:
    text = "\n".join(_setting_line(now, name) for name in House.model_fields)
    footer = "/rules show setting: says what one does. A referee changes one with /rules set."
    return Card("📜 All settings", BLUE, text=text, footer=footer)


def exported(text: str) -> Card:
    card = notices.done(
        "📜 House rules", "Edit the file in any text editor, then give it to `/rules import`."
    )
    card.file = File("house-rules.yaml", text.encode())
    return card


def _changes_in_words(now: RulesInForce) -> list[str]:
    overrides, usual = now.overrides, now.usual.reaction_table(now.usual.system.reactions).name
    lines = [f"Reactions use {escape(now.reactions)}, not {escape(usual)}"] if now.reactions != usual else []
    lines += [
        f"{House.model_fields[name].description}: {_setting_line(now, name)}"
        for name in overrides.get("settings", {})
    ]
    lines += [prose(class_in_words(*each)) for each in overrides.get("classes", {}).items()]
    own = [words for part, words in (("traps", "trap bands"), ("wording", "wording")) if part in overrides]
    if tables := [escape(name) for section in TABLE_SECTIONS for name in overrides.get(section, {})]:
        own.append(clip(f"tables: {', '.join(tables)}", 700))
    return [f"• {line}" for line in (*lines, *(f"Its own {each}" for each in own))]


def _setting_line(now: RulesInForce, name: str) -> str:
    value, usual = getattr(now.book.house, name), getattr(now.usual.house, name)
    line = f"`{name}` **{escape(str(value))}**"
    return line if value == usual else f"{line} (usually {escape(str(usual))})"
