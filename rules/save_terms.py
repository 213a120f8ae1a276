"""What the words of a trap or a call say about its saving throw: which one, its bonus, and what it is worth.

The words are cut into phrases. A phrase counts only if all of it is understood, so `+2 if gloved` is asked
about and never applied.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, cast, get_args

from rules.dice.spelling import A_NUMBER, fold, whole
from rules.errors import quoted
from rules.house import Column, OnSave

SAVE = r"\bsav(?:es?|ed|ing throws?)\b"
_DENIAL = rf"\b(?:no|without(?: a)?|cannot|can't|can not)(?: \w+)? {SAVE}|{SAVE} (?:is |are )?not\b(?! made)"
_COLUMNS = (
    r"(?P<death>death(?: ray)?|poison\w*|venom\w*)|(?P<wands>(?:magic )?wands?)"
    r"|(?P<paralysis>paraly\w+|petrif\w+|(?:(?:turn(?:ing)? )?to|into|vs|versus|against) stone)"
    r"|(?P<breath>(?:dragon )?breath(?: weapons?| attacks?)?)|(?P<spells>spells?|magic|staves)"
)
_A_COLUMN = re.compile(rf"\b(?:{_COLUMNS})\b")
_TERM = re.compile(
    rf"""[\s:/=]*(?:
      (?P<denied>{_DENIAL.replace(" ", "[ ]")})
    | (?P<bonus>[-+][ ]?\d\d?)(?![\d%]|d\d)
      (?![ ](?:to|on)[ ](?:all[ ])?sav(?:es|ing[ ]throws))
    | (?P<half>half|halve[sd]|1/2|½)
    | (?P<none>negate[sd]?|avoid(?:s|ed)?|none|nothing|no[ ](?:damage|effect)|unless|or[ ]take[ ]damage)
    | (?P<full>regardless|either[ ]way)
    | (?P<save>{SAVE.replace(" ", "[ ]")})
    | {_COLUMNS.replace(" ", "[ ]")}
    | or[ ]take[ ]full | vs | versus | against | an? | the | at | with | to | on | for | by | if | is | and
    | must | may | can | gets? | takes? | makes? | made | success(?:ful)? | pass(?:e[sd])? | allowed | applies
    | damage | dmg | bonus | penalty | roll | victims? | they | everyone | all | each | it | only | of
    )(?!\w)""",
    re.VERBOSE,
)
_PHRASE_END = re.compile(r"(?<=\bor die)\b|[,;()]|\.(?!\d)|\s-\s(?!\d)")
_OTHERWISE = re.compile(r"\bor\b(?! take (?:full|damage))")
# A bonus that may be for the save, since it names nothing else, as `-2 to attacks` would.
_A_LOOSE_BONUS = re.compile(
    rf"(?<![\w%])([-+] ?\d\d?)(?=(?: bonus| penalty)?"
    rf"(?:$| (?:if|for|when|unless|with|vs)\b|(?: \w+){{0,2}} {SAVE}))"
)
_A_WORD = re.compile(r"\s*\S+")
_A_NUMBER = re.compile(r"(?<![\w%/])([-+] ?)?(\d\d?)(?![\w%/'])")
_A_BONUS_IN_WORDS = re.compile(rf"(?=.*\b(?:(?P<plus>bonus|plus)|penalty|minus)\b).*?\b({A_NUMBER})")
_SPEAKS_OF_DAMAGE = re.compile(r"\b(?:damage|dmg|half|halve|negate|avoid|fail|to (?!the |sav|stone)[a-z])")
# Words outside any phrase about the save, which may still say what a made save leaves.
_SPEAKS_OF_THE_OUTCOME = re.compile(
    r"\b(?:(?:no|half|full) damage|to avoid|dodge|negate|nothing if|regardless|either way"
    r"|(?:if|on|unless)(?: \w+){0,2} (?:pass|succe|fail|ma[kd]e))"
)
_ON_SAVE_LABELS = {"half": "Half the damage", "none": "No damage", "full": "All of the damage"}


class SaveQuestion(NamedTuple):
    """A question about some words. Giving its `option` one of the `answers` settles it."""

    question: str
    option: str
    answers: dict[str, str]  # each value that the option could take, with its label


@dataclass(slots=True)
class SaveTerms:
    """What the words have said about a save so far. `read_save_terms` fills it in."""

    is_named: bool = False  # the words speak of a save
    is_denied: bool = False  # the words say that there is no save
    column: Column | None = None  # the save that was named, as in "save vs poison"
    bonus: int | None = None
    on_save: OnSave | None = None
    doubts: list[SaveQuestion] = field(default_factory=list)


def read_save_terms(text: str, terms: SaveTerms, *, has_save: bool) -> bool:
    """Add what the text says about a save to `terms`, and return whether it says nothing else.

    Without `has_save`, a phrase such as `at -4` is left alone, since there is no save for it to be about.
    """
    is_only_save_terms, follows_an_effect = True, False
    for phrase, otherwise in _phrases(text):
        found, unread = _terms_in(phrase)
        says_save = "save" in found or "denied" in found
        if says_save or (has_save and not unread):
            is_understood = not unread or f"vs {unread}" in re.sub("versus|against", "vs", phrase)
            is_sure = is_understood and not _A_NUMBER.search(unread) and (says_save or not follows_an_effect)
            _apply(terms, phrase, found, unread, is_sure=is_sure)
            is_only_save_terms = is_only_save_terms and is_sure and not unread
        else:
            otherwise = f"{phrase} {otherwise}".strip()
        if otherwise:
            is_only_save_terms, follows_an_effect = False, otherwise != "die"
            if has_save and (loose := _A_LOOSE_BONUS.search(otherwise)):
                terms.doubts.append(_ask_about_a_bonus(terms, otherwise, loose[1]))
            terms.doubts += doubts_about_the_outcome(otherwise) if has_save else []
    return is_only_save_terms


def begins_with_save_terms(text: str) -> bool:
    """Tell whether the text's first phrase is all about a save, as in `no damage on a save`."""
    phrase = next(_phrases(text), ("", ""))[0]
    found, unread = _terms_in(phrase)
    could_end_the_damage = _A_COLUMN.match(phrase) or re.match(r"[-+] ?\d+ (?!to|on)|and\b|1/2", phrase)
    return bool({"save", "denied"} & found.keys()) and not (unread or could_end_the_damage)


