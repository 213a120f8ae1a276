"""Making an ability check or a saving throw."""

from bot.cogs.characters import find_actor
from bot.cogs.checks.events import CheckRolled, SaveRolled
from bot.cogs.checks.options import CheckOptions, SaveOptions
from bot.engine.context import GameContext
from bot.engine.forms import Missing
from bot.engine.views import ActionResult
from rules import checks, saves


def check(context: GameContext, options: CheckOptions) -> ActionResult:
    actor = find_actor(context, options.character, as_referee=context.is_referee)
    score = actor.stat(options.ability, options.score) if options.ability else options.score
    if score is None:
        ability = options.ability or "strength"
        raise Missing(
            f"I need a score: `/check ability:{ability} score:12`. "
            f"Save it with `/character set {ability}:12`, and `/check ability:{ability}` will do."
        )
    rolled = checks.check(context.book, context.dice, score, options.modifier or 0)
    return actor.record(context, CheckRolled(actor.text, options.ability or "ability", rolled), options)


def save(context: GameContext, options: SaveOptions) -> ActionResult:
    actor = find_actor(context, options.character, as_referee=context.is_referee)
    if options.against:
        target = actor.save_target(context.book, options.against, options.target)
    else:
        target = saves.Target(options.target) if options.target else None
    if target is None:
        against = options.against or "spells"
        raise Missing(
            f"I need the number to reach: `/save against:{against} target:14`. "
            f"After `/character set class:fighter level:1`, `/save against:{against}` will do."
        )
    rolled = saves.save(context.book, context.dice, target, options.modifier or 0)
    return actor.record(context, SaveRolled(actor.text, options.against or "", rolled), options)
