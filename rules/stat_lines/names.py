"""Telling a creature's name, which the players see, from any note that runs on from it."""

import re
from typing import NamedTuple

from rules.dice.spelling import fold

MAX_NAME_LENGTH = 80
EDGES = " \n:;,.-–—([="

_LINKING_WORDS = (
    "a|an|as|at|by|in|on|to|or|and|but|for|from|with|near|behind|under|inside|within|above|below|beneath|like|if"
    "|when|who|that|which|is|are|was|has|have|can|will|not|really|actually|secretly|asleep|awake|aka|wants|scorns"
)
# Where a note begins after a name. It looks for words in lower case, so `Will the Unending` is all name.
_A_NOTE = re.compile(
    rf"""(?<!\bm[ae]n)\s(?:{_LINKING_WORDS})(?![\w-])  # orcs in ambush, but not men at arms
    | \s(?i:posing|disguised|pretending|as)\s
    | \s[a-z]{{2,}}(?:(?<!l)(?<!th)(?<!pudd)(?<!\bbe)ing|[^e\W]ed)  # an ogre sleeping, but not a changeling
      (?=$|\s(?:{_LINKING_WORDS}|the)\b)
    | (?:(?<=[^\Wsui]s)|(?<=\Bmen))\s(?!(?:of|the)\b)(?=[a-z])  # any word after a plural
    | [,;]\s(?=[a-z0-9]) | \s[-–—=] | [{{}}\[\]<>] | \s?\((?=[^)]*\b[a-z]{{3}})
    | \s[-+]?[0-9](?!\w*(?:st|nd|rd|th)\b)""",
    re.VERBOSE,
)
_A_SECRET = re.compile(
    r"(?i)\b(?:disguised|hidden|hiding|illusory|fake|false|secret|polymorphed|charmed|possessed|mindless)\s+(?=\w)"
)
_A_DISGUISE = re.compile(r"\b(?:as|like|to be|(?:form|shape|guise) of)\s+(?:an?\s+)?([^(),;]+)")
_MAX_WORDS = 5  # a name in lower case that is longer than this is in doubt


class Name(NamedTuple):
    text: str  # the likeliest name, or empty if there is none
    others: tuple[str, ...] = ()  # other names that the referee might want; if any, the name is in doubt


def read_name(clause: str) -> Name:
    """Read a name from a clause. If any of the clause reads as a note or a secret, offer `others` too."""
    whole = re.sub(r"^[Aa]n?\s", "", " ".join(clause.split())).strip(EDGES)
    note = _A_NOTE.search(whole)
    short = _tidy(_A_SECRET.sub("", whole[: note.start()] if note else whole))
    if not note and short == _tidy(whole) and (len(short.split()) <= _MAX_WORDS or not short[1:].islower()):
        return Name(short)
    disguise = _A_DISGUISE.search(fold(whole))
    seeming = [_tidy(whole[slice(*disguise.span(1))])] if disguise else []
    return Name(short, tuple(each[:MAX_NAME_LENGTH] for each in (*seeming, whole) if each))


def has_a_note(name: str) -> bool:
    """Tell whether a note seems to run on from a name, as in `Mudfoot secretly serving the dragon`."""
    return bool(_A_NOTE.search(name))


def _tidy(name: str) -> str:
    name = " ".join(re.sub(r"\(.*?(?:\)|$)", " ", name).strip(EDGES).split())
    if len(name) > MAX_NAME_LENGTH or not any(map(str.isalpha, name)):
        return ""
    return name.capitalize() if name.isupper() else name
