"""The lines of a key that begin with a label, such as `Trap:` or `Door:`."""

import re
from typing import NamedTuple

from readers.keys.model import Options, Shut
from readers.keys.numbering import NUMBER
from rules.dice.spelling import fold
from rules.errors import Refusal, nearest, quoted
from rules.save_terms import column_in

MAX_NAME_LENGTH = 60
LABEL = re.compile(
    r"(?i)(title|trap|thing|door|exit|(?:secret|concealed|hidden) door|hidden|noise|faction|level)"
    r"\s*[:：]\s*(\S.*)"
)
_MAX_NAME_WORDS = 8
_MAX_BARE_NAME_WORDS = 4  # the limit for a name that has no options after it
_GIVES_IT_AWAY = re.compile(r"(?i)\b(?:trap(?!\s?door)|poison|illus|false\b|fake\b|mimic|alarm|key\b)")
_TRAP_WORDS = {
    "trap level": "trap_level",
    "level": "trap_level",
    "save against": "save_against",
    "save bonus": "save_bonus",
    "on save": "on_save",
    "saves?(?: vs\\.?| versus)?": "save_against",
    "when safe": "when_safe",
    **{name: name for name in ("damage", "effect", "description", "notes", "chance", "clue", "hits")},
    **{name: name for name in ("resets", "decoy", "open")},
}
_FACTION_WORDS = {name: name for name in ("standing", "table", "wants", "scorns", "rival", "notes")}
_HITS = {"everyone": "all", "everybody": "all", "front rank": "front", "the front rank": "front"}
_SHUT = re.compile(r"(?i)[\s,;(]{1,4}(?:and )?(?:it is |is )?(stuck|locked)\b[\s.)]*")
_TO_A_NUMBER = re.compile(
    rf"(?i)(.*?)[\s,;]{{0,3}}(?:\b(?:leads? |leading )?to\b|--?>|→)\s*(?:room |area )?#?({NUMBER}(?:/\d+)?)"
    r"(?![\w'’\"])(.*)"
)
_TO_A_NAME = re.compile(r"(?i)(.*?)[\s,;]{0,3}(?:\b(?:leads? |leading )?to\b|--?>|→)\s*([^,;.]+)(.*)")


class Door(NamedTuple):
    name: str
    to: str  # a room's number or its name, or empty if none is given
    shut: Shut
    is_whole: bool  # the line says nothing more than these fields hold


def read_trap(text: str, *, in_view: bool) -> Options:
    """Read a `Trap:` or `Thing:` line into the options of `/trap set`.

    A thing, which is `in_view`, is a decoy unless it has a level, damage or an effect.
    """
    options = _read_options(text, _TRAP_WORDS)
    if save := options.pop("save_against", ""):
        if (
            len(save.split()) > 2
            or not (column := column_in(fold(f"vs {save}")))
            or re.search(r"\d|\bor\b", save)
        ):
            said = (
                f"save {save}"
                if re.match(r"(?i)[-+]|(?:at|or|for|to|with|negates)\b", save)
                else f"save vs {save}"
            )
            options["effect"] = "; ".join(filter(None, [said, options.get("effect")]))
        else:
            options["save_against"] = column
    if "chance" in options:
        options["chance"] = re.sub(r"[-\s]in[-\s]6$|/6$", "", options["chance"])
    if "hits" in options:
        options["hits"] = _HITS.get(options["hits"].lower(), options["hits"].lower())
    for flag in options.keys() & {"resets", "decoy", "open"}:
        if (said := options.pop(flag).lower()) in ("", "yes", "true"):
            options[flag] = "True"
        elif said not in ("no", "false"):
            raise Refusal(f"`{flag}` stands alone, without {quoted(said, 40)}.")
    if in_view and not options.keys() & {"trap_level", "damage", "effect"}:
        options["decoy"] = "True"
    return options


def read_faction(text: str) -> Options:
    return _read_options(text, _FACTION_WORDS)


def read_door(text: str, *, secret: bool) -> Door:
    """Read a door's line. Its name is public, so where it leads is never part of that."""
    said = {found[1].lower() for found in _SHUT.finditer(f" {text}")}
    shut: Shut = "locked" if "locked" in said else "stuck" if said else ""
    plain = _SHUT.sub(" ", f" {text}").strip()
    found = _TO_A_NUMBER.fullmatch(plain)
    name, to, rest = found.groups() if found or (found := _TO_A_NAME.fullmatch(plain)) else (plain, "", "")
    name, *more = re.split(r"[,;(]|\.\s|\s[-–—]\s", re.split(r"(?i)\s+to\s", name)[0], maxsplit=1)
    name, is_whole = name.strip(" .") or "Door", not "".join([*more, rest]).strip(" .,;")
    is_telling = not secret and bool(_GIVES_IT_AWAY.search(name))
    is_a_name = is_whole and len(name.split()) < _MAX_BARE_NAME_WORDS and not is_telling
    if not (is_a_name or re.fullmatch(rf"(?i){NUMBER}(?:/\d+)?", to)):
        raise Refusal("It reads as a description. A door is written as `Door: Low door to 2, stuck`.")
    if is_telling:
        return Door("Door", to.strip(), shut, False)
    return Door(_checked_name(name[0].upper() + name[1:]), to.strip(), shut, is_whole)


def _read_options(text: str, words: dict[str, str]) -> Options:
    """Read `name; option value; …` into options. `words` maps each way to write an option to its name.

    A clause that is not understood is refused, since it might be private and end up in public text.
    """
    name, *clauses = (each.strip() for each in text.split(";"))
    options = {
        "name": _checked_name(
            name.removesuffix(".") if clauses else name, _MAX_NAME_WORDS if clauses else _MAX_BARE_NAME_WORDS
        )
    }
    for clause in filter(None, clauses):
        matches = (
            (option, re.match(rf"(?i){word.replace(' ', '[ _-]')}\b\s*[:=]?\s*", clause))
            for word, option in words.items()
        )
        option, value = next(
            ((option, clause[found.end() :]) for option, found in matches if found), ("", "")
        )
        if not option and "damage" in words and re.match(r"(?i)\d*d\d", clause):
            option, value = "damage", clause
        if not option:
            known = [word for word in words if word[-1].isalpha()]
            raise Refusal(f"{quoted(clause, 40)} is no option. {nearest(clause.split()[0], known)}")
        if option in options:
            raise Refusal(f"{quoted(clause.split()[0])} is given twice.")
        is_prose = option in ("description", "notes", "clue", "when_safe")
        options[option] = value if is_prose else value.removesuffix(".")
    return options


def _checked_name(name: str, most_words: int = _MAX_NAME_WORDS) -> str:
    is_prose = len(name.split()) > most_words or re.search(r"(?i)[.!?:,]$|[.:]\s+\S+\s|\dd\d|\bsave\b", name)
    if not name or is_prose or len(name) > MAX_NAME_LENGTH:
        raise Refusal("It reads as a description. Give a short name, and then options after semicolons.")
    return name
