"""Dataclasses to the JSON that the store keeps, and back."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import or_
from typing import Any, TypeVar

import orjson
from pydantic import TypeAdapter

from bot.store.sql import to_json

T = TypeVar("T")


def fields_of(value: object) -> dict[str, object]:
    """Those of an event, a summary or a scene's state, without the `user_text` that is stored apart."""
    return {name: field for name, field in vars(value).items() if name != "user_text"}


def text_to_json(user_text: object) -> str:
    return to_json({name: field for name, field in vars(user_text).items() if field})


def restore(kinds: Sequence[type[T]], fields: dict[str, object], user_text: str) -> T:
    """As the one of these dataclasses that the fields fit."""
    union: type = reduce(or_, kinds)
    value: T = _adapter(union).validate_python({**fields, "user_text": orjson.loads(user_text)})
    return value


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
