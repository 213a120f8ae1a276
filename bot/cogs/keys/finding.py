"""Finding which key and which room a referee means. A player is offered none, and is told of none."""

import re

from bot.cogs.keys import queries
from bot.cogs.keys.values import StoredKey
from bot.engine.autocomplete import MAX_SUGGESTIONS, Autocomplete, Suggestion, Typing, matching, plain
from bot.engine.context import GameContext
from bot.engine.names import name_key, resembling, same_name
from bot.engine.options import Text
from bot.engine.questions import MAX_ANSWERS, Ambiguous, Answer
from readers.keys.limits import MAX_KEY_NAME_LENGTH
from readers.keys.numbering import NUMBER, room_number
from rules.errors import Refusal, quoted

_ROOM_NUMBER = re.compile(rf"(?i)(?:room|area)?\s*#?({NUMBER}(?:/\d+)?)(?:[.):](?:\s.*)?)?")


def find_key(context: GameContext, typed: str | None, *, asks: bool = False) -> StoredKey:
    """Find the key that a referee typed, asking which if none matches exactly.

    With nothing typed, return the key that was used last, or with `asks`, ask which if there are several.
    """
    context.require_referee("use a key")
    keys = queries.keys_of_game(context.tx, context.game.id)
    if not keys:
        raise Refusal("This game has no key. Add yours with `/key import`, or try `/key sample`.")
    if typed is None and (len(keys) == 1 or not asks):
        return keys[0]
    for each in keys:
        if typed and (typed == f"id:{each.id}" or same_name(typed, each.name)):
            return each
    if typed and typed.startswith("id:"):
        raise Refusal("That key has been deleted.")
    near = resembling(typed, {name_key(each.name) for each in keys}) if typed else set()
    found = [each for each in keys if name_key(each.name) in near] or keys
    why = f"None is called exactly {quoted(typed)}." if typed else "This game has several."
    raise Ambiguous("Which key?", why, [Answer(each.name, "key", f"id:{each.id}") for each in found])


def note_use(context: GameContext, key: int) -> None:
    queries.use(context.tx, context.game.id, key, context.caller.interaction)


def find_room(context: GameContext, key: StoredKey, typed: str | None) -> str:
    """Return the id of the room whose number or name was typed, or ask which is meant."""
    where = context.tx, key.game, key.id
    number = _ROOM_NUMBER.fullmatch(typed or "")
    if number and queries.heading_of(*where, id_ := room_number(number[1])):
        return id_
    found = queries.first_headings(*where, MAX_ANSWERS, name_key(typed or "")) if not number else []
    exact = [each for each in found if same_name(each.text.partition(". ")[2], typed or "")]
    if len(exact) == 1 and typed:
        return exact[0].id
    if not found:
        raise Refusal(
            f"{quoted(key.name)} has no room {quoted(typed or '')}. Pick one from the list as you type."
        )
    why = (
        f"None is called exactly {quoted(typed)}."
        if typed
        else "These are the first. Type `room` for another."
    )
    raise Ambiguous("Which room?", why, [Answer(each.text, "room", each.id) for each in found])


def _keys(context: GameContext, typing: Typing) -> list[Suggestion]:
    keys = queries.keys_of_game(context.tx, context.game.id) if context.is_referee else []
    return matching(typing.text, plain(each.name for each in keys))


def _rooms(context: GameContext, typing: Typing) -> list[Suggestion]:
    try:
        key = find_key(context, str(typing.other_options.get("key") or "") or None)
    except Refusal:
        return []
    where = context.tx, key.game, key.id
    exact = queries.heading_of(*where, room_number(typing.text.strip()))
    found = queries.first_headings(*where, MAX_SUGGESTIONS, name_key(typing.text))
    return [Suggestion(each.text, each.id) for each in [*filter(None, [exact]), *found]]


KEY = Text(
    "Private. Which key; by default the last one used",
    MAX_KEY_NAME_LENGTH,
    Autocomplete(_keys),
    makes_private=True,
)
ROOM = Text("Private. A room's number or its name", 100, Autocomplete(_rooms), makes_private=True)
