"""From text such as `sword +2` to the dice that it stands for."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.cogs.characters import Actor, find_actor, own_characters
from bot.cogs.macros import queries
from bot.cogs.macros.queries import Macro
from bot.engine.context import GameContext
from bot.engine.names import name_key, resembling, same_name
from bot.engine.questions import Ambiguous, Answer
from rules.dice.adjusting import adjusted
from rules.dice.offers import MAX_OFFERS
from rules.dice.spelling import DICE, fold, tidy
from rules.errors import Unclear, quoted

MAX_NAME_LENGTH = 40
_END_OF_A_WORD = re.compile(r"(?<=\S)(?=\s|[+*×/]|-\s*d?\d|$)")
_ADJUSTMENT = re.compile(r"\s*(?:[-+*×/]|x\s*\d|(?:dis)?adv|dis\b)")
_MORE_DICE = re.compile(rf"^\s*\d|{DICE}")


class Expanded(NamedTuple):
    dice: str
    who: str  # the character whose macro it is, or else the person


class _Use(NamedTuple):
    macro: Macro
    adjustments: list[str]


def own_macros(context: GameContext) -> list[Macro]:
    return queries.owned(context.tx, context.caller.server, context.caller.user)


def usable_macros(context: GameContext) -> list[Macro]:
    """Those that a name alone would roll here."""
    macros = own_macros(context)
    return list(_by_name(macros, _actor(context, None)).values()) if macros else []


def expand(context: GameContext, typed: str, character: str | None) -> Expanded | None:
    """None if the text does not begin with a macro's name, or with anything like one."""
    if not (macros := own_macros(context)):
        return None
    actor, text = _actor(context, character), tidy(typed)
    usable = _by_name(macros, actor)
    parts: list[_Use | str] = []
    for comma, piece in re.findall(r"(^|[,;，；])([^,;，；]*)", text):
        last = parts[-1] if parts else None
        if use := _use_in(piece, usable):
            parts.append(use)
        elif other := _use_in(piece, {name_key(each.name): each for each in macros}):
            raise _whose(context, macros, other.macro.name)
        elif last is None:
            _refuse_near_miss(typed, usable)
            return None
        elif isinstance(last, str):
            parts[-1] = last + comma + piece
        elif _ADJUSTMENT.match(fold(piece)):
            last.adjustments.append(piece.strip())
        elif _MORE_DICE.search(fold(piece)):
            parts.append(piece.strip())
        else:
            last.adjustments[-1] += comma + piece
    dice = (part if isinstance(part, str) else adjusted(part.macro.dice, part.adjustments) for part in parts)
    for_character = any(isinstance(part, _Use) and part.macro.character for part in parts)
    return Expanded("; ".join(dice), actor.name if for_character else context.caller.name)


def _actor(context: GameContext, character: str | None) -> Actor:
    return find_actor(context, character, as_referee=False, needs_sheet=False)


def _by_name(macros: Iterable[Macro], actor: Actor) -> dict[str, Macro]:
    """A character's macro hides the person's of the same name."""
    holders = (None, actor.character.id if actor.character else None)
    return {name_key(each.name): each for holder in holders for each in macros if each.character == holder}


def _use_in(piece: str, macros: dict[str, Macro]) -> _Use | None:
    """The macro with the longest name that begins this piece."""
    piece = piece.strip()
    for end in reversed([found.start() for found in _END_OF_A_WORD.finditer(fold(piece))]):
        if end <= 2 * MAX_NAME_LENGTH and (macro := macros.get(name_key(piece[:end]))):
            return _Use(macro, [piece[end:].strip()])
    return None


def _whose(context: GameContext, macros: list[Macro], name: str) -> Ambiguous:
    holders = {each.character for each in macros if same_name(each.name, name)}
    answers = [
        Answer(each.name, "character", f"id:{each.id}")
        for each in own_characters(context)
        if each.id in holders
    ]
    return Ambiguous(
        "Which character?", f"{quoted(name)} is kept with a character who is not in use here.", answers
    )


def _refuse_near_miss(typed: str, usable: dict[str, Macro]) -> None:
    """Refuses if the text has no dice of its own, and begins with something like a macro's name."""
    folded = fold(typed)
    if re.search(DICE, folded) or not (name := re.match(r"[^-+*×/,;]*[^-+*×/,;\s]", folded)):
        return
    if alike := sorted(resembling(typed[: name.end()], set(usable)))[:MAX_OFFERS]:
        reason = f"You have no macro called {quoted(typed[: name.end()])}."
        raise Unclear(reason, typed, [usable[key].name + typed[name.end() :] for key in alike])
