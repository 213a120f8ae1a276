"""Saving, choosing, showing and deleting characters."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cogs.characters import party, queries
from bot.cogs.characters.actors import (
    Actor,
    editable,
    find_actor,
    is_named,
    only_match,
    own_characters,
    own_sheets,
    playable,
)
from bot.cogs.characters.events import Change, CharacterChanged, CharacterText
from bot.cogs.characters.options import SetCharacterOptions
from bot.cogs.characters.queries import Character
from bot.cogs.characters.sheet import Sheet, stat_name
from bot.cogs.characters.views import Deletion, FullSheet, SheetView, full_sheet
from bot.engine.context import GameContext
from bot.engine.features import Belonging
from bot.engine.names import name_key, same_name, typos_of
from bot.engine.options import Person
from bot.engine.questions import Ambiguous, Answer
from bot.store import entries
from bot.store.sql import Tx
from rules.errors import Refusal, either, nearest, quoted

MAX_CHARACTERS_PER_USER = 100
_MAX_LISTED = 200  # more than a card can show


def set_character(context: GameContext, options: SetCharacterOptions) -> FullSheet:
    """Change a character, or make a new one and put it in use."""
    if not options.given():
        raise Refusal(
            "Give what to save, such as `/character set name:Mira class:thief level:3 charisma:12`."
        )
    old, stats = _character_to_change(context, options), options.sheet.checked(context.book)
    if options.loyalty:
        context.require_referee_if_started("set a retainer's loyalty")
        if not (old and old.is_retainer):
            raise Refusal("Only a retainer has a loyalty. Give their `name`, or take one on with `/hire`.")
    if old is None:
        return _make(context, options.name or options.rename or context.caller.name, stats)
    return _change(context, old, stats, options.rename, options.loyalty)


def keep_answers(context: GameContext, actor: Actor, stats: Sheet) -> Actor:
    """Save the stats typed in a form to the actor's sheet, and return the actor as they are now.

    Call it when the form's box to keep them was ticked. A sheet that the caller may not edit is left alone.
    """
    named = f"id:{actor.character.id}" if actor.character else None
    if not stats.given() or (actor.character and actor.character not in editable(context)):
        return actor
    set_character(context, SetCharacterOptions(name=named, **stats.given()))
    return find_actor(context, named, as_referee=context.is_referee)


def keep_typed_stats(context: GameContext, id_: int, stats: Sheet) -> FullSheet:
    """Fill the gaps in a sheet with the stats from a card's Keep button, overwriting nothing."""
    character = next((each for each in own_sheets(context) if each.id == id_), None)
    if character is None:
        raise Refusal("That button is for the character's own player.")
    return _change(context, character, stats.without(character.sheet).checked(context.book))


def use(context: GameContext, name: str) -> FullSheet:
    character = _find_by_name(playable(context, as_referee=False), name)
    if character.is_retainer:
        raise Refusal(
            f"{quoted(character.name)} is a retainer, so can't be the character in use. "
            "Roll for them with `character:` on any command."
        )
    if character not in queries.playing(context.tx, context.game.id):
        if why_not := party.put_in_use(context, character):
            raise Refusal(why_not)
        _log_change(context, character, "use")
    return _full_sheet_of(context, character)


def show(context: GameContext, name: str | None) -> FullSheet:
    character = find_actor(context, name, as_referee=context.is_referee, option="name").character
    if character is None:
        raise Refusal("You have no character yet. Make one with `/character set`.")
    return _full_sheet_of(context, character)


def listed(context: GameContext) -> list[SheetView]:
    playing = queries.playing(context.tx, context.game.id)
    return [
        SheetView(
            each.name,
            each.sheet,
            each.loyalty,
            each in playing,
            queries.employer_name(context.tx, each),
            _other_player(context, each),
        )
        for each in playable(context, as_referee=context.is_referee)[:_MAX_LISTED]
    ]


def plan_deletion(context: GameContext, name: str) -> Deletion:
    """Find the character to delete, and list what would be deleted with them."""
    character = _find_by_name(editable(context), name)
    retainers = [each for each in own_sheets(context) if each.employer == character.id]
    names_by_kind = {"retainer": [each.name for each in retainers]}
    for each in (character, *retainers):
        for kind, names in queries.names_deleted_with(context.tx, context.registry.catalog, each).items():
            names_by_kind[kind] = names_by_kind.get(kind, []) + names
    return Deletion(character.id, character.name, character.is_retainer, names_by_kind)


def delete(context: GameContext, id_: int) -> FullSheet:
    """Delete a character and their retainers.

    Return the sheet as it was, so that it can be typed in again after a mistake.
    """
    if (character := next((each for each in editable(context) if each.id == id_), None)) is None:
        raise Refusal("That character has been deleted already, or is not yours.")
    view = _full_sheet_of(context, character)
    leaving = [each for each in own_sheets(context) if each.employer == character.id]
    _log_change(context, character, "retire")
    queries.remove(context.tx, character)
    if not leaving:
        return view
    names = either((f"{quoted(each.described)} (loyalty {each.loyalty})" for each in leaving[:10]), "and")
    return replace(view, note=f"Their retainers leave too: {names}. A referee can use `/hire agreed:True`.")


def add_retainer(context: GameContext, employer: Character, name: str, stats: Sheet, loyalty: int) -> None:
    caller, game = context.caller, context.ensure_game()
    retainer = Character(
        caller.interaction, caller.server, employer.user, name, "{}", game, employer.id, loyalty
    )
    queries.add(context.tx, retainer.with_sheet(stats))


