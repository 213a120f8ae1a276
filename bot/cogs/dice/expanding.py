"""Turning text that names macros, such as `sword +2`, into the dice that it stands for."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.cogs.characters import Actor, find_actor, playable
from bot.cogs.dice import queries
from bot.cogs.dice.queries import Macro
from bot.engine.context import GameContext
from bot.engine.names import name_key, same_name, typos_of
from bot.engine.questions import Ambiguous, Answer
from rules.dice import parse_rolls
from rules.dice.adjusting import ADJUSTMENT, adjusted, repeated
from rules.dice.offers import MAX_OFFERS
from rules.dice.spelling import A_NUMBER, DICE, fold, tidy, whole
from rules.errors import Refusal, Unclear, quoted

MAX_NAME_LENGTH = 40
_MAX_PIECES = 40  # far more than ten rolls and their adjustments need
SEPARATOR = re.compile(r"[,;，；]|\s(?:and|then|&)\s", re.IGNORECASE)
_END_OF_A_WORD = re.compile(r"(?<=\S)(?=\s|[+*×/,;]|-\s*d?\d|$)")
_REPEAT = re.compile(r"(\d+)\s*#\s*")
_A_COUNT_IN_WORDS = re.compile(
    rf"({A_NUMBER}|\d+(?=[x×]))\s*(?:[x×]\s*)?(?:attacks?\s+(?:with\s+)?(?:(?:my|the)\s+)?)?"
)
_MORE_DICE = re.compile(rf"^\s*\d|{DICE}")


class Expanded(NamedTuple):
    dice: str
    who: str  # the character whose macro it is, or else the person


class _MacroUse(NamedTuple):
    """One mention of a macro in the typed text."""

    macro: Macro
    adjustments: str  # all the text that follows the macro's name
    times: int = 1


def own_macros(context: GameContext) -> list[Macro]:
    return queries.owned(context.tx, context.caller.server, context.caller.user)


def usable_macros(context: GameContext) -> list[Macro]:
    """List the macros that the caller can roll here without naming a character."""
    macros = own_macros(context)
    return list(_by_name(macros, _actor(context, None)).values()) if macros else []


def expand(context: GameContext, typed: str, character: str | None) -> Expanded | None:
    """Write out the macros in some text, or return None if it names none.

    Text that begins with something close to a macro's name is refused, with suggestions.
    """
    if not (macros := own_macros(context)):
        return None
    actor = _actor(context, character)
    usable, every = _by_name(macros, actor), {name_key(each.name): each for each in macros}
    parts: list[_MacroUse | str] = []
    for separator, piece in _pieces(tidy(typed), every):
        last = parts[-1] if parts else None
        is_in_a_label = isinstance(last, str) and ("#" in last or last.count('"') % 2) and separator != ";"
        if not is_in_a_label and (use := _macro_at_start(piece, usable)):
            parts.append(use)
        elif isinstance(last, str):
            parts[-1] = last + separator + piece
        elif other := _macro_at_start(piece, every):
            raise _wrong_character(context, macros, other.macro.name, asked=character is not None)
        elif last and (ADJUSTMENT.match(fold(piece).strip()) or not _MORE_DICE.search(fold(piece))):
            parts[-1] = last._replace(adjustments=last.adjustments + separator + piece)
        else:
            parts.append(piece.strip())
    if not (uses := [part for part in parts if isinstance(part, _MacroUse)]):
        _refuse_near_miss(typed, usable)
        return None
    who = actor.name if any(use.macro.character for use in uses) else context.caller.name
    return Expanded("; ".join(_written_out(part, typed) for part in parts), who)


def _written_out(part: _MacroUse | str, typed: str) -> str:
    """Return the dice for one part of the text.

    If the part is unclear, each suggestion is the whole of the typed text with that part corrected.
    """
    try:
        if isinstance(part, str):
            parse_rolls(part)
            return part
        dice = adjusted(part.macro.dice, part.adjustments.strip())
        return dice if part.times == 1 else repeated(dice, part.times)
    except Unclear as unclear:
        before, _, after = typed.rpartition(unclear.typed)
        gap = " " * before[-1:].isalnum()
        raise Unclear(
            unclear.reason, typed, [before + gap + each + after for each in unclear.offers]
        ) from None


def _pieces(text: str, macros: dict[str, Macro]) -> Iterator[tuple[str, str]]:
    """Split text at its separators, and yield each piece after the separator that led to it.

    An `and` within a macro's name is not a separator.
    """
    separator = ""
    for _ in range(_MAX_PIECES):
        use = _macro_at_start(text, macros)
        found = SEPARATOR.search(text, len(text) - len(use.adjustments) if use else 0)
        if found is None:
            break
        yield separator, text[: found.start()]
        separator, text = found[0], text[found.end() :]
    yield separator, text


def _actor(context: GameContext, character: str | None) -> Actor:
    return find_actor(context, character, as_referee=False, needs_sheet=False)


def _by_name(macros: Iterable[Macro], actor: Actor) -> dict[str, Macro]:
    """Index the actor's macros by name. A character's macro hides a personal one of the same name."""
    holders = (None, actor.character.id if actor.character else None)
    return {name_key(each.name): each for holder in holders for each in macros if each.character == holder}


def _macro_at_start(piece: str, macros: dict[str, Macro]) -> _MacroUse | None:
    """Find the macro that a piece of text begins with, preferring the longest name."""
    repeat = _REPEAT.match(piece := piece.lstrip())
    piece = piece[repeat.end() :] if repeat else piece
    start = fold(re.sub("[\ufe0f\u200d]", "_", piece[: 2 * MAX_NAME_LENGTH]))  # both are parts of an emoji
    for end in reversed([found.start() for found in _END_OF_A_WORD.finditer(start)]):
        if macro := macros.get(name_key(piece[:end])):
            return _MacroUse(macro, piece[end:], int(repeat[1]) if repeat else 1)
    return None


def _wrong_character(context: GameContext, macros: list[Macro], name: str, *, asked: bool) -> Refusal:
    """Make the refusal, or the question, for a macro that is kept with another character."""
    if asked:
        return Refusal(f"{quoted(name)} is kept with another of your characters. Roll for one at a time.")
    holders = {each.character for each in macros if same_name(each.name, name)}
    characters = (each for each in playable(context, as_referee=False) if each.id in holders)
    answers = [Answer(each.name, "character", f"id:{each.id}") for each in characters]
    return Ambiguous(
        "Which character?", f"{quoted(name)} is kept with a character who is not in use here.", answers
    )


def _refuse_near_miss(typed: str, usable: dict[str, Macro]) -> None:
    """Refuse text that begins with a count and a macro, or with a macro's name mistyped or cut short."""
    if (count := _A_COUNT_IN_WORDS.match(fold(typed))) and _macro_at_start(typed[count.end() :], usable):
        offer = f"{whole(count[1])}#{typed[count.end() :]}"
        raise Unclear("Is that how many times to roll?", typed, [offer])
    if re.search(DICE, fold(typed)) or not typed[0].isalpha():
        return
    ends = [found.start() for found in _END_OF_A_WORD.finditer(fold(typed[: 2 * MAX_NAME_LENGTH]))]
    offers = []
    for key, macro in sorted(usable.items()):
        end = ends[min(key.count(" "), len(ends) - 1)]
        if key.startswith(name_key(typed[:end])) or typos_of(typed[:end], {key}):
            offers.append(macro.name + typed[end:])
    if offers:
        raise Unclear(f"You have no macro called {quoted(typed[: ends[0]])}.", typed, offers[:MAX_OFFERS])
