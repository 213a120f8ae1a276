"""Finding the stat lines in running text, where they may be wrapped, in brackets, or under a name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.dice.spelling import fold
from rules.stat_lines import labels
from rules.stat_lines.counts import A_COUNT
from rules.stat_lines.heads import NOT_AFTER_A_TITLE
from rules.stat_lines.reading import MAX_STAT_LINE_LENGTH, holds_stat_line
from rules.stat_lines.terms import take_terms

_MAX_GAP = 200  # characters from one label to the next, which a list of attacks may fill
_MAX_GAP_PAST_A_STOP = 40  # characters from one label to the next, if a sentence ends between them
_MAX_NAME_WORDS = 6
_LINES_OF_DESCRIPTION = 6  # how far above its numbers a bestiary may put a creature's name

_MAY_HOLD_A_STAT_LINE = re.compile(r"hd|hit\s+di|ml\b|ac\b|armou?r\s+class|morale")
_ARMOUR, _HIT_DICE = labels.labelled(labels.ARMOUR), labels.labelled(labels.HIT_DICE)
_OPENER = re.compile(r"[(\[]\s*(?:([0-9d]{1,5})[,;]\s*)?$")  # an opening bracket, perhaps with a count
_STOP = re.compile(rf"{NOT_AFTER_A_TITLE}(?<!\bno)[.!?][\"”')]?\s+|\n\s*\n")
_AFTER_A_NAME = re.compile(r"[^\W\d]{2}\)?\s?(?:\([^()\n]*\))?(?:[:(]|\s[-–—])\s*$")
_BEGINS_A_CLAUSE = re.compile(r"(?:^|[\n:;,(\[–—-])[ \t]*$")
_A_TERM = re.compile(rf"[ \t]*(?:{labels.TERMS})\b|[^\n.]*[,;]\s?(?:{labels.TERMS})\b")
_COUNTED_NAME = re.compile(rf"(?<![\w'’/-])(?:{A_COUNT})\s+(?:[^\W\d][\w'’-]*\s+){{0,2}}[^\W\d][\w'’-]*$")
_PROPER_NAME = re.compile(r"(?<=[a-z,] )(?:[A-Z][\w'’-]*(?: (?:of|the))* )*[A-Z][\w'’-]*$")
_AFTER_AN_ARTICLE = re.compile(
    r".*\b(?:an?|the|this|these|his|her|its|their)\s+((?:[\w'’-]+\s+){0,2}[\w'’-]+)$"
)


class FoundStatLine(NamedTuple):
    text: str  # the stat line on one line, with its name first
    at: int  # where its numbers begin in the text that was searched


def find_stat_lines(text: str) -> Iterator[FoundStatLine]:
    folded = fold(text)
    if not _MAY_HOLD_A_STAT_LINE.search(folded):
        return
    runs, taken = [run for run in _runs_of_labels(folded) if _is_a_stat_line(folded, run)], 0
    for place, run in enumerate(runs):
        start, following = run[0], runs[place + 1][0] if place + 1 < len(runs) else len(text)
        end = _end_of_stat_line(text, folded, run, following)
        before, terms = _without_terms(text[max(taken, start - 1_000) : start])
        if (opener := _OPENER.search(before, max(len(before) - 10, 0))) is None:
            name = _name_in(before)
        elif (name := _name_in(before[: opener.start()] + "(")) and opener[1]:
            name += f" ({opener[1]})"
        stats = " ".join((text[start:end] + terms).split())
        yield FoundStatLine((f"{name}: {stats}" if name else stats)[:MAX_STAT_LINE_LENGTH], start)
        taken = end


def _without_terms(before: str) -> tuple[str, str]:
    """Take out any terms that stand between a name and its numbers, so that they can follow the numbers.

    Return the text without them, and the terms written out to go on the end of the stat line.
    """
    above, gap, line = before.rpartition("\n")
    terms, rest, _ = take_terms(line)
    if not terms:
        return before, ""
    opener = " (" if line.rstrip().endswith("(") else ": "
    return above + gap + rest.rstrip(" ,.;:()") + opener, "".join(
        f"; {name} {value}" for name, value in terms.items()
    )


def _runs_of_labels(folded: str) -> Iterator[list[int]]:
    """Group the positions of stat labels, such as AC and HD, into one list for each creature."""
    run: list[int] = []
    kinds: set[object] = set()
    for at in labels.every_stat(folded):
        kind = next((each for each in (_ARMOUR, _HIT_DICE) if each.match(folded, at)), None)
        if run:
            between = folded[run[-1] : at]
            has_stop = bool(_STOP.search(between))
            has_break = has_stop or "\n" in between
            is_another = kind and (
                len(kinds) == 2
                or (has_stop and not kinds)
                or (has_break and kind in kinds)
                or ((has_break or kind in kinds) and _AFTER_A_NAME.search(between[-80:]))
            )
            is_another = is_another or _closing_bracket(folded, run[0], at) is not None
            if is_another or len(between) > (_MAX_GAP_PAST_A_STOP if has_stop else _MAX_GAP):
                # Labels on the same line as the new creature's name are its own, even before its armour.
                line = folded.rfind("\n", run[0], at)
                own = [each for each in run if each > line >= 0]
                own = own if own and _AFTER_A_NAME.search(folded[line : own[0]]) else []
                yield run[: len(run) - len(own)]
                run, kinds = own, set()
        if run or kind or _BEGINS_A_CLAUSE.search(folded[max(at - 10, 0) : at]):
            run.append(at)
            kinds |= {kind} if kind else set()
    if run:
        yield run


def _is_a_stat_line(folded: str, run: list[int]) -> bool:
    """Tell whether a run of labels is a stat line.

    One label is enough after a name, as in `Ogre: HD 4`, but not in a sentence such as `those of HD 4 flee`.
    """
    if len(run) == 1 and not re.search(r"[:(,]\s*$", folded[max(run[0] - 5, 0) : run[0]]):
        return False
    has_armour = any(_ARMOUR.match(folded, at) for at in run[:4])  # an adventurer has no Hit Dice
    return (has_armour and len(run) > 2) or holds_stat_line(folded[run[0] : run[-1] + 30])


def _end_of_stat_line(text: str, folded: str, run: list[int], following: int) -> int:
    """Find where a stat line ends: at its closing bracket, or else with its last line or sentence."""
    limit = min(following, run[-1] + _MAX_GAP * 2)
    if (bracket := _closing_bracket(text, run[0], limit)) is not None:
        return bracket
    for stop in re.finditer(
        rf"\n|{NOT_AFTER_A_TITLE}\.\s+(?=[^\W\d])|;\s*(?=[^;]*[:(]\s*$)", folded[run[-1] : limit]
    ):
        at, after = run[-1] + stop.start(), run[-1] + stop.end()
        is_wrapped = stop[0] == "\n" and (text[at - 1] in ",;" or text[after : after + 1].islower())
        begins_the_next = limit == following < len(text) and "\n" not in text[after:limit]
        if begins_the_next or not (is_wrapped or _A_TERM.match(folded, after, limit)):
            return at
    return limit


def _closing_bracket(text: str, start: int, limit: int) -> int | None:
    """Find where the bracket that opens just before `start` closes, if there is one and before `limit`."""
    if _OPENER.search(text[max(start - 10, 0) : start]):
        depth = 1
        for bracket in re.finditer(r"[][()]", text[start : min(limit, start + MAX_STAT_LINE_LENGTH)]):
            if not (depth := depth + (1 if bracket[0] in "([" else -1)):
                return start + bracket.start()
    return None


def _name_in(before: str) -> str:
    """Find a creature's name, with any count, in the text before its numbers.

    The players are told the name, so a whole sentence is never used. The result is empty if no name stands
    out.
    """
    *above, line = before.split("\n")
    is_aside, line = before.rstrip().endswith("("), line.strip(" \t:(–—-•*>,")
    if not line and not before.rstrip().endswith((":", "(")):
        titles = (
            each.strip(" \t#-•*>") for each in [*filter(str.strip, above)][::-1][:_LINES_OF_DESCRIPTION]
        )
        return _title_among(list(titles))
    if above and re.search(r"[^\W\d][,:(]?$|(?:^|[a-z] )[0-9d]+$", above[-1]):
        is_wrapped = (
            is_aside or not line or line[0].islower() or (line[0].isalpha() and above[-1][-1].isdigit())
        )
        line = f"{above[-1]} {line}".strip(" :(") if is_wrapped else line
    clause = line[max((stop.end() for stop in _STOP.finditer(fold(line))), default=0) :].lstrip(" ,;.)")
    if not is_aside:  # as in "The innkeeper, secretly a werewolf:"
        clause = re.sub(r"^([^,]{3,40}),\s+[a-z]+ly\b.*|^([^,]{3,40}),\s+(?:an?|who)\s.*", r"\1\2", clause)
    if len(clause.split()) <= (
        2 if is_aside and not clause.istitle() else _MAX_NAME_WORDS
    ) and not clause.startswith("and "):
        return clause
    if found := _COUNTED_NAME.search(fold(clause)) or _PROPER_NAME.search(clause):
        return clause[found.start() :]
    return clause[found.start(1) :] if (found := _AFTER_AN_ARTICLE.match(fold(clause))) else ""


def _title_among(lines: list[str]) -> str:
    """Pick a creature's name from the lines above its numbers, which are given nearest first.

    A `Name:` line wins, and a line whose words all have capitals wins over a short description.
    """
    if labelled := next((line[5:].strip() for line in lines if line.lower().startswith("name:")), ""):
        return labelled
    titles = [line for line in lines if could_be_a_name(line)]
    return next(
        (line for line in titles[:2] if line == line.title() or line.isupper()), next(iter(titles), "")
    )


def could_be_a_name(line: str) -> bool:
    return (
        0 < len(line.split()) <= _MAX_NAME_WORDS
        and line[0].isalnum()
        and not (line[0].islower() or line[-1] in ".,;!?")
    )
