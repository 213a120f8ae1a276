"""Rolls that belong to no scene: dice, checks, saves and tables."""

from dataclasses import replace

import orjson

from bot.play import options as o
from bot.play.actors import Missing, actor
from bot.play.facts import Checked, Drawn, Rolled, Saved, Veiled
from bot.play.notices import Told
from bot.play.visit import Visit
from rules import checks, rows, saves
from rules.dice import Expression, parse
from rules.errors import Refusal, quoted
from rules.reactions import roll_table

_SECRET = Veiled("roll")


def expression_of(options: o.Roll) -> Expression:
    expression = parse(options.dice)
    if not expression.pools and (expression.label or expression.form.lstrip("−").isdigit()):
        number = options.dice.split()[0]
        tries = f"`d20{number}`" if number[0] in "+-" else f"`d{number}`" if number.isdigit() else "`2d6`"
        raise Refusal(f"{quoted(options.dice)} has no dice in it. Try {tries}.")
    return expression


def roll(visit: Visit, options: o.Roll) -> Told:
    expression = expression_of(options)
    rolls = [visit.dice.roll(expression)]
    rolls += (replace(visit.dice.roll(expression), form="") for _ in range(expression.repeats - 1))
    verdict = rolls[0].verdict if len(rolls) == 1 else None
    return visit.record(
        "roll",
        Rolled(tuple(rolls)),
        {
            "who": visit.caller.name,
            "dice": options.dice,
            "label": expression.label,
            "notes": expression.notes,
        },
        options=options,
        total=sum(each.total for each in rolls),
        outcome=("passed" if verdict.passed else "failed") if verdict else None,
        veil=_SECRET if options.secret else None,
    )


def again(visit: Visit, game: int, number: int) -> Told:
    """The same dice for whoever presses. A roll that is still secret is rolled in secret."""
    entry = visit.entry(game, number)
    dice = (
        orjson.loads(entry.words).get("dice") if visit.reader.reads(entry) and entry.kind == "roll" else None
    )
    if dice is None:
        raise Refusal("Those dice can't be rolled again from here. Use `/roll`.")
    return roll(visit, o.Roll(dice=dice, secret=bool(entry.sealed) or None))


def check(visit: Visit, options: o.Check) -> Told:
    who = actor(visit, options.character, referee=visit.referee)
    score = who.stat(options.ability, options.score) if options.ability else options.score
    if score is None:
        ability = options.ability or "strength"
        raise Missing(
            f"I need a score: `/check ability:{ability} score:12`. "
            f"Save it with `/character set {ability}:12`, and `/check ability:{ability}` will do."
        )
    result = checks.check(visit.book, visit.dice, score, options.modifier or 0)
    outcome = "passed" if result.passed else "failed"
    facts = Checked(options.ability or "ability", result)
    return who.record(visit, "check", facts, options=options, total=result.total, outcome=outcome)


def save(visit: Visit, options: o.Save) -> Told:
    who = actor(visit, options.character, referee=visit.referee)
    if options.against:
        target = who.save_target(visit.book, options.against, options.target)
    else:
        target = saves.Target(options.target) if options.target else None
    if target is None:
        against = options.against or "spells"
        raise Missing(
            f"I need the number to reach: `/save against:{against} target:14`. "
            f"After `/character set class:fighter level:1`, `/save against:{against}` will do."
        )
    result = saves.save(visit.book, visit.dice, target, options.modifier or 0)
    outcome = "saved" if result.made else "failed"
    facts = Saved(options.against or "", result)
    return who.record(visit, "save", facts, options=options, total=result.total, outcome=outcome)


def table(visit: Visit, options: o.RollTable) -> Told:
    book = visit.book
    found = book.any_table(options.name)
    rolled = roll_table(found, visit.dice, options.charisma, options.modifier or 0)
    band = found.band(rolled.number)
    return visit.record(
        "table",
        Drawn(found.name, rolled, band.name, band.tone, rows.fill(book, visit.dice, band.text)),
        {"who": visit.caller.name},
        options=options,
        total=rolled.total,
        outcome=band.id,
        veil=_SECRET if options.secret else None,
    )
