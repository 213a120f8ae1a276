"""Cards for what a referee rules, and for changes to a game."""

from bot.cards import encounters, traps
from bot.cards.card import BLUE, PURPLE, Card
from bot.cards.text import escape, lines_within, prose, stacked
from bot.play.facts import Changed, Ruled
from bot.play.notices import Notice

_CHANGES = {
    "sheet": ("📝 {name}'s sheet", ""),
    "use": ("📝 {who} now plays {name}", ""),
    "retire": ("📝 {name}'s sheet is deleted", ""),
    "start": (
        "🕯️ The game begins",
        "{who} runs it. Players, save a character once with `/character set`, and no roll will ask "
        "for its numbers again.",
    ),
    "add": ("🕯️ {name} is now a referee", ""),
    "remove": ("🕯️ {name} is no longer a referee", ""),
    "replace": ("🕯️ {name} is now the only referee", "{who} replaced the game's referees."),
    "link": ("🕯️ A channel joins this game", "{channel} now shares its rules, its referees and its log."),
    "game": ("🕯️ The game moves on", ""),
    "rules": ("📜 The house rules change", "Scenes already in play keep the rules that they began under."),
}


def ruled(notice: Notice, facts: Ruled) -> Card:
    name = escape(notice.scene.name) if notice.scene else f"\\#{facts.number}"
    granted = escape(notice.words.get("name", "Somebody")) if facts.number else "Everybody"
    title = {
        "mood": f"{name}: the referee sets the mood",
        "save_bonus": f"{name}: {facts.number or 0:+} to its saves",
        "undo": f"{name}: try \\#{facts.number} is undone",
        "grant": f"{granted} may try again",
        "end": f"{name}: the encounter is over",
        "reopen": f"{name}: the encounter resumes",
        "rearm": f"{name} is reset",
        "remove": f"{name} is made safe",
        "reveal": f"{name} is revealed",
    }[facts.what]
    card = Card(f"{'🔓' if facts.what == 'reveal' else '⚖️'} {title}", PURPLE)
    if notice.scene:
        card.author = f"A ruling by {notice.words.get('who', 'the referee')}"
    if facts.mood:
        card.working = f"**{encounters.mood_words(facts.mood)}**, at {facts.mood.number}"
        card.text = escape(facts.mood.band.text)
        card.fields.append(("Mood", encounters.track(facts.mood)))
    if facts.trap:
        card.working = traps.numbers_words(facts.trap)
    if facts.what in ("undo", "rearm"):
        card.text = stacked(
            card.text, "That try is given back." if facts.what == "undo" else "Every try is given back."
        )
    return card


def changed(notice: Notice, facts: Changed) -> Card:
    words = {key: escape(notice.words.get(key, "Somebody")) for key in ("who", "name")}
    words["channel"] = f"<#{notice.words['channel']}>" if "channel" in notice.words else "A channel"
    title, text = (part.format_map(words) for part in _CHANGES[facts.what])
    lines = [prose(line) for line in facts.lines or notice.words.get("changes", ())]
    return Card(title, BLUE, ", ".join(lines) if facts.what == "sheet" else lines_within(lines, 3_000), text)
