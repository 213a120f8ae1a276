"""Cards for dice, checks, saves and tables."""

from bot.cards.card import GOLD, GREEN, RED, TONES, Button, Card, File, press
from bot.cards.text import (
    check_line,
    clip,
    dice,
    dotted,
    escape,
    figure,
    lines_within,
    save_line,
    stacked,
    summed,
)
from bot.play.facts import Checked, Drawn, Rolled, Saved
from bot.play.notices import Notice
from rules.dice import Roll
from rules.dice.rolling import bare
from rules.reactions import TableRoll

_ROOM = 3_600


def rolled(notice: Notice, facts: Rolled) -> Card:
    first, label = facts.rolls[0], notice.words.get("label", "")
    notes = notice.words.get("notes", ())
    if len(facts.rolls) > 1:
        card = _repeated(facts.rolls, notes)
    elif first.verdict:
        passed = first.verdict.passed
        title = f"{'✅ Pass' if passed else '❌ Fail'} with {figure(first.total)}"
        card = Card(title, GREEN if passed else RED, dice(first, notes, 1_500))
    else:
        total = figure(first.total)
        card = Card(f"🎲 {total}", GOLD, f"{dice(first, notes, 1_500)} = **{total}**")
    if len(label) > 80:
        card.text = stacked(escape(label), card.text) if len(card.text) < 2_800 else card.text
    if label:
        unit = len(facts.rolls) == 1 and " " not in label and not label[0].isupper()
        card.title += (" · " if not unit else "" if label[0] in "%'’′\"”″" else " ") + escape(clip(label, 80))
    card.rows = [[Button("Roll again", press("again", notice.game, notice.number))]]
    return card


def checked(notice: Notice, facts: Checked) -> Card:
    ability, passed = facts.ability.capitalize(), facts.check.passed
    title = f"✅ {ability} check passed" if passed else f"❌ {ability} check failed"
    return Card(title, GREEN if passed else RED, check_line(facts.check, ability))


def saved(notice: Notice, facts: Saved) -> Card:
    against = f" against {facts.against}" if facts.against else ""
    title = f"✅ Saved{against}" if facts.save.made else f"❌ Failed the save{against}"
    return Card(title, GREEN if facts.save.made else RED, save_line(facts.save, "modifier"))


def drawn(notice: Notice, facts: Drawn) -> Card:
    row = facts.row
    text = "".join(
        f"**{figure(piece)}**" if isinstance(piece, int) else escape(piece) for piece in row.pieces
    )
    card = Card(
        "📖 " + escape(f"{facts.table}: {facts.name}" if facts.name else facts.table),
        GOLD if facts.tone == "neutral" else TONES[facts.tone][1],
        table_line(facts.roll),
        stacked(clip(text, 3_000), charisma_note(facts.roll.charisma_unused)),
    )
    if row.rolls:
        lines = [
            f"{escape(table)}{': ' * bool(table)}{dice(roll, room=150)} = {figure(roll.total)}"
            for table, roll in row.rolls
        ]
        card.fields.append(("Also rolled", lines_within(lines, 1_000)))
    if row.cut:
        card.footer = "Tables call one another 5 deep and 20 times at most"
    return card


def table_line(roll: TableRoll) -> str:
    ends = f"; the table ends at {figure(roll.number)}" if roll.number != roll.total else ""
    return summed(roll.roll, roll.modifiers, roll.total) + ends


def charisma_note(unused: bool) -> str:
    return "*This table takes no Charisma, so none was added.*" if unused else ""


def _repeated(rolls: tuple[Roll, ...], notes: tuple[str, ...]) -> Card:
    """Every total is kept. The detail goes first, then the totals move to a file."""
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
        lines = (
            f"**{total}** ← {dice(roll, notes, room, first.form)}"
            for total, roll in zip(totals, rolls, strict=True)
        )
        card.text = "\n".join(lines)
    if not card.text or len(card.text) > _ROOM:
        card.text = short
    if len(card.text) > _ROOM:
        card.text, card.file = "Every total is in the file.", File("totals.txt", "\n".join(totals).encode())
    return card
