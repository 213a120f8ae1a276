"""What a referee adds to a stat line anywhere after the name, such as `faction Mudfoot, wants food`."""

import re
from typing import NamedTuple

from rules.dice.spelling import fold
from rules.errors import quoted
from rules.parley import OFFERS
from rules.stat_lines.heads import NOT_AFTER_A_TITLE
from rules.stat_lines.labels import TERMS, next_stat

_TERM = re.compile(rf"(?<![\w-])({TERMS})(?![\w'-]):?")
# Words just before a term that show it to be part of a sentence, as in `they are not mindless`.
_IN_A_SENTENCE = re.compile(
    r"\b(?:a|(?i:an|the|no|not|never|their|its|his|her|this|that|who|which|is|are|at|they|he|she|it)"
    r"|A(?=\s[a-z]+\s$))\s(?:[a-z]+\s)?$|\s(?:[a-z]+\s){4}$"
)
_BEFORE_THE_NAME = re.compile(r"[\W\d]*(?:\d*d\d+[\W\d]*)?")
_END = re.compile(rf"[;():\n]|{NOT_AFTER_A_TITLE}\.(?:\s|$)|\b(?:al|tt|xp|att|dmg)\b")
_LISTS = ("wants", "scorns")
_PLURALS = {"want": "wants", "scorn": "scorns"}
_NEARLY_A_TERM = re.compile(
    rf"\b(?:like|love|hate|desire)s? (?:{'|'.join(OFFERS)}|gold)\b|\breactions?:? ?[-+] ?\d+"
    r"|(?<=[\d,;.(]) ?\b(?:hostile|friendly|suspicious|trusting)(?=[,;.)]|$)"
)
_MAX_LENGTH = 120
_MAX_TERMS = 20


class TakenTerms(NamedTuple):
    values: dict[str, str]  # each term's value, as it was typed
    rest: str  # the text without the terms
    doubts: list[str]


def take_terms(text: str) -> TakenTerms:
    """Take the referee's terms out of a stat line.

    A term's word is left in place if it begins the name. So is one that reads as description, with a doubt.
    """
    folded, terms, rest, doubts, taken = fold(text), dict[str, str](), [], [], 0
    every = list(_TERM.finditer(folded))
    if len(every) > _MAX_TERMS:
        doubts.append(f"I read only its first {_MAX_TERMS} terms.")
    for found in every[:_MAX_TERMS]:
        term, start = _PLURALS.get(found[1], found[1]), found.start()
        if term != "mindless" and _BEFORE_THE_NAME.fullmatch(folded, 0, start):  # as in `Best Boy`
            continue
        end = found.end() + _length_of_value(term, folded[found.end() : found.end() + _MAX_LENGTH])
        value = re.sub(r"(?i)[\s,]*\b(?:and|but)$", "", text[found.end() : end].strip(" ,"))
        is_an_adjective = term == "mindless" and fold(value) not in ("", "yes", "no", "true", "false")
        if is_an_adjective or _IN_A_SENTENCE.search(text[max(start - 30, taken) : start]):
            said = quoted(text[start:end], 40)
            doubts.append(f"I took {said} for description. To make it a term, set it off with commas.")
            continue
        if term in terms and term not in _LISTS:
            doubts.append(f"It has `{term}` twice, so I left out {quoted(text[start:end], 40)}.")
        elif value or term == "mindless":
            terms[term] = ", ".join(filter(None, (terms.get(term), value)))
        else:
            doubts.append(f"Nothing follows `{term}`.")
        rest.append(text[taken:start])
        taken = end
    left = "".join([*rest, text[taken:]])
    if near := _NEARLY_A_TERM.search(fold(left)):
        doubts.append(
            f"I took {quoted(near[0].strip())} for description. "
            "Terms look like `wants food, scorns coin, mood hostile`."
        )
    return TakenTerms(terms, left, doubts)


def _length_of_value(term: str, following: str) -> int:
    """Measure a term's value, which runs up to the next term, the next stat or the end of its clause."""
    stops = (
        _TERM.search(following),
        _END.search(following),
        term not in _LISTS and re.search(",", following),
    )
    stat = next_stat(following)
    return min([len(following) if stat is None else stat, *(each.start() for each in stops if each)])
