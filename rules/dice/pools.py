"""Reading one pool of dice with its options, such as `4d6ro1kh3`."""

import re
from bisect import bisect_left
from dataclasses import replace
from functools import lru_cache

from lark import Token

from rules.dice.spelling import NUMBER_WORDS, Misspelt, whole
from rules.dice.terms import MAX_DICE, TOO_MANY_DICE, Die, Keep, Pool
from rules.errors import Refusal

MAX_SIDES = 1_000_000
_UNBOUNDED = 10**15  # stands for no limit in a range of faces
_OPTION = re.compile(r"([a-z!]+)\s*([<>=≥≤]*)\s*(-?\d*)")
# The order in which options must be written. Keeping and dropping come at `_KEEPING`.
_STAGES = {"ro": 0, "rr": 0, "e": 1, "!": 1, "mi": 2, "min": 2, "ma": 2, "max": 2, "cs": 4}
_KEEPING = 3
_KEEPS = re.compile(r"[-,(kdpti]|remove|minus")


def fault(token: Token, reason: str, *offers: str) -> Misspelt:
    """Make the error for a fault in one token. Each offer replaces just that token."""
    return Misspelt(reason, token.start_pos or 0, token.end_pos or 0, *offers)


def read_pool(dice: Token, options: list[Token]) -> Pool:
    try:
        pool = _read_plain_dice(str(dice))
    except Refusal as refusal:
        raise fault(dice, str(refusal)) from None
    stage, end = 0, dice.end_pos
    for option in options:
        if option[0] == "e" and option.start_pos != end and option != f"e{pool.die.values[-1]}":
            raise Misspelt("That could explode or begin a label.", end or 0, option.start_pos or 0, "", " # ")
        end = option.end_pos
        before, stage = stage, _stage(option)
        if stage < before:
            raise Misspelt(
                "Options go in the order that they happen: reroll, explode, least and most, keep, count.",
                options[0].start_pos or 0,
                options[-1].end_pos or 0,
                "".join(sorted(options, key=_stage)),
            )
        pool = _apply_option(pool, option)
    return pool


def chance_of_faces(die: Die, faces: range | None) -> float:
    """Work out the chance that a die shows one of these faces."""
    if not faces:
        return 0.0
    values = die.values
    return (bisect_left(values, faces.stop) - bisect_left(values, faces.start)) / len(values)


def expected_dice(pool: Pool) -> float:
    """Estimate how many dice a pool throws, counting rerolls and explosions."""
    if not (pool.reroll or pool.explode):
        return pool.count * pool.die.digits
    again = chance_of_faces(pool.die, pool.reroll)
    throws = 1 + again if pool.reroll_once else 1 / (1 - again)
    return pool.count * pool.die.digits * throws / (1 - chance_of_faces(pool.die, pool.explode))


def limits(pool: Pool) -> tuple[int, int]:
    """Work out the totals that a pool cannot go below or above."""
    fewest = len(pool.kept(pool.count))
    most = len(pool.kept(MAX_DICE)) if pool.explode else fewest
    if pool.hits is not None:
        return 0, most
    values = pool.die.values
    low, high = values[0], values[-1]
    if pool.reroll and not pool.reroll_once:
        if low in pool.reroll:
            low = values[bisect_left(values, pool.reroll.stop)]
        if high in pool.reroll:
            high = values[bisect_left(values, pool.reroll.start) - 1]
    low, high = pool.bounded(low), pool.bounded(high)
    return min(low * fewest, low * most), max(high * fewest, high * most)


