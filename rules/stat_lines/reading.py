"""Reading a whole stat line. What can't be read is listed in `doubts`, and never guessed."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rules.dice import parse_amount
from rules.dice.spelling import INVISIBLE, fold
from rules.errors import Refusal, quoted
from rules.parley import OFFERS, Offer, read_offers
from rules.saves import read_hit_dice
from rules.spoilers import spoilers_in, without_spoilers
from rules.stat_lines import labels
from rules.stat_lines.counts import AMOUNT, as_dice, counted
from rules.stat_lines.heads import Head, read_head
from rules.stat_lines.labels import A_NUMBER, first_clause, labelled, values
from rules.stat_lines.names import MAX_NAME_LENGTH
from rules.stat_lines.saves import PrintedSave, read_save, read_unlabelled_save, without_saves
from rules.stat_lines.terms import take_terms

MAX_STAT_LINE_LENGTH = 2_000
MAX_COUNT = 10_000

_PDF_HYPHEN = "\x02"  # what a PDF leaves where a word was broken across lines
_A_DIGIT = re.compile(r"[\d½¼¾⅓]")
_MARKUP = re.compile(r"[*_`|†‡]+")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]|\[([^\[\]]*)\]\([^()\s]*\)")
# What looks like a stat, being a short word and a number, but has a label that we don't know.
_ANOTHER_STAT = re.compile(
    r"(?:^|(?<=[\d,;)'\"]\s))(?!(?:a?ac|hd|hp|mv|move?|fly|swim|att?|atk|b?ab|thac|d|dam|dmg|xp|cl|na|no|tt|al"
    r"|lvl?|sv|save|ml|mrl|mor|str|dex|con|int|wis|cha|or|and|to|by|in|on|at|of|vs|x)(?![a-z]))"
    r"[a-z]{1,4}:?\s?(?:[2-9]|1[0-9])(?=[,;.)]|\s[a-z]{2}\s?[0-9]|\s*$)"
)
_HIT_DICE, _MORALE, _APPEARING = map(labelled, (labels.HIT_DICE, labels.MORALE, labels.NUMBER_APPEARING))
_HAS_HIT_DICE, _HAS_ARMOUR = (labelled(each, A_NUMBER) for each in (labels.HIT_DICE, labels.ARMOUR))
_LEVEL = re.compile(rf"(?:[,;]\s*|\s(?=lv\b)){labelled(labels.LEVEL).pattern}([0-9]{{1,2}})\b")
_WISDOM = labelled(labels.WISDOM, r"([-+]\s?[0-9]{1,2}|0)\b")
# The value after a Hit Dice label. In `HD 1 hp` it includes the hit points, which are all that the creature
# has. In `HD 1 hp 5` they are another stat.
_DICE_VALUE = re.compile(
    r"(?:<\s?)?[0-9½¼¾⅓.]+(?:\s?½|\s1/2|/[0-9]+|d[0-9]+)?(?:\s?[-+]\s?[0-9]+(?:[-d][0-9]+)?|\+)?"
    r"(?:\s?(?:hp|hit\spoints?)\b(?!\s?:?\s?[0-9]))?"
)
_ANOTHER_VALUE = re.compile(r"(?:\s?\([^()]{1,12}\))?\s?(?:to|or|/|-)\s?[0-9]")
_OUTDOORS = re.compile(rf"\s?\(({AMOUNT})\)|(?:,\s?)?wild\s({AMOUNT})")
_ABBREVIATED_MORALE = labelled("ml", A_NUMBER)


@dataclass(frozen=True, slots=True)
class StatLine:
    name: str  # empty if no name could be made out
    count: str | None  # how many there are, as dice or a number
    count_outdoors: str | None
    hit_dice: int | None  # 0 for less than one
    morale: int | None
    save: PrintedSave | None
    wisdom: int | None  # the bonus, not the score
    # The terms that a referee may add to a stat line.
    faction: str | None
    wants: tuple[Offer, ...] | None
    scorns: tuple[Offer, ...] | None
    best: str | None
    mood: str | None
    mindless: bool
    doubts: tuple[str, ...]  # sentences that tell the referee what could not be read
    other_names: tuple[str, ...]  # if there are any, the referee must choose before a player is told one


def holds_stat_line(text: str) -> bool:
    """Tell whether running text holds a stat line.

    `HD 2` or `ML 7` is enough. Otherwise it takes two weaker signs, such as an armour class and a save.
    """
    if not _A_DIGIT.search(text):
        return False
    folded = fold(_without_markup(text))
    if _HAS_HIT_DICE.search(folded) or _ABBREVIATED_MORALE.search(folded):
        return True
    signs = (pattern.search(folded) for pattern in (_HAS_ARMOUR, _LEVEL, labels.DICE_BEFORE_LABEL))
    return sum(map(bool, (*signs, _morale(folded, []), read_save(folded, [])))) > 1


def begins_with_a_stat(text: str) -> bool:
    return labels.next_stat(fold(_without_markup(text))) == 0


def name_and_number(text: str) -> str:
    """Return what the players are told of a creature, such as `5 goblins`, or "" if its name is in doubt."""
    head = _head(text)
    count = int(head.amount) if head.amount and head.amount.isdigit() else None
    return counted(head.name.text, count) if head.name.text and not head.name.others else ""


def is_counted_name(text: str) -> bool:
    """Tell whether text is only a count and a short name: `5 goblins`, not `5 goblins who know the way`."""
    words, head = _without_markup(text).split(), _head(text)
    return bool(head.amount) and len(head.name.text.split()) + 1 == len(words) <= 3


def readable_stat_line(text: str) -> StatLine | None:
    """Read a stat line, or return None where `read_stat_line` would refuse it."""
    try:
        return read_stat_line(text)
    except Refusal:
        return None


def read_stat_line(text: str) -> StatLine:
    visible = _drop_spoilers(text)
    doubts = [f"I left out the spoiler {quoted(each)}." for each in spoilers_in(text) if visible != text]
    terms, rest, unread = take_terms(_first_creature(_without_markup(visible), doubts))
    start = labels.next_stat(fold(rest))
    folded, head = fold(rest[start:]) if start is not None else "", _head(text)
    hit_dice, morale = _hit_dice(folded, doubts), _morale(folded, doubts)
    save = read_save(folded, doubts) or read_unlabelled_save(folded, doubts)
    wisdom = int("".join(found[1].split())) if (found := _WISDOM.search(folded)) else None
    if (hit_dice, morale, save, wisdom) == (None, None, None, None):
        raise Refusal(
            f"I found no Hit Dice, morale or save in {quoted(text, 80)}. {' '.join(doubts)} "
            "A stat line looks like `2d4 goblins: HD 1-1, ML 7`."
        )
    if morale is None and wisdom is None and (other := _ANOTHER_STAT.search(without_saves(folded))):
        doubts.append(f"I don't know what {quoted(other[0])} is. Morale is `ML 7`, and a save is `Save F2`.")
    doubts += [*unread, *head.doubts]
    count, outdoors = (head.amount, None) if head.amount else _appearing(folded, doubts)
    if head.unread and not count:
        doubts.append(f"I did not take {quoted(head.unread[0])} for their number, so there is one of them.")
    return StatLine(
        head.name.text,
        _read_or_doubt(_checked_count, count, doubts),
        _read_or_doubt(_checked_count, outdoors, doubts),
        hit_dice,
        morale,
        save,
        wisdom,
        terms.get("faction", "")[:MAX_NAME_LENGTH] or None,
        _offers(terms.get("wants"), doubts),
        _offers(terms.get("scorns"), doubts),
        terms.get("best"),
        terms.get("mood"),
        "mindless" in terms and terms["mindless"].casefold() not in ("no", "false"),
        tuple(doubts),
        head.name.others,
    )


def _head(text: str) -> Head:
    """Read the name and count that come before the numbers, leaving out the referee's terms."""
    rest = take_terms(_without_markup(_drop_spoilers(text))).rest
    return read_head(re.sub(r"\([^\w(]*\)|(?<=[,.;])(?:\s*[,.;])+", "", rest[: labels.next_stat(fold(rest))]))


