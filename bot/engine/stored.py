"""Turning dataclasses and dice into the JSON that the store keeps, and back."""

from collections.abc import Iterable, Iterator
from functools import cache

import orjson
from pydantic import TypeAdapter

from bot.store.sql import to_json
from rules.dice import Thrown


def fields_of(value: object) -> dict[str, object]:
    """Return the fields of an event, a summary or a scene's state, apart from its `user_text`."""
    fields = vars(value).copy()
    del fields["user_text"]
    return fields


def text_to_json(user_text: object) -> str:
    """Encode what people typed as JSON, leaving out the empty fields."""
    return to_json({name: field for name, field in vars(user_text).items() if field})


def dice_to_json(thrown: Iterable[Thrown]) -> str:
    """Encode dice as JSON: a list of runs, each of which is a die and then the values that it showed.

    A die is its number of sides, or the list of its faces if those are not 1 to N. Each such list is written
    once, and later runs refer to it as -1 for the first list, -2 for the second, and so on.
    """
    runs: list[list[object]] = []
    references: dict[tuple[int, ...], int] = {}
    last = None
    for die, value in thrown:
        if die is not last:
            runs.append([die if isinstance(die, int) else references.get(die, die)])
            if not isinstance(last := die, int):
                references.setdefault(last, -len(references) - 1)
        runs[-1].append(value)
    return to_json(runs)


def dice_runs(stored: str) -> Iterator[tuple[int | tuple[int, ...], list[int]]]:
    """Decode what `dice_to_json` wrote, yielding each run's die and its values."""
    face_lists: list[tuple[int, ...]] = []
    for die, *values in orjson.loads(stored):
        if isinstance(die, list):
            face_lists.append(die := tuple(die))
        yield face_lists[-die - 1] if isinstance(die, int) and die < 0 else die, values


def restore[T](kind: type[T], fields: dict[str, object], user_text: str) -> T:
    """Rebuild a dataclass from its stored fields and its text."""
    stored_as: type = kind
    value: T = adapter_for(stored_as).validate_python({**fields, "user_text": orjson.loads(user_text)})
    return value


@cache
def adapter_for[T](kind: type[T]) -> TypeAdapter[T]:
    return TypeAdapter(kind)
