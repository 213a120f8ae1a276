"""Making an ability check or a saving throw."""

from typing import get_args

from bot.cogs.characters import Actor, find_actor, how_to_save
from bot.cogs.checks.events import CheckRolled, SaveRolled
from bot.cogs.checks.options import CheckOptions, SaveOptions
from bot.engine.context import GameContext
from bot.engine.forms import Missing, question
from bot.engine.questions import Ambiguous, Answer
from rules import checks, saves
from rules.book import Rulebook
from rules.systems import Ability, Ancestry, CharacterClass


def check(context: GameContext, options: CheckOptions) -> None:
    if options.ability is None and options.score is None:
        raise _ask_which("ability", "ability", get_args(Ability), "Or give the `score` to roll against.")
    actor = find_actor(
        context, options.character, as_referee=context.is_referee, needs_sheet=options.score is None
    )
    actor.record(context, roll_check(context, actor, options), options)


def roll_check(context: GameContext, actor: Actor, options: CheckOptions) -> CheckRolled:
    score = actor.stat(options.ability, options.score) if options.ability else options.score
    if score is None:
        ability = options.ability
        raise Missing(
            f"I need a score: `/check ability:{ability} score:12`. "
            f"Save it with `/character set {ability}:12`, and `/check ability:{ability}` will do.",
            question(CheckOptions, "score"),
        )
    rolled = checks.check(context.book, context.dice, score, options.modifier or 0, options.target)
    return CheckRolled(actor.text, options.ability or "ability", rolled)


def save(context: GameContext, options: SaveOptions) -> None:
    if options.against is None and options.target is None:
        raise _ask_which(
            "save", "against", saves.COLUMNS, "Or give the number to reach, as in `/save target:14`."
        )
    uses_sheet = options.against is not None and _has_bonuses(context.book)
    actor = find_actor(
        context,
        options.character,
        as_referee=context.is_referee,
        needs_sheet=uses_sheet or options.is_magical or options.target is None,
    )
    actor.record(context, roll_save(context, actor, options), options)


def roll_save(context: GameContext, actor: Actor, options: SaveOptions) -> SaveRolled:
    book, against = context.book, options.against
    target = (
        actor.save_target(book, against, options.target) if against else saves.Target(options.target or 0)
    )
    if target is None:
        assert against
        if book.system.saves_by_ability:
            raise Missing(how_to_save(book, actor, against))
        raise Missing(
            f"I need the number to reach: `/save against:{against} target:14`. "
            + how_to_save(book, actor, against),
            question(SaveOptions, "target"),
        )
    wisdom = actor.sheet.wisdom if options.is_magical else None
    return SaveRolled(
        actor.text, against or "", saves.save(book, context.dice, target, options.modifier or 0, wisdom)
    )


def _has_bonuses(book: Rulebook) -> bool:
    """Return whether a save against a typed number still depends on who makes it."""
    kinds: list[CharacterClass | Ancestry] = [*book.classes.values(), *book.system.ancestries.values()]
    return book.system.saves_by_ability is not None or any(each.save_bonus for each in kinds)


def _ask_which(noun: str, option: str, values: tuple[str, ...], otherwise: str) -> Ambiguous:
    return Ambiguous(
        f"Which {noun}?", otherwise, [Answer(value.capitalize(), option, value) for value in values]
    )
