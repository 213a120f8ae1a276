"""Rolling dice, and rolling them again."""

from dataclasses import replace
from typing import NamedTuple

from bot.cogs.core import SecretRoll
from bot.cogs.dice.events import MAX_REPEATS_WITH_DICE, DiceRolled, RollText, Words
from bot.cogs.dice.expanding import JOINT, expand
from bot.cogs.dice.options import DiceOptions, RollOptions
from bot.engine.context import GameContext
from bot.engine.events import UserText
from rules.dice import Dice, Expression, Roll, parse_rolls, parse_settled_rolls
from rules.errors import Refusal, Unclear


class ReadDice(NamedTuple):
    expressions: tuple[Expression, ...]
    dice: str  # with any macro written out
    who: str
    macro: str = ""  # what was typed, if that named one


def read_dice(context: GameContext, options: DiceOptions) -> ReadDice:
    """No macro's name can be read as dice, so they are looked up only if text can't be, or may be a list."""
    typed = options.dice
    try:
        plain = ReadDice(parse_rolls(typed), typed, context.caller.name)
    except Refusal:
        if (expanded := expand(context, typed, options.character)) is None:
            raise
    else:
        may_name_one = any(each.label for each in plain.expressions) and JOINT.search(typed)
        if not (may_name_one and (expanded := expand(context, typed, options.character))):
            return plain
    try:
        return ReadDice(parse_settled_rolls(expanded.dice), expanded.dice, expanded.who, typed)
    except Unclear as unclear:
        raise Unclear(unclear.reason, typed, unclear.offers) from None


def roll(context: GameContext, options: RollOptions) -> bool:
    """Roll the dice that were typed. Returns whether the result is hidden from whoever rolled it."""
    if options.blind and not context.game.started:
        raise Refusal(
            "Only a referee can read a blind roll, and this game has none. One must run `/game start`."
        )
    _roll(context, read_dice(context, options), options)
    return bool(options.blind) and not context.last_recorded.secret


def roll_again(context: GameContext, game: int, number: int, from_secret_card: bool) -> None:
    """The same dice for whoever presses. It is secret if the roll still is, or if the card said so."""
    entry = context.entry(game, number)
    event = context.loader().event(entry) if context.reader.may_read(entry) else None
    if not (isinstance(event, DiceRolled) and event.user_text.dice):
        raise Refusal("Those dice can't be rolled again from here. Use `/roll`.")
    text, caller = event.user_text, context.caller
    who = text.who if text.macro and entry.user == caller.user else caller.name
    options = RollOptions(dice=text.dice, secret=True if entry.sealed or from_secret_card else None)
    typed_by = (entry.subject or entry.user) if text.has_words else None
    _roll(context, ReadDice(parse_settled_rolls(text.dice), text.dice, who, text.macro), options, typed_by)


def _roll(context: GameContext, read: ReadDice, options: RollOptions, typed_by: int | None = None) -> None:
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
    event = _rolled(context.dice, text, read.expressions)
    blind = bool(options.blind)
    summary = SecretRoll(UserText(who=read.who), blind) if options.secret or blind else None
    context.record(event, options=options, subject=typed_by, summary=summary, blind=blind)


def _rolled(dice: Dice, text: RollText, expressions: tuple[Expression, ...]) -> DiceRolled:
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
    return replace(roll, form="", verdict=roll.verdict and replace(roll.verdict, form=""))
