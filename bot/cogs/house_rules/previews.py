"""The card that shows what an import or a reset would do, and the form that takes pasted tables."""

from bot.cogs.house_rules.actions import HeldUploadId
from bot.cogs.house_rules.options import PasteOptions
from bot.engine.cards import notices
from bot.engine.cards.card import Button, Card, File, Menu, custom_id
from bot.engine.cards.text import clip, escape, lines_within, prose, stacked
from bot.engine.cards.working import filled
from bot.engine.forms import Form, question
from readers.plans import Change, Plan, described
from readers.uploads import Source

_MENU_LENGTH = 25
_ROOM_FOR_CHANGES = 3_200


def preview(plan: Plan, version: str, held: HeldUploadId) -> Card:
    choices = []
    if plan.changes:
        choices.append(Button("Import", custom_id("adopt", held.game, version, held.id, 0), "success"))
    if plan.changes_if_replacing:
        label = "Replace everything" if plan.upload else "Reset"
        choices.append(Button(label, custom_id("adopt", held.game, version, held.id, 1), "danger"))
    edit = [_edit_button(held)] if plan.source and plan.source.pasted else []
    text, is_whole = _describe_changes(plan.changes)
    if choices:
        title = "Import these rules?" if plan.upload else "Go back to the usual rules?"
        card = notices.confirmation(title, text, *choices, *edit, cancel=notices.cancel_upload(*held))
    else:
        card = notices.done("📜 Nothing would change", "That says what this game already plays by.")
        card.rows = [edit]
    lists = {
        "More than one column of results": [escape(described(choice)) for choice in plan.choices],
        "Left out": plan.left_out,
        "Replacing everything also does this" if plan.upload else "This is what changes": [
            prose(line) for line in plan.changes_if_replacing
        ],
    }
    card.fields += [(name, lines_within(lines, 800)) for name, lines in lists.items() if lines]
    if not is_whole or any(value.endswith(" more") for _, value in card.fields):
        card.file = File("preview.txt", "\n".join([*plan.in_words, *plan.changes_if_replacing]).encode())
    card.rows[:0] = _column_menus(plan, held)
    return card


def refused_paste(message: str, held: HeldUploadId) -> Card:
    """Draw the refusal of a paste, with an Edit button that reopens the form with what was typed."""
    card = notices.refusal(message)
    card.rows = [[_edit_button(held)]]
    return card


def paste_form(source: Source | None = None, held: HeldUploadId | None = None) -> Form:
    name = question(PasteOptions, "name", required=False)._replace(
        hint="Leave it empty if the tables have headings"
    )
    text = question(PasteOptions, "text")._replace(
        hint="Markdown, cells from a spreadsheet, or one result on each line"
    )
    if source:
        name, text = name._replace(value=source.name), text._replace(value=source.text)
    return Form(custom_id("house_rules:paste", *held or (None, None)), "Paste tables", (name, text))


def _describe_changes(changes: list[Change]) -> tuple[str, bool]:
    """List the changes as text, and tell whether every line fitted.

    Samples are cut short, so that there is room for one from every table.
    """
    spare = _ROOM_FOR_CHANGES - sum(len(line) + 8 for line, _ in changes)
    room = min(max(spare // max(len(changes), 1), 40), 300)
    lines = [
        stacked(prose(line), f"↳ {filled(sample, room)}" if sample else None) for line, sample in changes
    ]
    text = lines_within(lines, _ROOM_FOR_CHANGES + 200)
    return text, text == "\n".join(lines)


def _column_menus(plan: Plan, held: HeldUploadId) -> list[Menu]:
    options = [
        (
            f"{clip(choice.name, 70)}: as {'one table' if choice.separate else f'{choice.columns} tables'}",
            str(place),
        )
        for place, choice in enumerate(plan.choices)
    ]
    return [
        Menu(
            "Read the columns the other way",
            custom_id("house_rules:switch", *held, start),
            options[start : start + _MENU_LENGTH],
        )
        for start in range(0, len(options), _MENU_LENGTH)
    ]


def _edit_button(held: HeldUploadId) -> Button:
    return Button("Edit", custom_id("house_rules:paste", *held))
