"""Everything stored about one person, as lines of JSON."""

from collections.abc import Iterator
from heapq import merge
from typing import Any

import orjson

from bot.play.log import line_for
from bot.play.notices import Reader, Recall
from bot.play.visit import Visit
from bot.store import people
from bot.store.sql import Tx

Place = tuple[int, int]  # a game and an entry's number


def about(tx: Tx, user: int, start: Place) -> Iterator[tuple[Place, dict[str, Any]]]:
    """Their sheets, then their entries from `start` on. A secret that they may not read stays sealed."""
    refereeing = people.refereeing(tx, user)
    if start == (0, 0):
        yield start, {"user": str(user), "referee_of": [str(game) for game in refereeing]}
        for character in people.characters_of(tx, user):
            sheet = {key.rstrip("_"): value for key, value in orjson.loads(character.sheet).items()}
            yield start, {"character": character.name, "server": str(character.server), **sheet}
    recall = Recall(tx)
    for entry in merge(*(people.entries_naming(tx, column, user, *start) for column in ("user", "subject"))):
        reader = Reader(user, entry.channel, entry.game in refereeing)
        plain: dict[str, Any] = {"game": str(entry.game), "number": entry.number}
        if entry.user != user:  # somebody else's, perhaps in a channel that this person cannot see
            words = orjson.loads(entry.words)
            yield (entry.game, entry.number), plain | {"names_you_as": words.get("name", words.get("who"))}
            continue
        plain |= line_for(recall, entry, reader).plain
        if not reader.reads(entry):
            plain["words"] = orjson.loads(entry.words)
        if entry.scene == entry.number and (typed := people.scene_words(tx, user, entry.game, entry.number)):
            plain["scene_words"] = orjson.loads(typed)
        yield (entry.game, entry.number), plain


def is_bulky(visit: Visit, entries: int) -> bool:
    return people.has_more_than(visit.tx, visit.caller.user, entries)


def erase_some(visit: Visit) -> bool:
    """False once nothing is left. It is done a little at a time, so that nobody else waits."""
    return people.erase_some(visit.tx, visit.caller.user)
