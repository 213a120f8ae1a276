"""The clock's card, its panel, and the cards of its entries."""

from collections import Counter

from bot.cogs.clock import events
from bot.cogs.clock.scene import Delve, PublicDelve
from bot.engine.cards.card import GOLD, GREY, ORANGE, PURPLE, Button, Card, EntryId, Menu, custom_id
from bot.engine.cards.entries import ruling_card
from bot.engine.cards.panels import panel_row
from bot.engine.cards.text import clip, dotted, escape, plural, stacked
from bot.engine.cards.working import chance_line
from bot.engine.scenes import PublicScene, SceneKind, SecretScene
from bot.engine.views import EntryView, event_card
from rules.delving import Clock, Light
from rules.stat_lines import holds_stat_line

_EMOJI = {"torch": "🔥", "lantern": "🏮"}
_RULINGS = {
    "roam": "The party may roam",
    "stop roaming": "The party waits for the referee again",
    "correct": "The clock is corrected",
    "put out": "A light is put out",
}


def scene(delve: PublicScene[PublicDelve]) -> Card:
    clock, until_rest = delve.details.clock, delve.details.turns_until_rest
    if not delve.active:
        return Card("⌛ The delve is over", GREY, text=f"It ended in turn {clock.turn}, {elapsed(clock)}.")
    is_urgent = not clock.lights or (until_rest is not None and until_rest <= 0)
    card = Card(f"⏳ Turn {clock.turn} · {elapsed(clock)}", ORANGE if is_urgent else GOLD)
    card.text = stacked(
        *(f"{_EMOJI[each.kind]} {_light_words(each)}" for each in clock.lights),
        _gone_out(clock) and f"💨 {_gone_out(clock)}",
        None if clock.lights else "🌑 No light is lit",
        _rest_words(until_rest) and f"🛏️ {_rest_words(until_rest)}",
        "*The party may go on without waiting for the referee.*" if delve.details.roam else None,
    )
    card.live = EntryId(delve.game, delve.number)
    return card


def buttons(delve: PublicScene[PublicDelve]) -> list[Button]:
    ids, turn = (delve.game, delve.number), delve.details.clock.turn
    return [
        Button("Next turn", custom_id("clock:turn", *ids, turn), "primary"),
        Button("Rest", custom_id("clock:rest", *ids, turn)),
        Button("Light", custom_id("clock:light", *ids)),
    ]


def panel(delve: PublicScene[PublicDelve], secrets: SecretScene[Delve], card: Card) -> None:
    state, ids, public = secrets.state, (delve.game, delve.number), scene(delve)
    card.working, card.text = public.title, public.text
    first_row = panel_row(delve, ("Refresh", "inspect", True))
    card.rows.append(first_row)
    if not delve.active:
        return
    card.fields.append(("Wandering checks", _checks_words(state)))
    first_row += [
        Button(
            "Stop roaming" if state.roam else "Let them roam",
            custom_id("clock:roam", *ids, int(not state.roam)),
        ),
        Button("Correct the clock", custom_id("clock:correct", *ids, None)),
        Button("End the delve", custom_id("delves:end", *ids), "danger"),
    ]
    if secrets.looked_up:
        entry, check = secrets.looked_up
        more = f"\n…and {len(state.waiting) - 1} more" if state.waiting[1:] else ""
        card.fields.append(
            (f"👣 \\#{entry} waits for you", clip(escape(check.row or "Creatures"), 900) + more)
        )
        card.rows.append(_answers(delve, entry, check))
    if lights := state.clock.lights:
        choices = [
            (_light_words(each).partition(": burns")[0], str(place)) for place, each in enumerate(lights)
        ]
        card.rows.append(
            Menu("Put out a light", custom_id("clock:douse", *ids, state.clock.turn, len(lights)), choices)
        )


def list_line(delve: PublicScene[PublicDelve], secrets: SecretScene[Delve] | None) -> tuple[str, str]:
    return "⏳", turn_note(delve.details).removeprefix("⏳ ")


