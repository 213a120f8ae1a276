"""Ability checks, by the game's chosen method."""

from dataclasses import dataclass

from rules.book import Rulebook, row_for
from rules.dice import Dice, Expression, Roll, parse
from rules.house import House
from rules.reactions import Modifier
from rules.systems import CheckMethod


@dataclass(frozen=True, slots=True)
class Check:
    roll: Roll
    score: int
    under: bool  # the aim was to roll at or under the target
    modifiers: tuple[Modifier, ...]  # added to the target when rolling under, and otherwise to the roll
    total: int
    target: int
    passed: bool
    margin: int
    natural: bool  # the lowest or highest roll decided it, whatever the target
    badly: bool  # it failed by a large margin or on a natural roll, in a game that uses margins


def method_of(book: Rulebook) -> CheckMethod:
    house = book.house
    if house.check == "system":
        return book.system.check or book.numbers.checks["d20"]
    if house.check != "custom":
        return book.numbers.checks[house.check]
    return CheckMethod(
        dice=house.check_dice,
        direction=house.check_direction,
        target=house.check_target,
        bonus=house.check_bonus,
    )


def large_margin(house: House, dice: Expression) -> int | None:
    """Return the least margin that counts as large on these dice, or None if margins are off."""
    is_d20 = dice.high - dice.low == 19 and all(pool.die.sides == 20 for pool in dice.pools)
    margin = house.margin_d20 if is_d20 else house.margin_other
    return None if margin == "off" else margin


def check(book: Rulebook, dice: Dice, score: int, modifier: int = 0, target: int | None = None) -> Check:
    """Roll an ability check by the game's method.

    A positive modifier always helps. A `target` takes the place of the method's own.
    """
    method = method_of(book)
    expression = parse(method.dice)
    roll = dice.roll(expression)
    modifiers = []
    if method.bonus in ("bx", "system"):
        scale = book.numbers.scales["bx"] if method.bonus == "bx" else book.system.ability_bonus
        modifiers.append((f"score {score}", row_for(scale, score)))
    elif method.bonus == "score":
        modifiers.append(("score", score))
    if modifier:
        modifiers.append(("modifier", modifier))
    bonus = sum(value for _, value in modifiers)
    under = method.direction == "under"
    total, target = roll.total, target or (score if method.target == "score" else method.target)
    if under:
        target += bonus
    else:
        total += bonus
    passed = total <= target if under else total >= target
    natural = method.naturals and roll.total in (expression.low, expression.high)
    if natural:
        passed = roll.total == expression.low
    margin, large = abs(total - target), large_margin(book.house, expression)
    badly = not passed and large is not None and (natural or margin >= large)
    return Check(roll, score, under, tuple(modifiers), total, target, passed, margin, natural, badly)
