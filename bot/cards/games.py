"""Private cards about a game: its state, its rules and its characters."""

from typing import get_args

from bot.cards.card import BLUE, RED, Button, Card, press
from bot.cards.text import clip, dotted, escape, lines_within, prose, stacked
from bot.play.games import Overview
from bot.play.house import InForce
from bot.play.sheets import Sheet
from config.house import values_in_words
from config.plans import Plan
from config.sections import TABLE_SECTIONS
from rules.book import Ability
from rules.house import House


def overview(game: Overview) -> Card:
    referees = ", ".join(f"<@{user}>" for user in game.referees)
    nobody = (
        "None. Anyone with Manage Channels can appoint one."
        if game.started
        else ("Whoever makes a scene referees it, until somebody runs `/game start`.")
    )
    card = Card("🕯️ This game", BLUE, footer=f"{game.entries:,} in the log")
    lines = [
        ("Referees", referees or nobody),
        ("Channels", " ".join(f"<#{channel}>" for channel in game.channels[:50]) or "This one"),
        ("Dungeon level", str(game.dungeon_level or "Not set")),
        ("Reaction table", escape(game.table)),
        ("Rules", "House rules; see `/rules show`" if game.house_ruled else "The usual ones"),
    ]
    card.text = "\n".join(f"**{name}:** {value}" for name, value in lines)
    return card


def asking(title: str, text: str, *choices: Button) -> Card:
    return Card(f"⚠️ {title}", RED, text=text, rows=[[*choices, Button("Cancel", press("cancel"))]])


def deleting(game: Overview) -> Card:
    text = (
        f"Its {game.entries:,} log entries, its scenes and its house rules go for good. Characters stay. "
        "To keep a copy, run `/log export` and `/rules export` first."
    )
    return asking("Delete this game?", text, Button("Delete the game", press("demolish", game.id), "danger"))


def rules(now: InForce, setting: str | None) -> Card:
    def line(name: str) -> str:
        value, usual = getattr(now.house, name), getattr(now.usual, name)
        return f"`{name}` **{escape(str(value))}**" + (
            f" (usually {escape(str(usual))})" if value != usual else ""
        )

    if setting:
        text = f"{House.model_fields[setting].description}.\nIt can be {values_in_words(setting)}."
        return Card("📜 House rule", BLUE, line(setting), text)
    card = Card("📜 House rules", BLUE, text="\n".join(line(name) for name in House.model_fields))
    own = [escape(name) for section in TABLE_SECTIONS for name in now.own.get(section, {})]
    own += [
        words for section, words in (("traps", "trap bands"), ("wording", "wording")) if section in now.own
    ]
    if own:
        card.fields.append(("This game's own", clip(", ".join(own), 1_024)))
    card.footer = "Give a setting to see what it does. A referee changes one with /rules set."
    return card


def preview(plan: Plan, game: int, base: str, digest: str) -> Card:
    if not (plan.changes or plan.rest):
        return Card("📜 Nothing would change", BLUE, text="That file says what this game already plays by.")
    ids = game, base, digest
    choices = [Button("Import", press("adopt", *ids, 0), "success")] if plan.changes else []
    if plan.rest:
        choices.append(
            Button("Replace everything" if plan.upload else "Reset", press("adopt", *ids, 1), "danger")
        )
    card = asking("Import these rules?" if plan.upload else "Go back to the usual rules?", "", *choices)
    card.text = lines_within([prose(line) for line in plan.changes], 2_500)
    if plan.samples:
        card.fields.append(("How it was read", "\n".join(escape(clip(line, 120)) for line in plan.samples)))
    if plan.rest:
        name = "Replacing everything also does this" if plan.upload else "This is what changes"
        card.fields.append((name, lines_within([prose(line) for line in plan.rest], 1_024)))
    return card


def sheet(view: Sheet, title: str = "{}") -> Card:
    stats = view.stats
    title = "New character: {}" if view.new else title
    scores = [f"{ability[:3].upper()} **{stats.get(ability, '–')}**" for ability in get_args(Ability)]
    card = Card(
        f"📝 {title.format(escape(view.name))}",
        BLUE,
        _calling(view),
        stacked(dotted(*scores[:3]), dotted(*scores[3:])),
    )
    if saves := [f"{column} **{target.number}**" for column, target in view.saves.items() if target]:
        card.fields.append(("Saves", dotted(*saves)))
    if view.changes:
        card.fields.append(("Changed, and logged", ", ".join(view.changes)))
    card.footer = "In use in this game" if view.in_use else ""
    return card


def sheets(views: list[Sheet]) -> Card:
    lines = [
        dotted(f"**{escape(view.name)}**", _calling(view), view.in_use and "in use here") for view in views
    ]
    return Card(
        "📝 Characters", BLUE, text=lines_within(lines, 4_000) or "None yet. Make one with `/character set`."
    )


def _calling(view: Sheet) -> str:
    stats = view.stats
    calling = " ".join(filter(None, (stats.get("class_"), stats.get("level") and f"level {stats['level']}")))
    return dotted(calling.capitalize(), stats.get("training") and f"trap training {stats['training']}")
