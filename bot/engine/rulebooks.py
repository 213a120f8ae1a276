"""The rules that a game or a scene plays by."""

from operator import attrgetter
from threading import Lock
from typing import NamedTuple

import orjson
from cachetools import LRUCache, cached

from bot.store import rulebooks
from bot.store.sql import Tx, to_json
from config.defaults import Defaults, current_defaults, digest_of, saved_defaults
from config.overrides import RuleOverrides, rulebook
from rules.book import Rulebook
from rules.errors import Refusal

_CACHED_CHARACTERS = 3_000_000  # the size of the cache of rulebooks, in characters of stored overrides
_SIZE_OF_ANY_BOOK = 2_000  # what each rulebook counts for in that cache, besides its overrides


class _Sized(NamedTuple):
    book: Rulebook
    size: int


def book_of(tx: Tx, game: int, overrides: str | None, defaults: str) -> Rulebook:
    """Get the rulebook for two digests: that of a game's overrides, and that of the shipped rules."""
    if overrides is None:
        return _defaults(tx, defaults).book
    return _book(tx, game, overrides, defaults).book


# A digest names its content, so nothing in these two caches can go stale.
@cached(LRUCache(_CACHED_CHARACTERS, attrgetter("size")), key=lambda tx, game, *digests: digests, lock=Lock())
def _book(tx: Tx, game: int, overrides: str, defaults: str) -> _Sized:
    body = _body(tx, game, overrides)
    return _Sized(rulebook(orjson.loads(body), _defaults(tx, defaults)), len(body) + _SIZE_OF_ANY_BOOK)


def _defaults(tx: Tx, digest: str) -> Defaults:
    current = current_defaults()
    return current if digest == current.digest else _earlier_defaults(tx, digest)


@cached(LRUCache(16), key=lambda tx, digest: digest, lock=Lock())
def _earlier_defaults(tx: Tx, digest: str) -> Defaults:
    return saved_defaults(rulebooks.saved_defaults(tx, digest))


def overrides_of(tx: Tx, game: int, digest: str | None) -> RuleOverrides:
    overrides: RuleOverrides = orjson.loads(_body(tx, game, digest)) if digest else {}
    return overrides


def _body(tx: Tx, game: int, digest: str) -> str:
    if (body := rulebooks.overrides(tx, game, digest)) is None:
        raise Refusal("This game's rules have just changed. Try again.")
    return body


def store_overrides(tx: Tx, game: int, overrides: RuleOverrides, by: int) -> str:
    """Store a game's overrides, and return their digest."""
    body = to_json(overrides)
    digest = digest_of(body)
    rulebooks.add_overrides(tx, game, digest, body, by)
    return digest


def store_defaults(tx: Tx) -> None:
    """Keep today's shipped rules, for the scenes that will be made under them."""
    current = current_defaults()
    rulebooks.add_defaults(tx, current.digest, current.body)
