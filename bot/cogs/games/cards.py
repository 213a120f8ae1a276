"""Cards about a game."""

from bot.cogs.games.actions import Overview
from bot.cogs.games.events import GameChanged
from bot.engine.cards import notices
from bot.engine.cards.card import BLUE, Button, Card, custom_id
from bot.engine.cards.text import escape, lines_within, plural, prose, stacked
from bot.engine.features import Belonging
from bot.engine.views import EntryView, event_card


@event_card
def game_changed(event: GameChanged, entry: EntryView) -> Card:
    typed = event.user_text
    who, name = escape(typed.who or "Somebody"), escape(typed.name or "Somebody")
    channel = f"<#{typed.channel}>" if typed.channel else "A channel"
    title, text = {
        "start": (
            "The game begins",
            f"{who} runs it. Players, save a character once with `/character set`, and no roll will ask "
            "for its numbers again.",
        ),
        "add": (f"{name} is now a referee", ""),
        "remove": (f"{name} is no longer a referee", ""),
        "replace": (f"{name} is now the only referee", f"{who} replaced the game's referees."),
        "link": ("A channel joins this game", f"{channel} now shares its rules, its referees and its log."),
        "game": ("The game's settings change", ""),
    }[event.what]
    if len(event.lines) == 1:
        return Card(f"🕯️ {escape(event.lines[0])}", BLUE)
    return Card(f"🕯️ {title}", BLUE, lines_within([prose(line) for line in event.lines], 3_000), text)


def overview(game: Overview) -> Card:
    if game.referees:
        referees = ", ".join(f"<@{user}>" for user in game.referees)
    elif game.started:
        referees = "None. Anyone with Manage Channels can appoint one."
    else:
        referees = "Whoever makes a scene referees it, until somebody runs `/game start`."
    lines = [
        ("Referees", referees),
        ("Channels", " ".join(f"<#{channel}>" for channel in game.channels[:50]) or "This one"),
        ("System", escape(game.system)),
        ("Dungeon level", str(game.dungeon_level or "Not set")),
        ("Reaction table", escape(game.table)),
        ("Rules", "House rules; see `/rules show`" if game.house_ruled else "The usual ones"),
        ("Cards repeated as text", "Yes" if game.repeat_as_text else "No"),
    ]
    text = "\n".join(f"**{name}:** {value}" for name, value in lines)
    return Card("🕯️ This game", BLUE, text=text, footer=f"{game.entries:,} in the log")


def confirm_deletion(game: int, belongings: list[Belonging]) -> Card:
    text = stacked(
        "All of this goes for good. To keep a copy, first use the command beside it.",
        *(f"- {plural(each.number, each.noun)}: {each.copy}" for each in belongings),
        "\nNotes on scenes are not in the log. `/privacy export` has those that you wrote.",
        "The list of referees and the marching order go too. Players keep their own characters and macros.",
    )
    button = Button("Delete the game", custom_id("demolish", game), "danger")
    return notices.confirmation("Delete this game?", text, button)


def deleted(who: str) -> Card:
    return Card("🕯️ This game has been deleted", BLUE, text="The next roll here begins a new one.", author=who)
