"""Cards for a roll on a table, and for the table itself."""

from functools import partial

from bot.cogs.tables.events import ColumnTold, CreaturesSeen, TableRolled, TableShared
from bot.cogs.tables.odds import TableOdds
from bot.engine.cards.card import BLUE, GOLD, TONES, Button, Card, File, custom_id
from bot.engine.cards.chances import bar, percent
from bot.engine.cards.text import clip, dotted, escape, figure, lines_within, stacked
from bot.engine.cards.working import added, charisma_note, dice, filled, table_line
from bot.engine.views import EntryView, event_card
from rules.dice import Roll


@event_card
def table_rolled(event: TableRolled, entry: EntryView) -> Card:
    row = event.row
    card = Card(
        "📖 " + escape(f"{event.table}: {event.name}" if event.name else event.table),
        GOLD if event.tone == "neutral" else TONES[event.tone].colour,
        table_line(event.roll),
        stacked(filled(row.pieces, 1_500 if row.parts else 3_000), charisma_note(event.roll.charisma_unused)),
    )
    card.gist = filled(row.in_line, 140)
    room = min(2_400 // max(len(row.parts), 1), 1_024)
    whole = [(escape(header), filled(pieces, 1_024)) for header, pieces in row.parts]
    fits = sum(len(text) for _, text in whole) <= 2_400
    card.fields += whole if fits else [(escape(header), filled(pieces, room)) for header, pieces in row.parts]
    if row.rolls:
        card.fields.append(("Also rolled", lines_within([_inner_roll(*each) for each in row.rolls], 1_000)))
    if row.cut:
        card.footer = "Tables call one another 5 deep, 20 times and up to 3,000 characters at most"
    elif event.has_a_spoiler:
        card.footer = (
            "A row with a spoiler is always sealed. Tell leaves the spoiler out, and Reveal does not"
        )
    if event.stats:
        card.rows = [_meet_buttons(entry)]
    tell = partial(custom_id, "tables:tell", entry.game, entry.number)
    card.while_sealed = [
        Button(clip(f"Tell: {header or 'the result'}", 80), tell(place))
        for place, (header, _) in enumerate(event.columns)
    ]
    return card


@event_card
def column_told(event: ColumnTold, entry: EntryView) -> Card:
    text = escape(event.text)
    return Card(f"📖 From the sealed roll \\#{event.number}", GOLD, text=text, gist=clip(text, 140))


@event_card
def creatures_seen(summary: CreaturesSeen, entry: EntryView) -> Card:
    card = Card(
        f"📖 {escape(summary.table)}",
        GOLD,
        table_line(summary.roll),
        escape(summary.creatures or "Creatures"),
    )
    card.gist, card.rows = card.text, [_meet_buttons(entry)]
    return card


@event_card
def table_shared(event: TableShared, entry: EntryView) -> Card:
    title = "📖 The players may now see and roll" if event.public else "📖 For the referees alone again"
    return Card(title, BLUE, lines_within([escape(name) for name in event.tables], 3_000))


def table_odds(odds: TableOdds, title: str) -> Card:
    table, rows = odds.table, odds.rows
    lines = []
    for band, chance in rows[:: table.favour]:
        label = f"**{escape(band.symbol) or band.span}** {escape(clip(band.name or band.words, 100))}"
        lines.append(bar(chance, label) if len(rows) <= 20 else f"`{percent(chance):>6}` {label}")
    working = table.dice.text + added(odds.modifiers) + (", and low is good" if table.low_is_good else "")
    card = Card(f"{title} {escape(table.name)}", BLUE, working, footer=table.note)
    card.text = stacked(lines_within(lines, 3_500), charisma_note(odds.charisma_unused))
    if card.text.endswith("more") or any(not band.name and len(band.words) > 100 for band, _ in rows):
        whole = (f"{band.span}\t{percent(chance)}\t{dotted(band.name, band.words)}" for band, chance in rows)
        card.file = File("table.txt", "\n".join(whole).encode())
    return card


def _meet_buttons(entry: EntryView) -> list[Button]:
    meet = partial(custom_id, "encounters:meet", entry.game, entry.number)
    return [Button("Meet them", meet("dungeon"), "primary"), Button("Meet them outdoors", meet("outdoors"))]


def _inner_roll(table: str, roll: Roll) -> str:
    line = f"{dice(roll, room=150)} = {figure(roll.total)}"
    return f"{escape(table)}: {line}" if table else line
