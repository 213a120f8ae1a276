"""Dataclasses to the JSON that the store keeps, and back."""

from collections.abc import Iterable, Iterator
from functools import cache

import orjson
from pydantic import TypeAdapter

from bot.store.sql import to_json
from rules.dice import Thrown


def fields_of(value: object) -> dict[str, object]:
    """Those of an event, a summary or a scene's state, without the `user_text` that is stored apart."""
    return {name: field for name, field in vars(value).items() if name != "user_text"}


def text_to_json(user_text: object) -> str:
    return to_json({name: field for name, field in vars(user_text).items() if field})


def dice_to_json(thrown: Iterable[Thrown]) -> str:
    """Each run of one die is that die and then its values. Odd faces are written once, and then as -1, -2…"""
    runs: list[list[object]] = []
    written: dict[tuple[int, ...], int] = {}
    last = None
    for die, value in thrown:
        if die is not last:
            runs.append([die if isinstance(die, int) else written.get(die, die)])
            if not isinstance(last := die, int):
                written.setdefault(last, -len(written) - 1)
        runs[-1].append(value)
    return to_json(runs)


def dice_runs(stored: str) -> Iterator[tuple[int | tuple[int, ...], list[int]]]:
    """Each run's die, as in `Thrown`, and its values."""
    written: list[tuple[int, ...]] = []
    for die, *values in orjson.loads(stored):
        if isinstance(die, list):
            written.append(die := tuple(die))
        yield written[-die - 1] if isinstance(die, int) and die < 0 else die, values


def restore[T](kind: type[T], fields: dict[str, object], user_text: str) -> T:
    """Rebuild a dataclass from its stored fields and its text."""
    stored_as: type = kind
    value: T = adapter_for(stored_as).validate_python({**fields, "user_text": orjson.loads(user_text)})
    return value


@cache
def adapter_for[T](kind: type[T]) -> TypeAdapter[T]:
    return TypeAdapter(kind)
