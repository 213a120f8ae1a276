"""Saving, choosing, showing and deleting characters."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.cogs.characters import queries
from bot.cogs.characters.actors import find_actor, own_characters, playable
from bot.cogs.characters.events import CharacterChanged, CharacterText
from bot.cogs.characters.queries import Character
from bot.cogs.characters.sheet import Sheet, stat_name
from bot.engine.context import GameContext
from bot.engine.names import same_name
from bot.store.sql import Tx
from rules.errors import Refusal, nearest, quoted
from rules.house import Column
from rules.saves import COLUMNS, Target

MAX_CHARACTERS_PER_USER = 100


@dataclass(frozen=True, slots=True)
class SheetView:
    name: str
    sheet: Sheet
    saves: dict[Column, Target | None]
    in_use: bool
    changes: tuple[str, ...] = ()
    new: bool = False


def set_character(context: GameContext, name: str | None, stats: Sheet) -> SheetView:
    """Change a character, or make one, and use it in this game."""
    caller = context.caller
    own, used = queries.owned(context.tx, caller.server, caller.user, context.game.id)
    if name is None and not stats.given():
        raise Refusal(
            "Give what to save, such as `/character set name:Mira class:thief level:3 charisma:12`."
        )
    if name is None and used is None and len(own) > 1:
        raise Refusal(
            "You have several characters. Say which with `name`, or choose one with `/character use`."
        )
    old = (
        next((each for each in own if same_name(each.name, name)), None)
        if name
        else used or next(iter(own), None)
    )
    if old is None and len(own) >= MAX_CHARACTERS_PER_USER:
        raise Refusal(
            f"You have {MAX_CHARACTERS_PER_USER} characters on this server, the limit. Delete one first."
        )
    character = old or Character(caller.interaction, caller.server, caller.user, name or caller.name)
    before = character.sheet
    character = character.with_sheet(before.updated(stats))
    changes = tuple(_differences(before, character.sheet))
    (queries.save if old else queries.add)(context.tx, character)
    if changes or old is None or old != used:
        text = CharacterText(who=caller.name, name=character.name, changes=changes)
        _log(context, character, CharacterChanged(text, "sheet" if changes or old is None else "use"))
        queries.use(context.tx, context.game.id, character)
    return replace(_view(context, character, in_use=True), changes=changes, new=old is None)


def keep_answers(context: GameContext, stats: Sheet) -> None:
    """For a form whose box to keep them was ticked."""
    set_character(context, None, stats)


def keep_typed(context: GameContext, id_: int, stats: Sheet) -> SheetView:
    """The Keep button on a card. It fills gaps in a sheet and overwrites nothing."""
    character = next((each for each in own_characters(context) if each.id == id_), None)
    if character is None:
        raise Refusal("That button is for the character's own player.")
    return set_character(context, character.name, stats.without(character.sheet))


def use(context: GameContext, name: str) -> SheetView:
    return set_character(context, _own_named(context, name).name, Sheet())


def show(context: GameContext, name: str | None) -> SheetView:
    character = find_actor(context, name, as_referee=context.is_referee).character
    if character is None:
        raise Refusal("You have no character in use here. Try `/character set` or `/character use`.")
    return _view(context, character, in_use=character in queries.playing(context.tx, context.game.id))


def listed(context: GameContext) -> list[SheetView]:
    playing = queries.playing(context.tx, context.game.id)
    return [
        _view(context, each, in_use=each in playing)
        for each in playable(context, as_referee=context.is_referee)
    ]


def delete(context: GameContext, name: str) -> SheetView:
    """Returns the sheet as it was, so that it can be typed in again after a mistake."""
    character = _own_named(context, name)
    _log(
        context,
        character,
        CharacterChanged(CharacterText(who=context.caller.name, name=character.name), "retire"),
    )
    queries.remove(context.tx, character)
    return _view(context, character, in_use=False)


def export_person(tx: Tx, user: int) -> Iterator[dict[str, object]]:
    for character in queries.owned_on_any_server(tx, user):
        yield {"character": character.name, "server": str(character.server), **character.sheet.inputs()}


def _own_named(context: GameContext, name: str) -> Character:
    own = own_characters(context)
    for character in own:
        if same_name(character.name, name):
            return character
    hint = nearest(name, (each.name for each in own)) or "Make one with `/character set`."
    raise Refusal(f"You have no character called {quoted(name)}. {hint}")


def _differences(before: Sheet, after: Sheet) -> Iterator[str]:
    for stat in Sheet.declared():
        old, new = getattr(before, stat), getattr(after, stat)
        if old is None and new is not None:
            yield f"{stat_name(stat)} {new}"
        elif old != new:
            yield f"{stat_name(stat)} {old} → {'cleared' if new is None else new}"


def _view(context: GameContext, character: Character, *, in_use: bool) -> SheetView:
    sheet, book = character.sheet, context.book
    return SheetView(
        character.name, sheet, {column: sheet.save_target(book, column) for column in COLUMNS}, in_use
    )


def _log(context: GameContext, character: Character, event: CharacterChanged) -> None:
    """A change to the sheet is logged in every game that uses it, so that it can't be made out of sight."""
    others = [] if event.what == "use" else queries.games_using(context.tx, character)
    for each in [context, *(context.in_game(game) for game in others if game != context.game.id)]:
        each.record(event, quiet=True)
