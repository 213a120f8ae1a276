"""Cards for a game's rules."""

from bot.cogs.house_rules.actions import RulesInForce
from bot.cogs.house_rules.events import RulesChanged
from bot.engine.cards import notices
from bot.engine.cards.card import BLUE, Card, File
from bot.engine.cards.text import clip, escape, lines_within, prose
from bot.engine.views import EntryView
from config.house import values_in_words
from config.sections import TABLE_SECTIONS
from rules.house import House


def rules_changed(event: RulesChanged, entry: EntryView) -> Card:
    text = "Scenes already in play keep the rules that they began under."
    return Card(
        "📜 The house rules change", BLUE, lines_within([prose(line) for line in event.lines], 3_000), text
    )


def one_rule(now: RulesInForce, setting: str) -> Card:
    text = f"{House.model_fields[setting].description}.\nIt can be {values_in_words(setting)}."
    return Card("📜 House rule", BLUE, _setting_line(now, setting), text)


def all_rules(now: RulesInForce) -> Card:
    card = Card(
        "📜 House rules", BLUE, text="\n".join(_setting_line(now, name) for name in House.model_fields)
    )
    own = [escape(name) for section in TABLE_SECTIONS for name in now.overrides.get(section, {})]
    own += [
        words
        for section, words in (("traps", "trap bands"), ("wording", "wording"))
        if section in now.overrides
    ]
    if own:
        card.fields.append(("This game's own", clip(", ".join(own), 1_024)))
    card.footer = "Give a setting to see what it does. A referee changes one with /rules set."
    return card


def exported(text: str) -> Card:
    card = notices.done(
        "📜 House rules", "Edit the file in any text editor, then give it to `/rules import`."
    )
    card.file = File("house-rules.yaml", text.encode())
    return card


def _setting_line(now: RulesInForce, name: str) -> str:
    value, usual = getattr(now.house, name), getattr(now.usual, name)
    line = f"`{name}` **{escape(str(value))}**"
    return line if value == usual else f"{line} (usually {escape(str(usual))})"