def require_free_name(context: GameContext, user: int, name: str, but_for: Character | None = None) -> None:
    """Refuse a name that this person has given to another character, or to a retainer in this game."""
    game = context.game.id
    for each in queries.owned(context.tx, context.caller.server, user, game)[0]:
        if each != but_for and each.game in (None, game) and same_name(each.name, name):
            whose = "You have" if user == context.caller.user else "That player has"
            what = "a retainer" if each.is_retainer else "a character"
            raise Refusal(f"{whose} {what} called {quoted(name)} already.")


def belongings(context: GameContext) -> list[Belonging]:
    return [Belonging(len(queries.retainers(context.tx, context.game.id)), "retainer", "`/character show`")]


def export_person(tx: Tx, user: int) -> Iterator[dict[str, object]]:
    for each in queries.owned_on_any_server(tx, user):
        fields = {"character": each.name, "server": str(each.server), **each.sheet.inputs()}
        if each.is_retainer:
            fields |= {
                "retainer_of": queries.employer_name(tx, each),
                "game": str(each.game),
                "loyalty": each.loyalty,
            }
        yield fields
    if ranks := queries.own_ranks(tx, user):
        yield {"marching_rank_by_game": ranks}


def _character_to_change(context: GameContext, options: SetCharacterOptions) -> Character | None:
    """Find the character that `/character set` means, or return None if it is to make a new one.

    Ask first if the name is another player's, or looks like a typo.
    """
    if (name := options.name) is None:
        return find_actor(context, None, as_referee=False, option="name").character
    known = editable(context)
    if options.rename or name.startswith("id:") or any(is_named(each, name) for each in known):
        return _find_by_name(known, name)
    new = Answer("Make a new character", "new", "yes")
    if not options.new and any(
        is_named(each, name) for each in playable(context, as_referee=context.is_referee)
    ):
        why = f"{quoted(name)} is another player's, and only they can change that sheet."
        raise Ambiguous("Which character?", why, [new])
    if not options.new and (typos := typos_of(name, {name_key(each.name) for each in known})):
        answers = [
            Answer(each.name, "name", f"id:{each.id}") for each in known if name_key(each.name) in typos
        ]
        raise Ambiguous("Which character?", f"You have none called exactly {quoted(name)}.", [new, *answers])
    return None


def _make(context: GameContext, name: str, stats: Sheet) -> FullSheet:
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
    _log_change(context, character, "sheet", changes)
    why_not = party.put_in_use(context, character)
    note = why_not and f"It is saved, but is not in the party. {why_not}"
    return replace(_full_sheet_of(context, character), changes=changes, new=True, note=note)


def _change(
    context: GameContext, old: Character, stats: Sheet, rename: str | None = None, loyalty: int | None = None
) -> FullSheet:
    if rename:
        require_free_name(context, old.user, rename, but_for=old)
    character = old.with_sheet(old.sheet.updated(stats))._replace(
        name=rename or old.name, loyalty=loyalty or old.loyalty
    )
    pairs = {"name": (old.name, character.name), "loyalty": (old.loyalty, character.loyalty)}
    other_changes = [f"{what} {was} → {now}" for what, (was, now) in pairs.items() if was != now]
    if changes := (*other_changes, *_differences(old.sheet, character.sheet)):
        queries.save(context.tx, character)
        _log_change(context, character, "sheet", changes)
        if own_characters(context) == [character]:  # somebody's only character is in use wherever they play
            party.put_in_use(context, character)
    return replace(_full_sheet_of(context, character), changes=changes)


def _find_by_name(known: list[Character], name: str) -> Character:
    if found := [each for each in known if is_named(each, name)]:
        return only_match(found, name, "name")
    hint = nearest(name, (each.name for each in known)) or "Make one with `/character set`."
    raise Refusal(f"You have no character called {quoted(name)}. {hint}")


def _differences(before: Sheet, after: Sheet) -> Iterator[str]:
    for stat in Sheet.declared():
        old, new = getattr(before, stat), getattr(after, stat)
        if old is None and new is not None:
            yield f"{stat_name(stat)} {new}"
        elif old != new:
            yield f"{stat_name(stat)} {old} → {'cleared' if new is None else new}"


def _full_sheet_of(context: GameContext, character: Character) -> FullSheet:
    in_use = character in queries.playing(context.tx, context.game.id)
    return full_sheet(
        context.book, character, in_use=in_use, employer=queries.employer_name(context.tx, character)
    )


def _other_player(context: GameContext, character: Character) -> Person | None:
    """Find who plays a character, unless it is a retainer or the caller's own.

    Their name comes from their latest change to a character in this game, and is empty if there is none.
    """
    if character.user == context.caller.user or character.is_retainer:
        return None
    theirs = entries.EntryFilter(
        context.game.id, 1, context.last_number, user=character.user, kind=CharacterChanged.kind
    )
    latest = entries.page(context.tx, theirs, 1, newest=True)
    return Person(
        character.user, context.loader().event(latest[0]).user_text.who if latest else "", bot=False
    )


def _log_change(
    context: GameContext, character: Character, what: Change, changes: tuple[str, ...] = ()
) -> None:
    """Log a change to a character without posting it.

    A change to the sheet is logged in every game that uses it, so that it can't be made out of sight.
    """
    event = CharacterChanged(
        CharacterText(who=context.caller.name, name=character.name, changes=changes), what
    )
    others = [] if what == "use" else queries.games_using(context.tx, character)
    for each in [context, *(context.in_game(game) for game in others if game != context.game.id)]:
        each.record(event, subject=character.user, quiet=True)