def _drop_spoilers(text: str) -> str:
    """Remove the spoilers, unless they hold all the numbers, as when a line is copied whole from a chat."""
    visible = without_spoilers(text)
    return text if visible != text and holds_stat_line(text) and not holds_stat_line(visible) else visible


def _without_markup(text: str) -> str:
    """Remove Markdown, blank lines and the stars that Hit Dice carry."""
    visible = _LINK.sub(r"\1\2", INVISIBLE.sub("", text).replace(_PDF_HYPHEN, ""))
    lines = (" ".join(_MARKUP.sub(" ", line).split()) for line in visible.splitlines())
    return "\n".join(filter(None, lines)).replace(" :", ":").replace(" ,", ",")


def _first_creature(stats: str, doubts: list[str]) -> str:
    """Cut the text off where a second creature begins, and add a doubt if there is one.

    A second begins where armour and Hit Dice both come again, or where one does if the text never gives the
    other.
    """
    folded = fold(stats)
    uses = [[found.start() for found in each.finditer(folded)] for each in (_HAS_ARMOUR, _HAS_HIT_DICE)]
    if not any(uses) or any(len(each) == 1 for each in uses):
        return stats
    doubts.append("There is more than one creature here, and I read only the first.")
    return stats[: min(each[1] for each in uses if each)]


