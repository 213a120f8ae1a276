"""Editing one room in a form. The whole key is then read again, so an edit is no different from an import."""

from typing import NamedTuple

from bot.cogs.keys import actions, queries
from bot.cogs.keys.finding import find_key, find_room
from bot.cogs.keys.options import BOX_LENGTH, BOXES, EditKeyOptions, RoomForm
from bot.cogs.keys.values import ParsedKey, StoredKey
from bot.engine import uploads
from bot.engine.cards.card import custom_id
from bot.engine.context import GameContext
from bot.engine.forms import Form, question
from bot.engine.names import short_id
from rules.errors import Refusal

_CHANGED = "The key has been changed since that form was opened. Open it again."


class Passage(NamedTuple):
    """A key's lines, split around the part being edited: one room, or what comes before the first."""

    key: StoredKey
    room: str  # the room's id, or empty for what comes before the first
    before: list[str]
    own: list[str]
    after: list[str]

    @property
    def checksum(self) -> str:
        return short_id("\n".join(self.own))

    def source_with(self, text: str) -> str:
        """Return the key's whole text, with `text` in place of this passage."""
        gap = [""] if self.own[-1:] == [""] or not self.own else []
        return "\n".join([*self.before, text.rstrip(), *gap, *self.after])


def passage_named(context: GameContext, options: EditKeyOptions) -> Passage:
    key = find_key(context, options.key)
    return _passage(context, key, find_room(context, key, options.room) if options.room else "")


def passage_of(context: GameContext, game: int, key: int, room: str) -> Passage:
    context.require_game(game)
    return _passage(context, find_key(context, f"id:{key}"), room)


def form_for(passage: Passage) -> Form:
    boxes = [""]
    for line in passage.own:
        if len(boxes[-1]) + len(line) >= BOX_LENGTH:
            boxes.append("")
        boxes[-1] += f"{line}\n"
    if len(boxes) > len(BOXES) or any(len(box) > BOX_LENGTH for box in boxes):
        raise Refusal("That is too long for a form. Use `/key export`, edit the file, and import it again.")
    questions = (
        question(RoomForm, name, required=bool(passage.room) and name == BOXES[0])._replace(
            value=box.rstrip()
        )
        for name, box in zip(BOXES, boxes, strict=False)
    )
    id_ = custom_id("keys:edit", passage.key.game, passage.key.id, passage.room, passage.checksum)
    return Form(id_, f"Room {passage.room}" if passage.room else passage.key.name, tuple(questions))


def require_unchanged(passage: Passage, checksum: str) -> None:
    if passage.checksum != checksum:
        raise Refusal(_CHANGED)


def save(context: GameContext, passage: Passage, parsed: ParsedKey) -> StoredKey:
    key = find_key(context, f"id:{passage.key.id}")
    if key.digest != passage.key.digest:
        raise Refusal(_CHANGED)
    has = {row.id for row in parsed.rooms}
    had = queries.first_headings(context.tx, key.game, key.id, len(has) + 1)
    if lost := [each.id for each in had if each.id not in has]:
        raise Refusal(
            f"After that edit there would be no room {lost[0]}. Keep the line with its number as it was. "
            "To renumber or remove a room, import the key again."
        )
    with uploads.within_the_limit(context):
        return actions.save(context, parsed, key, key.uploader or context.caller.user)


def _passage(context: GameContext, key: StoredKey, room: str) -> Passage:
    where = context.tx, key.game, key.id
    if (own := queries.lines_of(*where, room or queries.first_headings(*where, 1)[0].id)) is None:
        raise Refusal("That room is no longer in the key.")
    own, lines = own if room else range(own.start), queries.source_of(context.tx, key).split("\n")
    return Passage(key, room, lines[: own.start], lines[own.start : own.stop], lines[own.stop :])
