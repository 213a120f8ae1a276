"""Rolling dice, and rolling them again."""

from dataclasses import replace

from bot.cogs.core import SecretRoll
from bot.cogs.dice.events import DiceRolled, RollText
from bot.cogs.dice.options import DiceOptions, RollOptions
from bot.engine.context import GameContext
from bot.engine.events import UserText
from bot.engine.views import ActionResult
from rules.dice import Expression, parse
from rules.errors import Refusal, quoted


def expression_of(options: DiceOptions) -> Expression:
    expression = parse(options.dice)
    if not expression.pools and (expression.label or expression.form.lstrip("−").isdigit()):
        number = options.dice.split()[0]
        example = f"d20{number}" if number[0] in "+-" else f"d{number}" if number.isdigit() else "2d6"
        raise Refusal(f"{quoted(options.dice)} has no dice in it. Try `{example}`.")
    return expression


def roll(context: GameContext, options: RollOptions, typed_by: int | None = None) -> ActionResult:
    expression, who = expression_of(options), context.caller.name
    rolls = [context.dice.roll(expression)]
    rolls += (replace(context.dice.roll(expression), form="") for _ in range(expression.repeats - 1))
    text = RollText(who=who, dice=options.dice, label=expression.label, notes=expression.notes)
    summary = SecretRoll(UserText(who=who)) if options.secret else None
    return context.record(DiceRolled(text, tuple(rolls)), options=options, subject=typed_by, summary=summary)


def roll_again(context: GameContext, game: int, number: int, from_secret_card: bool) -> ActionResult:
    """The same dice for whoever presses. It is secret if the roll still is, or if the card said so."""
    entry = context.entry(game, number)
    event = context.loader().event(entry) if context.reader.may_read(entry) else None
    if not (isinstance(event, DiceRolled) and event.user_text.dice):
        raise Refusal("Those dice can't be rolled again from here. Use `/roll`.")
    options = RollOptions(
        dice=event.user_text.dice, secret=True if entry.sealed or from_secret_card else None
    )
    has_words = bool(event.user_text.label or event.user_text.notes)
    return roll(context, options, (entry.subject or entry.user) if has_words else None)
