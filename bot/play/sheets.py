"""Saving, choosing and deleting characters."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import orjson

from bot.play import options as o
from bot.play.actors import Actor, actor, same_name, stat_name, within_reach
from bot.play.facts import Changed
from bot.play.option import options_of
from bot.play.visit import Visit
from bot.store import characters, games
from bot.store.characters import Character
from bot.store.sql import to_json
from rules.errors import Refusal, nearest, quoted
from rules.saves import COLUMNS, Target

T = TypeVar("T")
MAX_CHARACTERS_PER_USER = 100


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    stats: Mapping[str, Any]
    saves: Mapping[str, Target | None]
    in_use: bool
    changes: tuple[str, ...] = ()
    new: bool = False


def set_sheet(visit: Visit, options: o.Sheet) -> Sheet:
    """Change a character, or make one, and use it in this game."""
    caller = visit.caller
    own, used = characters.owned(visit.tx, caller.server, caller.user, visit.game.id)
    stats = {key: value for key in options_of(o.Sheet) if (value := getattr(options, key)) is not None}
    name = stats.pop("name", None)
    if name is None and not stats:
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
    before = orjson.loads(old.sheet) if old else {}
    after = {key: value for key, value in (before | stats).items() if value or not key.startswith("save_")}
    changes = tuple(
        f"{stat_name(key)} {f'{before[key]} → ' if key in before else ''}{after.get(key, 'cleared')}"
        for key in stats
        if before.get(key) != after.get(key)
    )
    character = old or Character(caller.interaction, caller.server, caller.user, name or caller.name, "{}")
    character = character._replace(sheet=to_json(after))
    (characters.save if old else characters.add)(visit.tx, character)
    if changes or old is None or old != used:
        _log(visit, character, Changed("sheet" if changes or old is None else "use"), changes)
        characters.use(visit.tx, visit.game.id, character)
    return replace(_sheet(visit, character, in_use=True), changes=changes, new=old is None)


def keeping(visit: Visit, stats: o.Sheet | None, action: Callable[..., T], *args: Any) -> T:
    """Do something, having first saved the numbers that a form was asked to keep."""
    if stats is not None:
        set_sheet(visit, stats)
    return action(visit, *args)


def keep(visit: Visit, id_: int, stats: o.Sheet) -> Sheet:
    """The Keep button on a card. It fills gaps in a sheet and overwrites nothing."""
    character = next((each for each in within_reach(visit, referee=False) if each.id == id_), None)
    if character is None:
        raise Refusal("That button is for the character's own player.")
    gaps = replace(stats, **dict.fromkeys(orjson.loads(character.sheet)))
    return set_sheet(visit, replace(gaps, name=character.name))


def use(visit: Visit, options: o.OwnCharacter) -> Sheet:
    return set_sheet(visit, o.Sheet(name=own_named(visit, options.name).name))


def show(visit: Visit, options: o.ShowCharacter) -> Sheet:
    character = actor(visit, options.name, referee=visit.referee).character
    if character is None:
        raise Refusal("You have no character in use here. Try `/character set` or `/character use`.")
    return _sheet(visit, character, in_use=character in characters.playing(visit.tx, visit.game.id))


def listed(visit: Visit) -> list[Sheet]:
    playing = characters.playing(visit.tx, visit.game.id)
    return [_sheet(visit, each, in_use=each in playing) for each in within_reach(visit, visit.referee)]


def own_named(visit: Visit, name: str) -> Character:
    own = within_reach(visit, referee=False)
    for character in own:
        if same_name(character.name, name):
            return character
    hint = nearest(name, (each.name for each in own)) or "Make one with `/character set`."
    raise Refusal(f"You have no character called {quoted(name)}. {hint}")


def delete(visit: Visit, options: o.OwnCharacter) -> Sheet:
    """Returns the sheet as it was, so that a slip can be typed in again."""
    character = own_named(visit, options.name)
    _log(visit, character, Changed("retire"))
    characters.remove(visit.tx, character)
    return _sheet(visit, character, in_use=False)


def _sheet(visit: Visit, character: Character, *, in_use: bool) -> Sheet:
    who = Actor(character.user, character.name, sheet=orjson.loads(character.sheet))
    saves: dict[str, Target | None] = {
        column: who.save_target(visit.book, column, None) for column in COLUMNS
    }
    return Sheet(character.name, who.sheet, saves, in_use)


def _log(visit: Visit, character: Character, facts: Changed, changes: tuple[str, ...] = ()) -> None:
    """In this game, and in every other where the character plays, so that no change can be hidden."""
    visits = [visit]
    for game in characters.games_using(visit.tx, character):
        if game != visit.game.id and facts.what != "use":
            caller = replace(visit.caller, channel=games.home_of(visit.tx, game), parent=None)
            visits.append(Visit(visit.tx, caller, visit.source))
    words = {"who": visit.caller.name, "name": character.name, "changes": changes}
    for each in visits:
        each.record("character", facts, words, quiet=True)
