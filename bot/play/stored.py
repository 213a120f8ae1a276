"""Reading back what the store keeps as JSON: typed values, and a game's own rules."""

from functools import cache, lru_cache
from hashlib import sha256
from typing import Any, TypeVar, cast

import orjson
from pydantic import TypeAdapter

from bot.store import games
from bot.store.sql import Tx, to_json
from config.defaults import shipped
from config.overrides import RuleOverrides, rulebook
from rules.book import Rulebook
from rules.errors import Refusal

T = TypeVar("T")


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def typed(kind: type[T], plain: Any) -> T:
    return _adapter(cast(Any, kind)).validate_python(plain)  # type: ignore[no-any-return]


def own_rules(tx: Tx, game: int, digest: str | None) -> RuleOverrides:
    return orjson.loads(_body(tx, game, digest)) if digest else {}


def book_of(tx: Tx, game: int, digest: str | None) -> Rulebook:
    if digest is None:
        return shipped()
    slot = _slot(digest)
    if not slot:
        slot.append(rulebook(own_rules(tx, game, digest)))
    return slot[0]


def store_rules(tx: Tx, game: games.Game, own: RuleOverrides) -> str:
    """Returns the digest that names them."""
    body = to_json(own)
    digest = sha256(body.encode()).hexdigest()[:32]
    games.add_rulebook(tx, game, digest, body)
    return digest


@lru_cache(maxsize=256)
def _slot(digest: str) -> list[Rulebook]:
    """A place for one parsed rulebook. A digest names its content, so this is never stale."""
    return []


def _body(tx: Tx, game: int, digest: str) -> str:
    if (body := games.rulebook(tx, game, digest)) is None:
        raise Refusal("That upload has been replaced by a later change. Import the file again.")
    return body
