"""Working out a creature's numbers and terms from what was typed, else its stat line, else its faction."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from bot.cogs.encounters.options import ReactionOptions
from bot.engine.forms import Missing, question
from bot.engine.questions import Ambiguous, Answer
from rules import parley, saves
from rules.book import Rulebook
from rules.errors import Refusal, quoted
from rules.parley import Terms
from rules.saves import Target
from rules.spoilers import without_spoilers
from rules.stat_lines import StatLine, holds_stat_line, printed_target
from rules.tables import Table

UNNAMED = "Creatures"
_ANOTHER = "another"


class CreatureNumbers(NamedTuple):
    save: Target
    morale: int | None
    wisdom: int


def numbers_for(
    book: Rulebook, options: ReactionOptions, line: StatLine | None, doubts: list[str]
) -> CreatureNumbers:
    """Work out a creature's save, morale and Wisdom.

    Add a sentence to `doubts` if the stat line lacks a number that the system needs, or has one that it can't
    use.
    """
    _require_options_fit_system(book, options)
    system, morale, wisdom = book.system, options.morale, options.wisdom
    hit_dice, printed = saves.read_hit_dice(options.hd) if options.hd else None, None
    if line:
        morale = morale or (None if system.morale_by_wisdom else line.morale)
        wisdom = line.wisdom if wisdom is None and _uses_wisdom(book) else wisdom
        if hit_dice is None:
            hit_dice, printed = line.hit_dice, None if system.saves_by_ability else line.save
        doubts += _system_doubts(book, options, line)
    target = (
        printed_target(book, printed)
        if printed
        else saves.creature_target(book, 1 if hit_dice is None else hit_dice, wisdom or 0)
    )
    return CreatureNumbers(
        replace(target, number=options.save, source="") if options.save else target, morale, wisdom or 0
    )


def terms_for(
    book: Rulebook,
    table: Table,
    options: ReactionOptions,
    line: StatLine | None,
    terms: Terms,
    doubts: list[str],
) -> Terms:
    """Lay the stat line's terms over the given `terms`, and the options over both."""
    if line:
        terms = replace(terms, mindless=line.mindless or terms.mindless)
        with _refusal_as_doubt(doubts):
            terms = terms.overruled(line.wants, line.scorns)
        with _refusal_as_doubt(doubts):
            terms = replace(
                terms, best=mood_named(book, table, line.best, doubts) if line.best else terms.best
            )
    if options.wants or options.scorns:
        terms = terms.overruled(parley.read_offers(options.wants), parley.read_offers(options.scorns))
    if options.best:
        terms = replace(terms, best=mood_named(book, table, options.best, doubts))
    return terms if options.mindless is None else replace(terms, mindless=options.mindless)


def stated_mood(
    book: Rulebook, table: Table, options: ReactionOptions, line: StatLine | None, doubts: list[str]
) -> int | None:
    """Return the mood that the options or else the stat line give, or None if it is to be rolled."""
    if options.mood is not None or not (line and line.mood):
        return options.mood
    if options.adds_to_roll:
        doubts.append(f"I left out the mood {quoted(line.mood)}, since you gave something to add to a roll.")
        return None
    with _refusal_as_doubt(doubts):
        return mood_named(book, table, line.mood, doubts)
    return None


def mood_named(book: Rulebook, table: Table, typed: str, notes: list[str]) -> int:
    """Read a mood's name or number. For another table's name, take the nearest and say so in `notes`."""
    with suppress(Refusal):
        return parley.read_mood(table, typed)
    number = parley.read_mood(table, typed, book.reactions.values())
    nearest = quoted(table.band(number).name.lower())
    notes.append(f"This table has no mood called {quoted(typed)}, so I took the nearest, {nearest}.")
    return number


def public_name(options: ReactionOptions, line: StatLine | None) -> str:
    """Choose the name that the players see, asking the referee if the stat line leaves it in doubt."""
    if options.creature or not line:
        return typed_name(options.creature)
    if not (line.name and line.other_names):
        return line.name
    names = list(dict.fromkeys([line.name, *line.other_names, UNNAMED]))
    if options.called == _ANOTHER:
        raise Missing("Give the name with `creature`.", question(ReactionOptions, "creature"))
    by_place = {str(place): name for place, name in enumerate(names)}
    if name := by_place.get(options.called or ""):
        return name
    answers = [
        Answer(name, "called", place) for place, name in (by_place | {_ANOTHER: "Another name"}).items()
    ]
    why = "The players will see it, and I can't tell where it ends."
    raise Ambiguous("Which name?", why, answers)


def typed_name(typed: str | None) -> str:
    """Return a typed name without its spoilers, which belong in the notes. Refuse a whole stat line."""
    name = without_spoilers(typed or "")
    if holds_stat_line(name):
        raise Refusal(
            f"The players would see all of {quoted(name)} as its name. Give a stat line in `stats`."
        )
    return name


@contextmanager
def _refusal_as_doubt(doubts: list[str]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        doubts.append(str(refusal))


def _uses_wisdom(book: Rulebook) -> bool:
    return bool(book.system.morale_by_wisdom or book.system.saves_by_ability)


def _require_options_fit_system(book: Rulebook, options: ReactionOptions) -> None:
    system = book.system
    if system.morale_by_wisdom and options.morale is not None:
        raise Refusal(f"In {system.name}, morale is a Wisdom check. Give the bonus, as in `wisdom:1`.")
    if options.wisdom is not None and not _uses_wisdom(book):
        raise Refusal(f"In {system.name}, a creature has no Wisdom. Give its `hd` and its `morale`.")


def _system_doubts(book: Rulebook, options: ReactionOptions, line: StatLine) -> list[str]:
    name = book.system.name
    if _uses_wisdom(book):
        lacks_wisdom = line.wisdom is None and options.wisdom is None
        return (
            [f"In {name} its save and morale go by Wisdom. It has none, so that is +0."]
            if lacks_wisdom
            else []
        )
    notes = (
        []
        if line.wisdom is None
        else [f"{name} has no use for its Wisdom, so its level stands for Hit Dice."]
    )
    if line.hit_dice is None and not (line.save or options.hd or options.save):
        notes.append("It has no Hit Dice or save that I can read, so it saves as 1 HD.")
    return notes