def turn_note(delve: PublicDelve) -> str:
    """Sum up the clock in one line, for a list or for the footer of the action that ended a turn."""
    clock, until_rest = delve.clock, delve.turns_until_rest
    rest = until_rest is not None and until_rest <= 0 and f"Rest is {'overdue' if until_rest else 'due'}"
    return dotted(f"⏳ Turn {clock.turn}", _gone_out(clock), rest)


def elapsed(clock: Clock) -> str:
    hours, minutes = divmod(clock.minutes, 60)
    parts = [plural(count, unit) for count, unit in ((hours, "hour"), (minutes, "minute")) if count]
    return f"{' '.join(parts)} in" if parts else "just begun"


@event_card
def turn_began(event: events.TurnBegan, entry: EntryView) -> Card:
    return Card(f"⏳ Turn {event.number}{', after a rest' if event.rested else ''}", GREY)


@event_card
def light_lit(event: events.LightLit, entry: EntryView) -> Card:
    return Card(
        f"{_EMOJI[event.light.kind]} A {event.light.kind} is lit", GOLD, text=_light_words(event.light)
    )


@event_card
def wandering_checked(event: events.WanderingChecked, entry: EntryView) -> Card:
    hit = event.chance.passed
    card = Card("👣 Something is coming" if hit else "🤫 Nothing stirs", ORANGE if hit else GREY)
    card.working, card.text = chance_line(event.chance, ""), escape(event.row)
    card.gist, card.author = escape(clip(event.row, 100)), "Wandering check"
    if event.waits and entry.scene:
        card.rows = [_answers(entry.scene, entry.number, event)]
    return card


@event_card
def check_made(summary: events.CheckMade, entry: EntryView) -> Card:
    return Card("🔒 A wandering check", PURPLE)


@event_card
def row_told(event: events.RowTold, entry: EntryView) -> Card:
    text = escape(event.row) or "These words have been erased."
    return Card("🕯️ Meanwhile", GOLD, text=text, gist=clip(text, 100), author="As time passes")


@event_card
def clock_ruled(event: events.ClockRuled, entry: EntryView) -> Card:
    return ruling_card(_RULINGS[event.what], entry)


def _answers(delve: PublicScene[PublicDelve], entry: int, check: events.WanderingChecked) -> list[Button]:
    ids = delve.game, delve.number, entry
    can_be_told = check.row and not holds_stat_line(check.row)
    return [
        Button("Meet them", custom_id("clock:wanderers", *ids, "meet"), "primary"),
        *([Button("Tell the players", custom_id("clock:wanderers", *ids, "tell"))] if can_be_told else []),
        Button("Not now", custom_id("clock:wanderers", *ids, "skip")),
    ]


def _light_words(light: Light) -> str:
    if light.turns_left is None:
        return f"{light.kind.capitalize()}: burns until <t:{light.until}:t>, <t:{light.until}:R>"
    return f"{light.kind.capitalize()}: {plural(light.turns_left, 'turn')} left"


def _gone_out(clock: Clock) -> str:
    kinds = Counter(clock.gone_out)
    names = (
        f"a {kind}" if n == 1 else f"{n} {'torches' if kind == 'torch' else 'lanterns'}"
        for kind, n in kinds.items()
    )
    return f"{' and '.join(names).capitalize()} went out" if kinds else ""


def _rest_words(turns: int | None) -> str:
    if turns is None:
        return ""
    if turns < 0:
        return "Rest is overdue: −1 to attack and damage until they rest"
    return f"Rest is due in {plural(turns, 'turn')}" if turns else "Rest is due now"


def _checks_words(state: Delve) -> str:
    if not state.check_every:
        return "None are made."
    due_in = max(state.check_every - state.clock.since_check, 1)
    table = f"On `{state.table}`." if state.table else "There is no table, so you name the creatures."
    every = "turn" if state.check_every == 1 else f"{state.check_every} turns"
    return f"{state.check_in_6} in 6, every {every}. The next is in {plural(due_in, 'turn')}. {table}"


DELVE = SceneKind(state=Delve, card=scene, buttons=buttons, panel=panel, list_line=list_line)
