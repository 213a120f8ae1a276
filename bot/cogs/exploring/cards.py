"""Cards for exploring."""

from bot.cogs.exploring.events import (
    Explored,
    ExploredBlind,
    RoomExplored,
    RoomExploredBlind,
    TaskRoll,
)
from bot.cogs.exploring.options import Action
from bot.engine.cards.card import GREEN, GREY, PURPLE, Card
from bot.engine.cards.text import clip, escape, lines_within, stacked
from bot.engine.cards.working import chance_line
from bot.engine.views import EntryView, event_card
from rules.exploring import AVERAGE_SCORE

_EMOJI: dict[Action, str] = {"listen": "👂", "force": "🚪", "pick": "🗝️", "search": "🔍"}
# Each pair has the words for a roll that fails, and then for one that passes.
_TITLES: dict[Action, tuple[str, str]] = {
    "listen": ("Hears nothing", "Hears any noise that there is"),
    "force": ("The door holds", "The door is forced open"),
    "pick": ("The lock holds", "The lock is picked"),
}
_AT_A_DOOR: dict[Action, tuple[str, str]] = {
    "force": ("it holds", "forced open"),
    "pick": ("the lock holds", "unlocked"),
}
_IF_IT_FAILS: dict[Action, str] = {
    "force": "It can be tried again, but whatever is behind it can't be surprised now.",
    "pick": "Each character has one try at a lock.",
}
_SOUGHT = {"find_trap": "trap", "find_door": "secret door"}


@event_card
def explored(event: Explored, entry: EntryView) -> Card:
    passed = any(roll.result.passed for roll in event.rolls)
    if event.action == "search":
        found = [_SOUGHT[roll.task] for roll in event.rolls if roll.result.passed]
        title = f"Finds any {' and any '.join(found)}" if found else "Finds nothing"
        if len(found) == 1 < len(event.rolls):
            title += f", but no {next(each for each in _SOUGHT.values() if each not in found)}"
        working = _search_lines(event.rolls)
    else:
        title, working = _TITLES[event.action][passed], _line(event.rolls[0])
    assumed = next((roll.ability.capitalize() for roll in event.rolls if roll.assumed), None)
    text = stacked(
        None if passed else _IF_IT_FAILS.get(event.action),
        assumed and f"*No {assumed} was given, so {AVERAGE_SCORE} is assumed.*",
    )
    return Card(f"{_EMOJI[event.action]} {title}", GREEN if passed else GREY, working, text)


@event_card
def explored_blind(summary: ExploredBlind, entry: EntryView) -> Card:
    verb = "listens" if summary.action == "listen" else "searches"
    text = (
        "The roll is sealed. The referee reads it, and says what comes of it."
        if summary.has_referee
        else "This game has no referee to read it, so its roller can reveal it. `/game start` gives it one."
    )
    return Card(
        f"{_EMOJI[summary.action]} {escape(summary.user_text.who or 'Somebody')} {verb}", PURPLE, text=text
    )


@event_card
def room_explored(event: RoomExplored, entry: EntryView) -> Card:
    card = explored(event, entry)
    if event.door:
        outcome = _AT_A_DOOR[event.action][event.rolls[0].result.passed]
        card.title = f"{_EMOJI[event.action]} {escape(event.door)}: {outcome}"
    if event.action in ("listen", "search"):
        told = f"They are told: {'; '.join(event.findings) or 'nothing'}"
        card.text, card.gist = stacked(card.text, clip(escape(told), 3_500)), escape(clip(told, 100))
    return card


@event_card
def room_explored_blind(summary: RoomExploredBlind, entry: EntryView) -> Card:
    verb = "Hears" if summary.action == "listen" else "Finds"
    text = lines_within([escape(each) for each in summary.findings], 3_500)
    title = f"{_EMOJI[summary.action]} {verb} {'something' if text else 'nothing'}"
    card = Card(
        title, GREEN if text else GREY, text=text or "The roll is sealed. The referee may have more to say."
    )
    card.gist = escape(clip("; ".join(summary.findings), 100))
    return card


def _line(roll: TaskRoll) -> str:
    return chance_line(roll.result, roll.ability)


def _search_lines(rolls: tuple[TaskRoll, ...]) -> str:
    if len({roll.result for roll in rolls}) == 1:
        return _line(rolls[0])
    return stacked(*(f"For a {_SOUGHT[roll.task]}: {_line(roll)}" for roll in rolls))
