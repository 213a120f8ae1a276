"""Importing, listing and deleting keys. None of it is logged, since the players may know nothing of a key."""

from itertools import count
from typing import NamedTuple

import orjson

from bot.cogs import factions
from bot.cogs.keys import queries
from bot.cogs.keys.finding import find_key
from bot.cogs.keys.jobs import CHECKS
from bot.cogs.keys.values import KeyChanged, ParsedKey, StoredKey
from bot.cogs.tables import usual_reaction_table
from bot.engine import uploads
from bot.engine.context import GameContext
from bot.engine.features import Belonging
from bot.engine.names import name_key, same_name
from bot.engine.stored import adapter_for
from bot.store import held_uploads
from bot.store.sql import to_json
from config.stored_tables import stored_table
from readers.keys.limits import MAX_ROOMS
from readers.keys.model import Validators
from rules.errors import Refusal
from rules.parley import mood_ids
from rules.tables import Table

MAX_KEYS = 20


class HeldKey(NamedTuple):
    """An upload that waits to be confirmed."""

    game: int
    id: str
    updates: bool  # whether it would replace a key of the same name
    rooms_lost: list[str]  # the ids of the rooms that the old key has and this upload lacks


class Imported(NamedTuple):
    key: StoredKey
    during_a_delve: bool


def listed(context: GameContext) -> list[StoredKey]:
    context.require_referee("use a key")
    return queries.keys_of_game(context.tx, context.game.id)


def validators_for_the_game(context: GameContext) -> Validators:
    context.require_referee("use a key")
    return CHECKS._replace(
        factions=factions.names(context), moods=tuple(mood_ids([usual_reaction_table(context)]))
    )


def hold(context: GameContext, parsed: ParsedKey) -> HeldKey:
    """Store an uploaded key until it is confirmed, and note which rooms it would remove."""
    old, game = _key_to_replace(context, parsed.name), context.game.id
    contents = adapter_for(ParsedKey).dump_json(parsed).decode()
    id_ = uploads.hold(context, parsed.name, contents, len(parsed.source.encode()))
    had = queries.first_headings(context.tx, game, old.id, MAX_ROOMS) if old else []
    has = {row.id for row in parsed.rooms}
    return HeldKey(game, id_, old is not None, [each.id for each in had if each.id not in has])


def load_held(context: GameContext, game: int, id_: str) -> ParsedKey:
    """Load a held upload. This is done apart from `confirm`, so that nobody's write waits for it."""
    context.require_game(game)
    context.require_referee("use a key")
    parsed: ParsedKey = adapter_for(ParsedKey).validate_json(uploads.held(context, game, id_))
    return parsed


def confirm(context: GameContext, id_: str, parsed: ParsedKey) -> Imported:
    old = _key_to_replace(context, parsed.name)
    if id_ not in held_uploads.names(context.tx, context.game.id):
        raise Refusal("That upload has just been used or cancelled. See `/key list`.")
    with uploads.within_the_limit(context):
        _drop_uploads(context, parsed.name)
        return Imported(save(context, parsed, old, context.caller.user), bool(context.game.clock))


def add_sample(context: GameContext, parsed: ParsedKey) -> Imported:
    """Add the sample key. If the game has it already, leave it alone, since it may have been edited."""
    return Imported(
        _key_to_replace(context, parsed.name) or save(context, parsed, None, None), bool(context.game.clock)
    )


def save(context: GameContext, parsed: ParsedKey, old: StoredKey | None, uploader: int | None) -> StoredKey:
    """Store a key in place of any `old` one, with its rooms, tables and factions.

    A table whose id is taken in this game gets another, which begins with `key-`.
    """
    tx, game, now = context.tx, context.game.id, context.caller.interaction
    key = StoredKey(
        game,
        old.id if old else now,
        parsed.name,
        parsed.preview.counts,
        parsed.digest,
        to_json(parsed.factions),
        old.used_at if old else now,
        uploader,
        len(parsed.source.encode()),
    )
    taken, tables = {*context.book.all_tables, *queries.table_names(tx, game, but_not_of=key.id)}, []
    for own_id, (name, tree) in parsed.tables.items():
        ids = (own_id if n == 0 else f"key-{own_id}" if n == 1 else f"key-{own_id}-{n}" for n in count())
        taken.add(id_ := next(each for each in ids if each not in taken))
        tables.append((id_, own_id, name, tree))
    queries.save(tx, key, parsed.source, parsed.rooms, tables)
    before = {name_key(each["name"]): each for each in orjson.loads(old.factions)} if old else {}
    for each in parsed.factions:
        factions.set_from_key(context, each, before.get(name_key(each["name"]), {}))
    context.publish(KeyChanged())
    return key


def name_and_source(context: GameContext, typed: str | None) -> tuple[str, str]:
    key = find_key(context, typed, asks=True)
    return key.name, queries.source_of(context.tx, key)


def delete(context: GameContext, game: int, id_: int) -> StoredKey:
    context.require_game(game)
    queries.remove(context.tx, key := find_key(context, f"id:{id_}"))
    _drop_uploads(context, key.name)
    context.publish(KeyChanged())
    return key


def table_names(context: GameContext) -> dict[str, str]:
    return queries.table_names(context.tx, context.game.id)


def table(context: GameContext, id_: str) -> Table:
    return stored_table(
        id_, queries.tree_of(context.tx, context.game.id, id_), context.book.numbers, reaction=False
    )


def uploader_of_table(context: GameContext, id_: str) -> int | None:
    return queries.uploader_of_table(context.tx, context.game.id, id_)


def belongings(context: GameContext) -> list[Belonging]:
    return [Belonging(len(queries.keys_of_game(context.tx, context.game.id)), "key", "`/key export`")]


def _drop_uploads(context: GameContext, name: str) -> None:
    for id_, each in held_uploads.names(context.tx, context.game.id).items():
        if same_name(each, name):
            held_uploads.remove(context.tx, context.game.id, id_)


def _key_to_replace(context: GameContext, name: str) -> StoredKey | None:
    """Find the key of this name. If there is none, refuse unless the game has room for another."""
    keys = listed(context)
    old = next((each for each in keys if same_name(each.name, name)), None)
    if old is None and len(keys) >= MAX_KEYS:
        raise Refusal(f"This game has {MAX_KEYS} keys, the limit. Delete one first.")
    return old
