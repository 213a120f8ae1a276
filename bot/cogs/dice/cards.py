"""The card for a roll."""

from bot.cogs.dice.events import DiceRolled
from bot.engine.cards.card import GOLD, GREEN, RED, Button, Card, File, custom_id
from bot.engine.cards.text import clip, dotted, escape, figure, stacked
from bot.engine.cards.working import dice
from bot.engine.views import EntryView
from rules.dice import Roll
from rules.dice.rolling import bare

_MAX_TEXT_LENGTH = 3_600


def dice_rolled(event: DiceRolled, entry: EntryView) -> Card:
    first, label, notes = event.rolls[0], event.user_text.label, event.user_text.notes
    if len(event.rolls) > 1:
        card = _repeated(event.rolls, notes)
    elif first.verdict:
        passed = first.verdict.passed
        title = f"{'✅ Pass' if passed else '❌ Fail'} with {figure(first.total)}"
        card = Card(title, GREEN if passed else RED, dice(first, notes, 1_500))
    else:
        total = figure(first.total)
        card = Card(f"🎲 {total}", GOLD, f"{dice(first, notes, 1_500)} = **{total}**")
    if len(label) > 80 and len(card.text) < 2_800:
        card.text = stacked(escape(label), card.text)
    if label:
        card.title += _before_label(label, len(event.rolls)) + escape(clip(label, 80))
    card.rows = [[Button("Roll again", custom_id("again", entry.game, entry.number), essential=False)]]
    return card


def _before_label(label: str, rolls: int) -> str:
    """A unit follows its total closely, as in `30 gp` or `20'`. Any other label is set apart."""
    if rolls > 1 or " " in label or label[0].isupper():
        return " · "
    return "" if label[0] in "%'’′\"”″" else " "


def _repeated(rolls: tuple[Roll, ...], notes: tuple[str, ...]) -> Card:
    """Every total is shown. If they don't fit, each roll's dice are left out, and then they go in a file."""
    first = rolls[0]
    marks = ["" if not roll.verdict else " ✅" if roll.verdict.passed else " ❌" for roll in rolls]
    totals = [f"{roll.total}{mark}" for roll, mark in zip(rolls, marks, strict=True)]
    passes = f"{marks.count(' ✅')} of {len(rolls)} pass" if first.verdict else ""
    short = ", ".join(totals)
    title = passes or (short if len(short) <= 60 else f"{len(rolls):,} rolls")
    working = (
        f"{len(rolls)} rolls of {bare(first.form + (f' {first.verdict.form}' if first.verdict else ''))}"
    )
    card = Card(
        f"🎲 {title}", GOLD, dotted(clip(working, 200), f"{figure(sum(r.total for r in rolls))} in all")
    )
    room = min(2_800 // len(rolls) - 20, 300)
    if room >= 20:
        pairs = zip(totals, rolls, strict=True)
        card.text = "\n".join(f"**{total}** ← {dice(roll, notes, room, first.form)}" for total, roll in pairs)
    if not card.text or len(card.text) > _MAX_TEXT_LENGTH:
        card.text = short
    if len(card.text) > _MAX_TEXT_LENGTH:
        card.text, card.file = "Every total is in the file.", File("totals.txt", "\n".join(totals).encode())
    return card