@lru_cache(maxsize=1024)
def _read_plain_dice(text: str) -> Pool:
    """Read dice that have no options, such as `3d6`, `d%` or `4dF`."""
    many, _, kind = text.partition("d")
    many, kind = many.strip(), kind.strip()
    count = whole(many) if many else 1
    if kind == "f":
        die, kind = Die(3, (-1, 0, 1)), "F"
    elif kind in ("66", "666"):
        die = Die(6, digits=len(kind))
    elif kind.startswith("{"):
        faces = tuple(sorted(int(face) for face in kind[1:-1].split(",")))
        if max(-faces[0], faces[-1]) > MAX_SIDES:
            raise Refusal(f"A face may be {MAX_SIDES:,} at most.")
        die, kind = Die(len(faces), faces), "{" + ",".join(map(str, faces)) + "}"
    else:
        die = Die(100 if kind in ("%", "00") else whole(kind))
        kind = f"0{die.sides}" if die.sides in (66, 666) else str(die.sides)
    if count > MAX_DICE:
        raise Refusal(TOO_MANY_DICE)
    if die.sides > MAX_SIDES:
        raise Refusal(f"A die may have {MAX_SIDES:,} sides at most.")
    if not die.sides:
        raise Refusal("A die needs at least one side.")
    if not count:
        raise Refusal("That is no dice at all. Roll at least one.")
    return Pool(count, die, f"{count}d{kind}")


def _split_option(option: Token) -> tuple[str, str, int | None]:
    """Split an option such as `ro<=2` into its name, its comparison and its number."""
    match = _OPTION.fullmatch(option)
    assert match, "the grammar lets no other option through"
    name, sign, number = match.groups()
    return name, sign.replace("≥", ">=").replace("≤", "<="), int(number) if number else None


def _stage(option: Token) -> int:
    return _KEEPING if _KEEPS.match(option) else _STAGES[_split_option(option)[0]]


def _faces(sign: str, number: int) -> range:
    low = {">=": number, ">": number + 1}.get(sign, -_UNBOUNDED if "<" in sign else number)
    high = {"<=": number, "<": number - 1}.get(sign, _UNBOUNDED if ">" in sign else number)
    return range(low, high + 1)


def _apply_option(pool: Pool, option: Token) -> Pool:
    if _KEEPS.match(option):
        return _apply_keep(pool, option)
    name, sign, number = _split_option(option)
    top = pool.die.values[-1]
    faces = _faces(sign, top if number is None else number)
    text = pool.text + ("!" if number is None else f"{name[:2]}{sign}{number}")
    if name in ("mi", "min") and pool.least is None:
        pool = replace(pool, least=number, text=text)
    elif name in ("ma", "max") and pool.most is None:
        pool = replace(pool, most=number, text=text)
    elif not chance_of_faces(pool.die, faces) and name[0] != "m":
        raise fault(option, "No face of that die matches.")
    elif name in ("ro", "rr") and pool.reroll is None:
        pool = replace(pool, reroll=faces, reroll_once=name == "ro", text=text)
    elif name in ("e", "!") and pool.explode is None:
        pool = replace(pool, explode=faces, text=text)
    elif name == "cs" and pool.hits is None:
        pool = replace(pool, hits=faces, text=text)
    else:
        raise fault(option, "Give that option once. For several faces, compare, as in `4d6ro<=2`.")
    if pool.least is not None and pool.most is not None and pool.least > pool.most:
        raise fault(option, "The least is above the most.")
    if _is_endless(pool):
        raise fault(option, "Every face would roll again, so it would never stop.")
    return pool


def _is_endless(pool: Pool) -> bool:
    """Tell whether every face of the die would be rerolled or explode, so that rolling never stops."""
    again = None if pool.reroll_once else pool.reroll
    overlap = None
    if again and pool.explode:
        overlap = range(max(again.start, pool.explode.start), min(again.stop, pool.explode.stop))
    return (
        chance_of_faces(pool.die, again)
        + chance_of_faces(pool.die, pool.explode)
        - chance_of_faces(pool.die, overlap)
        > 1 - 1e-9
    )


def _apply_keep(pool: Pool, option: Token) -> Pool:
    keeps = bool(re.match(r"\W*(?:k|take)", option))
    highest = bool(re.search(r"high|best|^[kdp-]\s*h", option)) or (
        keeps and not re.search("low|worst|^kl", option)
    )
    many = whole(option) if re.search(rf"\d|{'|'.join(NUMBER_WORDS)}", option) else 1
    held = len(pool.kept(pool.count))
    if not (0 < many <= held if keeps else 0 < many < held):
        raise fault(option, f"You can't {'keep' if keeps else 'drop'} {many} of {held} dice.")
    text = f"{pool.text}{'k' if keeps else 'd'}{'h' if highest else 'l'}{many}"
    return replace(pool, keeps=(*pool.keeps, Keep(keeps, highest, many)), text=text)
