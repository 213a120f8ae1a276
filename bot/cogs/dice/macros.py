"""Saving, listing and deleting macros."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.cogs.characters import find_actor, own_sheets
from bot.cogs.dice import queries
from bot.cogs.dice.expanding import own_macros
from bot.cogs.dice.options import DeleteMacroOptions, SetMacroOptions
from bot.cogs.dice.queries import Macro
from bot.engine.context import GameContext
from bot.engine.names import name_key, same_name
from bot.engine.questions import Ambiguous, Answer
from bot.store.sql import Tx
from rules.dice import parse_rolls
from rules.dice.spelling import DICE, fold, tidy
from rules.errors import Refusal, nearest, quoted

MAX_MACROS_PER_USER = 100
_PART_OF_A_ROLL = re.compile(rf"[,;+*×/#\"]|-\s*\d|^[\d\s]*$|{DICE}")


class MacroView(NamedTuple):
    name: str
    dice: str
    character: str  # the name of the character who keeps it, or empty for a personal macro
    was: str = ""  # the dice that it replaced


def set_macro(context: GameContext, options: SetMacroOptions) -> MacroView:
    _check_name(options.name)
    parse_rolls(options.dice)
    if options.personal and options.character:
        raise Refusal("A macro is kept with one `character`, or is `personal`. Give only one of the two.")
    character = (
        None if options.personal else find_actor(context, options.character, as_referee=False).character
    )
    caller, macros = context.caller, own_macros(context)
    macro = Macro(
        caller.interaction,
        caller.server,
        caller.user,
        character.id if character else None,
        options.name,
        options.dice,
    )
    old = next(
        (each for each in macros if each.character == macro.character and same_name(each.name, macro.name)),
        None,
    )
    if old:
        queries.remove(context.tx, old)
    elif len(macros) >= MAX_MACROS_PER_USER:
        raise Refusal(f"You have {MAX_MACROS_PER_USER} macros on this server, the limit. Delete one first.")
    queries.add(context.tx, macro)
    return MacroView(macro.name, macro.dice, character.name if character else "", old.dice if old else "")


def listed(context: GameContext) -> list[MacroView]:
    views = _views(context, own_macros(context))
    return sorted(views, key=lambda view: (name_key(view.character), name_key(view.name)))


def delete(context: GameContext, options: DeleteMacroOptions) -> MacroView:
    """Delete a macro, and return it so that it can be typed in again after a mistake."""
    macros = own_macros(context)
    found = [
        each
        for each in macros
        if same_name(each.name, options.name) and options.which in (None, str(each.id))
    ]
    if not found:
        hint = nearest(options.name, (each.name for each in macros)) or "Make one with `/macro set`."
        raise Refusal(f"You have no macro called {quoted(options.name)}. {hint}")
    views = _views(context, found)
    if len(found) > 1:
        answers = [
            Answer(f"{view.character}'s" if view.character else "My own", "which", str(macro.id))
            for macro, view in zip(found, views, strict=True)
        ]
        raise Ambiguous("Which macro?", f"You have several called {quoted(options.name)}.", answers)
    queries.remove(context.tx, found[0])
    return views[0]


def export_person(tx: Tx, user: int) -> Iterator[dict[str, object]]:
    for macro in queries.owned_on_any_server(tx, user):
        kept_with = "a character" if macro.character else "you"
        yield {"macro": macro.name, "server": str(macro.server), "dice": macro.dice, "kept_with": kept_with}


def _views(context: GameContext, macros: list[Macro]) -> list[MacroView]:
    names: dict[int | None, str] = {each.id: each.name for each in own_sheets(context)}
    return [MacroView(each.name, each.dice, names.get(each.character, "")) for each in macros]


def _check_name(name: str) -> None:
    is_a_roll = bool(_PART_OF_A_ROLL.search(fold(name))) or tidy(name) != name
    with suppress(Refusal):
        is_a_roll = is_a_roll or bool(parse_rolls(name))
    if is_a_roll:
        raise Refusal(
            f"In `/roll`, part of {quoted(name)} would be read as dice or an adjustment. "
            "Name it in plain words, such as `magic sword`."
        )
