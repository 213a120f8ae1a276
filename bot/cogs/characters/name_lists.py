"""Reading a list of the party's names, as in `Brand, Tam; Mira and Odo`."""

import re

from bot.cogs.characters.party import Rank, party_of
from bot.cogs.characters.queries import Character
from bot.engine.autocomplete import Suggestion, Typing, matching, plain, typed_first
from bot.engine.context import GameContext
from bot.engine.names import name_key
from rules.errors import Refusal, either, nearest, quoted

MAX_NAMES_LENGTH = 1_500

_NEXT_RANK = re.compile(r"\s*(?:[;/|>→]|->|then\b)\s*")
_NEXT_NAME = re.compile(r"[\s,.+&@]+|and\b")
_WORD = re.compile(r"[^\s,.+&;/|>→]+")


def read_ranks(members: list[Character], typed: str) -> list[Rank]:
    """Read a typed list of party members into ranks. A semicolon ends a rank.

    A member can be given by whole name, by first name, or by their number in `/party show`.
    """
    ranks: list[Rank] = [[]]
    rest, keys = name_key(typed), [name_key(each.name) for each in members]
    while rest:
        whole = [key for key in keys if rest.startswith(key) and not rest[len(key) :][:1].isalnum()]
        if not whole and (gap := _NEXT_RANK.match(rest) or _NEXT_NAME.match(rest)):
            if gap.re is _NEXT_RANK:
                ranks.append([])
            rest = rest[gap.end() :]
            continue
        name = max(whole, key=len) if whole else _WORD.findall(rest)[0]
        member = _find_member(members, keys, name)
        if any(member in rank for rank in ranks):
            raise Refusal(f"{quoted(member.name)} is named twice.")
        ranks[-1].append(member)
        rest = rest[len(name) :]
    if not any(ranks):
        raise Refusal("Give the names, with commas between them.")
    return [rank for rank in ranks if rank]


def suggest_names(context: GameContext, typing: Typing) -> list[Suggestion]:
    """Suggest the list typed so far, finished with each member's name that matches its last part."""
    done, last = re.fullmatch(r"(.*[,;] ?|)(.*)", typing.text).groups()  # type: ignore[union-attr]
    named = {name_key(each) for each in re.split("[,;]", done)}
    names = (each.name for each in party_of(context).members if name_key(each.name) not in named)
    gap = " " if done.endswith((",", ";")) else ""
    return typed_first(typing.text, plain(done + gap + each.value for each in matching(last, plain(names))))


def _find_member(members: list[Character], keys: list[str], name: str) -> Character:
    found = [place for place, key in enumerate(keys) if key == name]
    found = found or [place for place, key in enumerate(keys) if key.split()[:1] == [name]]
    found = found or [place for place in range(len(keys)) if name.lstrip("#") == str(place + 1)]
    if len(found) > 1:
        numbers = either(f"`{place + 1}`" for place in found)
        raise Refusal(f"Several are called {quoted(name)}. Use a number from `/party show`: {numbers}.")
    if not found:
        hint = nearest(name, (each.name for each in members))
        raise Refusal(f"Nobody in the party is called {quoted(name)}. {hint}".strip())
    return members[found[0]]
