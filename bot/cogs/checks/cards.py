"""Cards for checks and saves, and the card for a call, which fills in as people roll."""

from bot.cogs.checks.calling import CallView, Waiting
from bot.cogs.checks.events import CheckRolled, RollCalled, SaveRolled
from bot.engine.cards.card import BLUE, GOLD, GREEN, RED, Button, Card, custom_id
from bot.engine.cards.entries import public_card
from bot.engine.cards.text import dotted, escape, figure, signed, stacked
from bot.engine.cards.working import brief_name, brief_roll, check_line, damage_line, save_line
from bot.engine.views import EntryView, event_card
from rules.checks import Check
from rules.saves import Save

_WHO = {"all": "Everyone: ", "front": "Front rank: ", "back": "Back rank: "}
_ON_SUCCESS = {
    "half": "Success halves the damage",
    "none": "Success avoids the damage",
    "full": "Success leaves all the damage",
}


@event_card
def check_rolled(event: CheckRolled, entry: EntryView) -> Card:
    ability, passed = event.ability.capitalize(), event.check.passed
    title = f"✅ {ability} check passed" if passed else f"❌ {ability} check failed"
    return _card(title, passed, check_line(event.check, ability), event, event.check)


@event_card
def save_rolled(event: SaveRolled, entry: EntryView) -> Card:
    against = f" against {event.against}" if event.against else ""
    title = f"✅ Saved{against}" if event.save.made else f"❌ Failed the save{against}"
    return _card(title, event.save.made, save_line(event.save, "modifier"), event, event.save)


def _card(
    title: str, passed: bool, working: str, event: CheckRolled | SaveRolled, result: Check | Save
) -> Card:
    damage = "" if event.taken is None else f"{figure(event.taken)} damage"
    card = Card(title, GREEN if passed else RED, working, damage, gist=damage)
    card.brief = brief_roll(event.user_text.who, result, damage)
    card.footer = f"Called for in #{event.call}" if event.call else ""
    return card


@event_card
def roll_called(event: RollCalled, entry: EntryView) -> Card:
    roll = f"save against {event.save}" if event.save else f"{(event.check or '').capitalize()} check"
    title = _WHO.get(event.part, "") + roll
    terms = dotted(
        event.target and f"Against {event.target}",
        (event.modifier or event.save_bonus) and f"At {signed(event.whole_modifier)}",
        event.damage and event.on_save and _ON_SUCCESS[event.on_save],
    )
    damage, effect = None, event.user_text.effect
    if event.damage and event.total is not None:
        damage = damage_line(event.damage, event.total, event.user_text.harm)
    card = Card(
        f"📣 {title[0].upper()}{title[1:]}",
        GOLD,
        stacked(terms, damage, effect and f"On a failure: {escape(effect)}"),
    )
    card.rows = [
        [
            Button("Roll mine", custom_id("calls:mine", entry.game, entry.number, None), "primary"),
            Button("Roll the rest", custom_id("calls:rest", entry.game, entry.number, None)),
        ]
    ]
    return card


def filled_in(call: CallView) -> Card:
    """Draw a call's card, with a line for each character who has rolled or is still to roll."""
    card = public_card(call.entry)
    card.text = stacked(
        *(_waiting(each) if isinstance(each, Waiting) else each.draw().brief for each in call.lines)
    )
    if waiting := sum(isinstance(each, Waiting) for each in call.lines):
        card.footer = dotted(card.footer, f"{len(call.lines) - waiting} of {len(call.lines)} have rolled")
    else:
        card.footer, card.colour = dotted(card.footer, "Everybody has rolled"), BLUE
        is_for_all = isinstance(call.entry.event, RollCalled) and call.entry.event.part == "all"
        card.rows = [card.buttons[:1]] if is_for_all else []  # a player who comes late can still roll
    return card


def _waiting(who: Waiting) -> str:
    return dotted(f"⏳ {brief_name(who.name)}", who.needs and f"*needs {who.needs}*")
