"""Making an ability check or a saving throw."""

from typing import get_args

from bot.cogs.characters import find_actor
from bot.cogs.checks.events import CheckRolled, SaveRolled
from bot.cogs.checks.options import CheckOptions, SaveOptions
from bot.engine.context import GameContext
from bot.engine.forms import Missing, question
from bot.engine.questions import Ambiguous, Answer
from bot.engine.views import ActionResult
from rules import checks, saves
from rules.book import Ability


def check(context: GameContext, options: CheckOptions) -> ActionResult:
    if options.ability is None and options.score is None:
        raise _which("ability", "ability", get_args(Ability), "Or give the `score` to roll against.")
    actor = find_actor(
        context, options.character, as_referee=context.is_referee, needs_sheet=options.score is None
    )
    score = actor.stat(options.ability, options.score) if options.ability else options.score
    if score is None:
        ability = options.ability
        raise Missing(
            f"I need a score: `/check ability:{ability} score:12`. "
            f"Save it with `/character set {ability}:12`, and `/check ability:{ability}` will do.",
            question(CheckOptions, "score"),
        )
    rolled = checks.check(context.book, context.dice, score, options.modifier or 0)
    return actor.record(context, CheckRolled(actor.text, options.ability or "ability", rolled), options)


def save(context: GameContext, options: SaveOptions) -> ActionResult:
    if options.against is None and options.target is None:
        raise _which(
            "save", "against", saves.COLUMNS, "Or give the number to reach, as in `/save target:14`."
        )
    magical = options.against in saves.MAGICAL_COLUMNS if options.magical is None else options.magical
    actor = find_actor(
        context,
        options.character,
        as_referee=context.is_referee,
        needs_sheet=magical or options.target is None,
    )
    if options.against:
        target = actor.save_target(context.book, options.against, options.target)
    else:
        target = saves.Target(options.target) if options.target else None
    if target is None:
        against = options.against
        raise Missing(
            f"I need the number to reach: `/save against:{against} target:14`. "
            f"After `/character set class:fighter level:1`, `/save against:{against}` will do.",
            question(SaveOptions, "target"),
        )
    rolled = saves.save(
        context.book, context.dice, target, options.modifier or 0, actor.sheet.wisdom if magical else None
    )
    return actor.record(context, SaveRolled(actor.text, options.against or "", rolled), options)


def _which(noun: str, option: str, values: tuple[str, ...], otherwise: str) -> Ambiguous:
    return Ambiguous(
        f"Which {noun}?", otherwise, [Answer(value.capitalize(), option, value) for value in values]
    )