def _hit_dice(folded: str, doubts: list[str]) -> int | None:
    before = labels.DICE_BEFORE_LABEL.search(folded)
    given = [value for value in values(_HIT_DICE, folded) if re.match(A_NUMBER, value)]
    if not given and (level := _LEVEL.search(folded)):
        return int(level[1])
    if (value := next(iter(given or ([before[1]] if before else values(_HIT_DICE, folded))), None)) is None:
        return None
    if points := re.match(r"[0-9]{2,}(?:-[0-9]+)?\s?(?:hp|hit\spoints)\b(?!\s?:?\s?[0-9])", value):
        doubts.append(f"It has {quoted(points[0])} in place of Hit Dice.")
        return None
    found = _DICE_VALUE.match(value)
    try:
        hit_dice = read_hit_dice(found[0].rstrip(".") if found else "?")
        if not (found and _ANOTHER_VALUE.match(value, found.end())):
            return hit_dice
    except Refusal:
        if not (lowest := re.match(r"([1-9][0-9]?)\s?[-/]\s?[0-9]", value)):
            doubts.append(f"I can't read the Hit Dice {quoted(first_clause(value))}.")
            return None
        hit_dice = int(lowest[1])
    doubts.append(f"The Hit Dice {quoted(first_clause(value))} are a range, so I took the lowest.")
    return hit_dice


def _morale(folded: str, doubts: list[str]) -> int | None:
    given = list(values(_MORALE, folded))
    for value in given:
        if (found := re.match(r"[0-9]{1,2}\b(?!\s?%)", value)) and 2 <= int(found[0]) <= 12:
            if _ANOTHER_VALUE.match(value, found.end()):
                doubts.append(
                    f"The morale {quoted(first_clause(value))} gives a choice, so I took the first."
                )
            return int(found[0])
    if given and not given[0].startswith("check"):
        doubts.append(f"The morale {quoted(first_clause(given[0]))} is no score from 2 to 12.")
    return None


def _appearing(folded: str, doubts: list[str]) -> tuple[str | None, str | None]:
    """Read the number appearing in a dungeon and outdoors. If either is 0 or missing, use the other."""
    for value in values(_APPEARING, folded):
        inside = re.match(AMOUNT, value)
        outside = _OUTDOORS.match(value, inside.end() if inside else 0)
        amounts = [
            as_dice(each) for each in (inside and inside[0], outside and (outside[1] or outside[2])) if each
        ]
        if amounts := [each for each in amounts if each.strip("0")]:
            return amounts[0], amounts[-1]
        if not value.startswith(("of", "at")):  # as in No. of Attacks
            doubts.append(f"I can't read the number appearing {quoted(first_clause(value))}.")
    return None, None


def _offers(typed: str | None, doubts: list[str]) -> tuple[Offer, ...] | None:
    """Read a list of kinds of offer. An item that is not one becomes a doubt, and the rest are kept."""
    items = re.split(r"(?i),|\s(?:and|or)\s", typed or "")
    read = [each for item in items if (each := _read_or_doubt(read_offers, item.strip(), doubts)) is not None]
    return tuple(offer for offer in OFFERS if any(offer in each for each in read)) if read else None


def _checked_count(dice: str) -> str:
    if not 0 < parse_amount(dice).high <= MAX_COUNT:
        raise Refusal(f"The number {quoted(dice)} is not from 1 to {MAX_COUNT:,}.")
    return dice


def _read_or_doubt[T](read: Callable[[str], T], text: str | None, doubts: list[str]) -> T | None:
    """Call `read` on the text, if there is any. A refusal is added to `doubts`, and gives None."""
    try:
        return read(text) if text else None
    except Refusal as refusal:
        doubts.append(str(refusal))
        return None
