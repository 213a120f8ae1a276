"""What comes before a creature's numbers: its name, how many there are, and perhaps a description."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rules.dice.spelling import fold
from rules.errors import quoted
from rules.stat_lines.counts import A_COUNT, AMOUNT, as_dice
from rules.stat_lines.names import EDGES, Name, read_name

_LEAD_IN = r"(?:[^\W\d]+\s){0,6}?(?:of|are|is|holds?|contains?|houses?)\s"  # as in "a pack of" or "there are"
_LEADING_COUNT = re.compile(
    rf"(?:{_LEAD_IN})??(?:{AMOUNT}[.)]?\s+(?={AMOUNT}\s))?({A_COUNT})"
    r"(?:\s?[x×])?\s+(?!(?:headed|legged|foot|feet|ft|level|hd|to|in)\b)(?=[^\W\d]|[0-9]+(?:st|nd|rd|th)\b)"
)
_TRAILING_COUNT = re.compile(rf"\(\s?[x×]?\s?({A_COUNT})\s?\)|(?:\s[x×]\s?|×\s?|,\s)({AMOUNT})(?:$|,)")
_IN_BRACKETS = re.compile(rf"(?i)[{{\[]+(?:dice:\s?|/r\s)?\s?({AMOUNT})\s?[}}\]]+|^\(({AMOUNT})\)(?=\s\w)")
# Words after a name that say where the creatures are or who is with them. They are safe to leave out, since
# they can't be about what the creatures seem to be.
_AFTER_THE_NAME = re.compile(
    r"\s(?:(?:are\s|is\s)?here\W*$|led\sby\b|(?:from|in)\s(?:area|room)s?\s[0-9][^a-z]*(?:(?:or|and)[^a-z]*)?$"
    r"|(?:and|with|plus)\s(?=[0-9]))"
)
_ANOTHER_COUNT = re.compile(
    rf"(?<![\w/'.,-])(?:{A_COUNT})(?![\w/'\"%-]|\s(?:feet|foot|ft|inch|hd|level|headed|legged|of\sthe))"
)
_MARKER = re.compile(r"(?:[-•>#\s]|[0-9]{1,3}[a-z]?[.)]\s)*")
# Goes before a full stop in a pattern, so that the stop in a title such as "St." does not match.
NOT_AFTER_A_TITLE = r"(?<!\bst)(?<!\b[mdf]r)(?<!\blt)(?<!\bmrs)(?<!\bsgt)(?<!\bcapt)"
_CLAUSE_END = re.compile(rf"(?:{NOT_AFTER_A_TITLE}\.|[!?;:])\s+|(?<![,\s])\s*\n\s*", re.IGNORECASE)
_MAX_NAME_WORDS = 6  # a clause of up to this many words may be all name
_IN_A_NAME = ("of", "the", "and", "in", "de", "von")


class Head(NamedTuple):
    name: Name
    amount: str | None  # how many there are, as dice or a number
    doubts: list[str]
    unread: list[str]  # other numbers in the text that could be the count, if none was found


def read_head(text: str) -> Head:
    text = _MARKER.sub("", _IN_BRACKETS.sub(lambda found: found[1] or found[2], text), count=1).rstrip()
    clauses = [each for part in _CLAUSE_END.split(text) if (each := part.strip(EDGES))]
    clause, is_sure = _naming_clause(text, clauses) if clauses else ("", True)
    amount, doubts = None, list[str]()
    if found := _count_at_the_start(clause):
        clause, amount = clause[found.end() :], found[1]
    elif found := _TRAILING_COUNT.search(fold(clause)):
        rest = clause[found.end() :].strip(EDGES)
        clause, amount = f"{clause[: found.start()]}{', ' * bool(rest)}{rest}", found[1] or found[2]
    elif clause and (found := _count_at_the_start(clauses[0])) and _are_alike(clause, clauses[0]):
        amount = found[1]  # as in `1d6 newts: Newt:`
    if tail := _AFTER_THE_NAME.search(fold(clause)):
        clause, beyond = clause[: tail.start()], clause[tail.start() :]
        doubts += [f"I left out {quoted(beyond)}."] if re.search("[0-9]", beyond) else []
    name = read_name(clause)
    if clauses and not name.text:
        doubts.append("I can't tell its name.")
    elif not is_sure:  # a description runs on from the name
        name = name._replace(others=name.others or (name.text,))
    unread = [
        each[0] for each in _ANOTHER_COUNT.finditer(fold(text)) if not fold(name.text).startswith(each[0])
    ]
    return Head(name, amount and as_dice(amount), doubts, [] if amount else unread)


def _are_alike(name: str, clause: str) -> bool:
    """Tell whether the clause holds the first four letters of any word of the name."""
    return any(word[:4] in fold(clause) for word in re.findall(r"[^\W\d]{3,}", fold(name)))


def _count_at_the_start(clause: str) -> re.Match[str] | None:
    return (
        None if re.match(r"One [A-Z][a-z]", clause) else _LEADING_COUNT.match(fold(clause))
    )  # as in One Eye


def _naming_clause(text: str, clauses: list[str]) -> tuple[str, bool]:
    """Pick the clause that names the creature, and say whether it is surely no more than the name.

    A bestiary puts the name first and then describes it. A room's key describes, and then names.
    """
    last, ends_a_sentence = _MARKER.sub("", clauses[-1], count=1), text.endswith(".")
    if text.endswith((":", "(")) and len(last.split()) <= 2 * _MAX_NAME_WORDS:
        return last, True
    if _count_at_the_start(last) and (len(clauses) == 1 or not ends_a_sentence):
        return last, True
    return _name_at_the_start(clauses[0], is_a_sentence=ends_a_sentence or len(clauses) > 1)


def _name_at_the_start(clause: str, *, is_a_sentence: bool) -> tuple[str, bool]:
    """Cut the name from the start of a clause, and say whether it is clear where the name ends.

    A command's option has no line breaks, so only the capitals show where a description begins.
    """
    words = clause.split()
    if len(words) <= _MAX_NAME_WORDS and _TRAILING_COUNT.search(fold(clause)):
        return clause, True
    if capitals := _count_leading(words, str.isupper) if len(words[0]) > 2 else 0:
        if capitals < len(words) and len(words[capitals - 1]) == 1:  # a description that begins with "A"
            capitals -= 1
        return " ".join(words[:capitals]), True
    titled = _count_leading(words, lambda word: word[0].isupper())
    rest = words[titled:]
    if titled and rest and rest[0][0].isdigit():  # as in Ogre 8' tall
        return " ".join(words[:titled]), False
    runs_on = (
        titled > 1
        and rest
        and rest[0] not in _IN_A_NAME
        and rest[0][0] != "("
        and (is_a_sentence or len(rest) > 2)
    )
    if len(words) <= _MAX_NAME_WORDS and not runs_on:
        return clause, True
    return " ".join(words[: max(titled - 1, 0)]), False


def _count_leading(words: list[str], fits: Callable[[str], bool]) -> int:
    """Count the words at the start of the list that `fits` accepts."""
    return next((place for place, word in enumerate(words) if not fits(word)), len(words))
