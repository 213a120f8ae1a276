"""Saving, choosing, showing and deleting characters."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.cogs.characters import queries
from bot.cogs.characters.actors import Actor, find_actor, is_named, own_characters, playable
from bot.cogs.characters.events import Change, CharacterChanged, CharacterText
from bot.cogs.characters.queries import Character
from bot.cogs.characters.sheet import Sheet, stat_name
from bot.engine.context import GameContext
from bot.engine.names import name_key, same_name, typos_of
from bot.engine.options import Person
from bot.engine.questions import Ambiguous, Answer
from bot.store import entries
from bot.store.sql import Tx
from rules.errors import Refusal, nearest, quoted
from rules.house import Column
from rules.saves import COLUMNS, Target

MAX_CHARACTERS_PER_USER = 100
_MAX_LISTED = 200  # more than a card can show


@dataclass(frozen=True, slots=True)
class SheetView:
    name: str
    sheet: Sheet
    saves: dict[Column, Target | None]
    in_use: bool
    changes: tuple[str, ...] = ()
    new: bool = False
    player: Person | None = None  # in a list, for a character that is not the caller's


def set_character(
    context: GameContext, name: str | None, stats: Sheet, rename: str | None = None, surely_new: bool = False
) -> SheetView:
    """Change a character, or make one. Only making one puts it in use."""
    if name is None and rename is None and not stats.given():
        raise Refusal(
            "Give what to save, such as `/character set name:Mira class:thief level:3 charisma:12`."
        )
    if name is None:
        old = find_actor(context, None, as_referee=False, option="name").character
    elif rename or name.startswith("id:"):
        old = _own_named(context, name)
    else:
        own = own_characters(context)
        old = next((each for each in own if is_named(each, name)), None)
        typos = typos_of(name, {name_key(each.name) for each in own})
        if old is None and typos and not surely_new:
            answers = [
                Answer(each.name, "name", f"id:{each.id}") for each in own if name_key(each.name) in typos
            ]
            new = Answer("Make a new character", "new", "yes")
            raise Ambiguous(
                "Which character?", f"You have none called exactly {quoted(name)}.", [new, *answers]
            )
    if old is None:
        return _make(context, name or rename or context.caller.name, stats)
    return _change(context, old, stats, rename)


def keep_answers(context: GameContext, actor: Actor, stats: Sheet) -> Actor:
    """For a form whose box to keep them was ticked. Returns the actor with the sheet as it is now."""
    named = f"id:{actor.character.id}" if actor.character else None
    if stats.given():
        set_character(context, named, stats)
    return find_actor(context, named, as_referee=False)


def keep_typed(context: GameContext, id_: int, stats: Sheet) -> SheetView:
    """The Keep button on a card. It fills gaps in a sheet and overwrites nothing."""
    character = next((each for each in own_characters(context) if each.id == id_), None)
    if character is None:
        raise Refusal("That button is for the character's own player.")
    return _change(context, character, stats.without(character.sheet))


def use(context: GameContext, name: str) -> SheetView:
    character = _own_named(context, name)
    if character not in queries.playing(context.tx, context.game.id):
        _log(context, character, "use")
        queries.use(context.tx, context.game.id, character)
    return _view(context, character, in_use=True)


def show(context: GameContext, name: str | None) -> SheetView:
    character = find_actor(context, name, as_referee=context.is_referee, option="name").character
    if character is None:
        raise Refusal("You have no character yet. Make one with `/character set`.")
    return _view(context, character, in_use=character in queries.playing(context.tx, context.game.id))


def listed(context: GameContext) -> list[SheetView]:
    playing = queries.playing(context.tx, context.game.id)
    return [
        replace(_view(context, each, in_use=each in playing), player=_other_player(context, each))
        for each in playable(context, as_referee=context.is_referee)[:_MAX_LISTED]
    ]


def delete(context: GameContext, name: str) -> SheetView:
    """Returns the sheet as it was, so that it can be typed in again after a mistake."""
    character = _own_named(context, name)
    _log(context, character, "retire")
    queries.remove(context.tx, character)
    return _view(context, character, in_use=False)


def export_person(tx: Tx, user: int) -> Iterator[dict[str, object]]:
    for character in queries.owned_on_any_server(tx, user):
        yield {"character": character.name, "server": str(character.server), **character.sheet.inputs()}


def _make(context: GameContext, name: str, stats: Sheet) -> SheetView:
    caller = context.caller
    if len(own_characters(context)) >= MAX_CHARACTERS_PER_USER:
        raise Refusal(
            f"You have {MAX_CHARACTERS_PER_USER} characters on this server, the limit. Delete one first."
        )
    character = Character(caller.interaction, caller.server, caller.user, name).with_sheet(
        Sheet().updated(stats)
    )
    changes = tuple(_differences(Sheet(), character.sheet))
    queries.add(context.tx, character)
    _log(context, character, "sheet", changes)
    queries.use(context.tx, context.game.id, character)
    return replace(_view(context, character, in_use=True), changes=changes, new=True)


def _change(context: GameContext, old: Character, stats: Sheet, rename: str | None = None) -> SheetView:
    own = own_characters(context)
    if rename and any(each != old and same_name(each.name, rename) for each in own):
        raise Refusal(f"You have a character called {quoted(rename)} already.")
    character = old.with_sheet(old.sheet.updated(stats))._replace(name=rename or old.name)
    renamed = [f"name {old.name} → {character.name}"] if character.name != old.name else []
    if changes := (*renamed, *_differences(old.sheet, character.sheet)):
        queries.save(context.tx, character)
        _log(context, character, "sheet", changes)
        if len(own) == 1:  # somebody's only character is the one in use, wherever they play
            queries.use(context.tx, context.game.id, character)
    in_use = character in queries.playing(context.tx, context.game.id)
    return replace(_view(context, character, in_use=in_use), changes=changes)


def _own_named(context: GameContext, name: str) -> Character:
    own = own_characters(context)
    for character in own:
        if is_named(character, name):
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
    saves = {column: sheet.save_target(book, column) for column in COLUMNS}
    return SheetView(character.name, sheet, saves, in_use)


def _other_player(context: GameContext, character: Character) -> Person | None:
    """With the name under which they last changed a sheet in this game, or none if they never have."""
    if character.user == context.caller.user:
        return None
    theirs = entries.EntryFilter(
        context.game.id, 1, context.last_number, user=character.user, kind=CharacterChanged.kind
    )
    latest = entries.page(context.tx, theirs, 1, newest=True)
    return Person(
        character.user, context.loader().event(latest[0]).user_text.who if latest else "", bot=False
    )


def _log(context: GameContext, character: Character, what: Change, changes: tuple[str, ...] = ()) -> None:
    """A change to the sheet is logged in every game that uses it, so that it can't be made out of sight."""
    event = CharacterChanged(
        CharacterText(who=context.caller.name, name=character.name, changes=changes), what
    )
    others = [] if what == "use" else queries.games_using(context.tx, character)
    for each in [context, *(context.in_game(game) for game in others if game != context.game.id)]:
        each.record(event, quiet=True)
