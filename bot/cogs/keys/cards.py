"""Cards for keys. Every one is for a referee alone."""

import re

from bot.cogs.keys.actions import HeldKey, Imported
from bot.cogs.keys.values import ParsedKey, StoredKey
from bot.engine.cards import notices
from bot.engine.cards.card import PURPLE, Button, Card, File, custom_id
from bot.engine.cards.text import clip, escape, lines_within, prose, stacked

_MAX_LINES = 200  # more than a card can hold


def preview(parsed: ParsedKey, held: HeldKey) -> Card:
    shown = parsed.preview
    lost = held.rooms_lost and f"These rooms would be gone: {clip(', '.join(held.rooms_lost), 300)}"
    card = Card(shown.counts, PURPLE, secret=True)
    card.text = stacked(
        f"**{escape(parsed.name)}**"
        + (" is updated. What has happened in play is kept." if held.updates else ""),
        lost or None,
        _fit_lines(shown.about, 1_000),
    )
    card.fields = [
        (name, _fit_lines(lines, 1_024))
        for name, lines in (("⚠️ To check", shown.to_check), ("Rooms", shown.rooms))
        if lines
    ]
    if any(
        re.search(r"…(?:and [\d,]+ more)?$", text, re.MULTILINE)
        for text in (card.text, *dict(card.fields).values())
    ):
        card.file = File("preview.txt", shown.text.encode())
    card.footer = "All of it stays private, except block quotes."
    card.rows = [
        [
            Button("Import", custom_id("keys:import", held.game, held.id), "primary"),
            notices.cancel_upload(held.game, held.id),
        ]
    ]
    return card


def ready(imported: Imported, source: str | None = None) -> Card:
    key = imported.key
    card = Card(f"🗺️ {escape(key.name)} is ready", PURPLE, key.summary, secret=True)
    card.file = _file(key.name, source) if source else None
    if not imported.during_a_delve:
        card.text = (
            "Start the clock, or just use `/room`. By post, the party goes on without waiting for you."
        )
        starts = (("Start a delve", 0), ("Start one by post", 1))
        card.rows = [
            [
                Button(label, custom_id("delves:start", key.game, key.id, roam), "primary")
                for label, roam in starts
            ]
        ]
    return card


def edited(parsed: ParsedKey, room: str, lines: range) -> Card:
    """Draw the card that confirms an edit, with anything to check in the lines that were edited."""
    numbered = ((re.match(r"Line (\d+): (.*)", each, re.DOTALL)) for each in parsed.preview.to_check)
    doubts = [found[2] for found in numbered if found and int(found[1]) - 1 in lines]
    described = [line for row, line in zip(parsed.rooms, parsed.preview.rooms, strict=True) if row.id == room]
    card = Card(f"🗺️ {escape(parsed.name)} is updated", PURPLE, parsed.preview.counts, secret=True)
    card.text = _fit_lines(described or parsed.preview.about, 1_000)
    card.fields += [("⚠️ To check", _fit_lines(doubts, 1_024))] if doubts else []
    return card


def listed(keys: list[StoredKey]) -> Card:
    lines = stacked(*(f"**{escape(key.name)}** · {key.summary}" for key in keys))
    return Card(
        "🗺️ Keys",
        PURPLE,
        text=lines or "None yet. Add yours with `/key import`, or try `/key sample`.",
        secret=True,
    )


def exported(name: str, text: str) -> Card:
    words = "Edit it, and import it again. What has happened in play is kept."
    return Card(f"🗺️ {escape(name)}", PURPLE, text=words, file=_file(name, text), secret=True)


def ask_to_delete(key: StoredKey) -> Card:
    return notices.confirmation(
        f"Delete {escape(key.name)}?",
        "Its text goes, with its tables and the memory of its rooms. The log and the factions stay.",
        Button("Delete", custom_id("keys:delete", key.game, key.id), "danger"),
    )


def deleted(key: StoredKey) -> Card:
    return notices.done(f"{escape(key.name)} is deleted")


def _fit_lines(lines: list[str], room: int) -> str:
    shown = [clip(prose(line), 300) for line in lines[:_MAX_LINES]]
    return lines_within(shown + lines[_MAX_LINES:], room)


def _file(name: str, text: str) -> File:
    stem = re.sub(r"[\W_]+", "-", name.casefold(), flags=re.ASCII).strip("-") or "key"
    return File(f"SECRET-{stem}.md", text.encode())