def begins_with_a_denial(text: str) -> bool:
    """Tell whether the text's first phrase says that there is no save."""
    return "denied" in _terms_in(next(_phrases(text), ("", ""))[0])[0]


def doubts_about_the_outcome(words: str) -> list[SaveQuestion]:
    """Ask what a made save leaves, if words that were not understood hint at it, as `dodge to avoid` does."""
    return [_ask_about_the_damage(words)] if _SPEAKS_OF_THE_OUTCOME.search(words) else []


def column_in(text: str) -> Column | None:
    found = _A_COLUMN.search(text)
    return cast(Column, found.lastgroup) if found else None


def _phrases(text: str) -> Iterator[tuple[str, str]]:
    """Split text into phrases, each paired with what follows its "or": the result of a failed save."""
    plain = " ".join(re.sub(r"\b(?:vs|v)\b\.?", "vs ", fold(text)).split())
    for each in _PHRASE_END.split(plain):
        phrase, otherwise = [*_OTHERWISE.split(each, maxsplit=1), ""][:2]
        if each.strip():
            yield phrase.strip(), otherwise.strip()


def _terms_in(phrase: str) -> tuple[dict[str, str], str]:
    """Find the first save term of each kind in a phrase, and return them with the words left unread.

    A second bonus counts as unread.
    """
    found: dict[str, str] = {}
    unread, at = [], 0
    while word := _TERM.match(phrase, at) or _A_WORD.match(phrase, at):
        if word.re is not _TERM or (word.lastgroup == "bonus" and "bonus" in found):
            unread.append(word[0].strip())
        elif word.lastgroup:
            found.setdefault(word.lastgroup, word[word.lastgroup])
        at = word.end()
    if re.search(SAVE, phrase):  # as in "save-or-die"
        found.setdefault("save", "save")
    return found, " ".join(unread)


def _apply(terms: SaveTerms, phrase: str, found: dict[str, str], unread: str, *, is_sure: bool) -> None:
    """Record one phrase's terms in `terms`. A bonus or an outcome that is in doubt becomes a question."""
    if "denied" in found:
        terms.is_denied = True
        return
    terms.is_named = terms.is_named or "save" in found
    terms.column = terms.column or column_in(re.split(SAVE, phrase, maxsplit=1)[-1])
    if bonus := found.get("bonus"):
        if is_sure and terms.bonus in (None, _number(bonus)):
            terms.bonus = _number(bonus)
        else:
            terms.doubts.append(_ask_about_a_bonus(terms, phrase, bonus))
    elif unread and (said := _A_BONUS_IN_WORDS.match(phrase)):
        terms.doubts.append(
            _ask_about_a_bonus(terms, phrase, f"{'+' if said['plus'] else '-'}{whole(said[2])}")
        )
    elif number := _A_NUMBER.search(unread):
        terms.doubts.append(_ask_about_a_bonus(terms, phrase, number[0] if number[1] else ""))
    outcomes = [each for each in get_args(OnSave) if each in found]
    if is_sure and len(outcomes) == 1 and terms.on_save in (None, outcomes[0]):
        terms.on_save = outcomes[0]
    elif outcomes or (unread and _SPEAKS_OF_DAMAGE.search(phrase)):
        terms.doubts.append(_ask_about_the_damage(phrase))


def _ask_about_the_damage(words: str) -> SaveQuestion:
    return SaveQuestion(f"After {quoted(words)}, what does a made save leave?", "on_save", _ON_SAVE_LABELS)


def _ask_about_a_bonus(terms: SaveTerms, phrase: str, bonus: str) -> SaveQuestion:
    bonuses = filter(None, (terms.bonus, bonus and _number(bonus)))
    answers = {str(each): f"{each:+} to every save" for each in bonuses}
    question = f"Does {quoted(phrase.strip())} change the saving throw?"
    return SaveQuestion(question, "save_bonus", answers | {"0": "Nothing is added to the save"})


def _number(signed: str) -> int:
    return int(signed.replace(" ", ""))
