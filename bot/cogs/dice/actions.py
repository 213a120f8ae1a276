"""Rolling dice, and rolling them again."""

from dataclasses import replace
from typing import NamedTuple

from bot.cogs.core import SecretRoll
from bot.cogs.dice.events import MAX_REPEATS_WITH_DICE, DiceRolled, RollText, Words
from bot.cogs.dice.expanding import SEPARATOR, expand
from bot.cogs.dice.options import DiceOptions, RollOptions
from bot.engine.context import GameContext
from bot.engine.events import UserText
from rules.dice import Dice, Expression, Roll, parse_rolls, parse_settled_rolls
from rules.errors import Refusal, Unclear


class ReadDice(NamedTuple):
    expressions: tuple[Expression, ...]
    dice: str  # the text of the dice, with any macro written out
    who: str
    macro: str = ""  # the text as it was typed, if it named a macro


def read_dice(context: GameContext, options: DiceOptions) -> ReadDice:
    """Parse the typed dice, writing out any macros.

    No macro's name can be read as dice. So macros are looked up only if the text does not parse, or if it may
    be a list in which a macro's name was taken for a label.
    """
    typed = options.dice
    try:
        plain = ReadDice(parse_rolls(typed), typed, context.caller.name)
    except Refusal:
        if (expanded := expand(context, typed, options.character)) is None:
            raise
    else:
        may_name_one = any(each.label for each in plain.expressions) and SEPARATOR.search(typed)
        if not (may_name_one and (expanded := expand(context, typed, options.character))):
            return plain
    try:
        return ReadDice(parse_settled_rolls(expanded.dice), expanded.dice, expanded.who, typed)
    except Unclear as unclear:
        raise Unclear(unclear.reason, typed, unclear.offers) from None


def roll(context: GameContext, options: RollOptions) -> bool:
    """Roll the dice that were typed, and return whether the result is hidden from whoever rolled it."""
    if options.blind and not context.game.started:
        raise Refusal(
            "Only a referee can read a blind roll, and this game has none. One must run `/game start`."
        )
    _roll_and_record(context, read_dice(context, options), options)
    return bool(options.blind) and not context.last_recorded.secret


def roll_again(context: GameContext, game: int, number: int, from_secret_card: bool) -> None:
    """Roll an entry's dice again, for whoever pressed the button.

    The new roll is secret if the old one still is, or if the card that was pressed was a secret one.
    """
    entry = context.entry(game, number)
    event = context.loader().event(entry) if context.reader.may_read(entry) else None
    if not (isinstance(event, DiceRolled) and event.user_text.dice):
        raise Refusal("Those dice can't be rolled again from here. Use `/roll`.")
    text, caller = event.user_text, context.caller
    who = text.who if text.macro and entry.user == caller.user else caller.name
    options = RollOptions(dice=text.dice, secret=True if entry.sealed or from_secret_card else None)
    typed_by = (entry.subject or entry.user) if text.has_words else None
    _roll_and_record(
        context, ReadDice(parse_settled_rolls(text.dice), text.dice, who, text.macro), options, typed_by
    )


def _roll_and_record(
    context: GameContext, read: ReadDice, options: RollOptions, typed_by: int | None = None
) -> None:
    first, *more = read.expressions
    text = RollText(
        who=read.who,
        dice=read.dice,
        macro=read.macro,
        label=first.label,
        notes=first.notes,
        units=first.units,
        more=tuple([Words(each.label, each.notes, each.units) for each in more]),
    )
    event = _roll_expressions(context.dice, text, read.expressions)
    blind = bool(options.blind)
    summary = SecretRoll(UserText(who=read.who), blind) if options.secret or blind else None
    context.record(event, options=options, subject=typed_by, summary=summary, blind=blind)


def _roll_expressions(dice: Dice, text: RollText, expressions: tuple[Expression, ...]) -> DiceRolled:
    """Roll each expression and its repeats. If there are too many to show, repeats keep only results."""
    rolled = [[dice.roll(each) for _ in range(each.repeats)] for each in expressions]
    if sum(map(len, rolled)) > MAX_REPEATS_WITH_DICE:
        brief = (
            tuple((roll.total, int(roll.verdict.passed) if roll.verdict else None) for roll in rolls[1:])
            for rolls in rolled
        )
        return DiceRolled(text, (rolled[0][0],), tuple((rolls[0],) for rolls in rolled[1:]), tuple(brief))
    first, *more = [(rolls[0], *map(_without_forms, rolls[1:])) for rolls in rolled]
    return DiceRolled(text, first, tuple(more))


def _without_forms(roll: Roll) -> Roll:
    """Drop the text of a repeat's expression, which the first roll holds already."""
    return replace(roll, form="", verdict=roll.verdict and replace(roll.verdict, form=""))
