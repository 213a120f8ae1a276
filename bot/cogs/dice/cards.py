"""Cards for rolls and for macros."""

from itertools import groupby

from bot.cogs.dice.events import DiceRolled, Words
from bot.cogs.dice.macros import MacroView
from bot.engine.cards.card import BLUE, GOLD, GREEN, RED, Button, Card, File, custom_id
from bot.engine.cards.text import clip, dotted, escape, figure, lines_within, prose, stacked
from bot.engine.cards.working import dice
from bot.engine.views import EntryView, event_card
from rules.dice import Roll
from rules.dice.rolling import bare
from rules.errors import quoted

_MAX_TEXT_LENGTH = 3_600


@event_card
def dice_rolled(event: DiceRolled, entry: EntryView) -> Card:
    each = event.each
    rolls, words = each[0]
    if event.more:
        card = _several(each)
    elif len(rolls) > 1:
        card = _repeated(rolls, words)
    else:
        card = _single(rolls[0], words)
    if len(words.label) > 80 and not event.more and len(card.text) < 2_800:
        card.text = stacked(escape(words.label), card.text)
    if len(card.text) > _MAX_TEXT_LENGTH:
        totals = "\n\n".join("\n".join(map(_total_with_verdict, rolls)) for rolls, _ in each)
        card.text, card.file = "Every total is in the file.", File("totals.txt", totals.encode())
    if macro := event.user_text.macro:
        emoji, _, result = card.title.partition(" ")
        card.title = f"{emoji} {escape(clip(macro, 60))}: {result}"
    card.rows = [[Button("Roll again", custom_id("again", entry.game, entry.number), essential=False)]]
    return card


def _single(roll: Roll, words: Words) -> Card:
    total, label = figure(roll.total), escape(clip(words.label, 80)) if words.label else ""
    working = dice(roll, words.notes, 1_500)
    if roll.verdict:
        verdict, colour = ("✅ Pass", GREEN) if roll.verdict.passed else ("❌ Fail", RED)
        return Card(
            f"{verdict}: {label} (rolled {total})" if label else f"{verdict} with {total}", colour, working
        )
    is_a_unit = label and " " not in label and not label[0].isupper()
    title = _amount(total, label) if is_a_unit else dotted(total + _parts(roll, words), label)
    return Card(f"🎲 {title}", GOLD, f"{working} = **{total}**")


def _repeated(rolls: tuple[Roll, ...], words: Words) -> Card:
    first = rolls[0]
    form = bare(first.form + (f" {first.verdict.form}" if first.verdict else ""))
    working = dotted(
        clip(f"{len(rolls)} rolls of {form}", 200), f"{figure(sum(r.total for r in rolls))} in all"
    )
    title = dotted(_short_result(rolls, 60), escape(clip(words.label, 80)))
    return Card(f"🎲 {title}", GOLD, working, _listed(rolls, words, 2_800))


def _several(each: list[tuple[tuple[Roll, ...], Words]]) -> Card:
    """Draw several different rolls. The text has every result, and so does the title if they fit."""
    results, lines, room = [], [], 2_800 // len(each)
    for rolls, words in each:
        label = escape(words.label)
        results.append(_amount(_short_result(rolls, 30), escape(clip(words.label, 30))))
        if len(rolls) > 1:
            lines += [
                f"{len(rolls)} rolls: {label}" if label else f"{len(rolls)} rolls",
                _listed(rolls, words, room),
            ]
        else:
            result = _amount(f"**{_total_with_verdict(rolls[0])}**", label) + _parts(rolls[0], words)
            lines.append(f"{result} ← {dice(rolls[0], words.notes, room)}")
    card = Card(f"🎲 {dotted(*results)}", GOLD, text="\n".join(lines))
    if len(card.title) > 190:
        card.title, card.gist = f"🎲 {len(each)} rolls", clip(dotted(*results), 300)
    return card


def _listed(rolls: tuple[Roll, ...], words: Words, room: int) -> str:
    """List every total of a repeated roll, each with its dice if there is room."""
    each = min(room // len(rolls) - 20, 300)
    if each >= 20 and rolls[-1].pools:
        lines = "\n".join(
            f"**{_total_with_verdict(roll)}** ← {dice(roll, words.notes, each, rolls[0])}" for roll in rolls
        )
        if len(lines) <= room * 5 // 4:
            return lines
    return ", ".join(map(_total_with_verdict, rolls))


def _short_result(rolls: tuple[Roll, ...], room: int) -> str:
    if len(rolls) > 1 and rolls[0].verdict:
        return f"{sum(bool(roll.verdict and roll.verdict.passed) for roll in rolls)} of {len(rolls)} pass"
    totals = ", ".join(map(_total_with_verdict, rolls))
    return totals if len(totals) <= room else f"{len(rolls):,} rolls"


def _total_with_verdict(roll: Roll) -> str:
    return f"{roll.total} {'✅' if roll.verdict.passed else '❌'}" if roll.verdict else str(roll.total)


def _amount(total: str, unit: str) -> str:
    """Put a unit after its total, as in `30 gp` or `20'`."""
    if unit[:1].isdigit():
        return f"{total} ({unit})"
    return total + ("" if unit[:1] in "%'’′\"”″" else " ") + unit


def _parts(roll: Roll, words: Words) -> str:
    pairs = zip(roll.parts, words.units, strict=False)
    parts = " + ".join([_amount(figure(part), escape(clip(unit, 30))) for part, unit in pairs])
    return f" ({parts})" if parts else ""


def rolled_blind(typed: str) -> Card:
    """Draw the private card for whoever made a blind roll, which leaves out the result."""
    return Card("🙈 Rolled blind", GOLD, escape(typed), "Only the referees can read the result.")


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
