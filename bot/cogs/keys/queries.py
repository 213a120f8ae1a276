"""Stored keys. Each room is a row of its own, so that entering one costs the same in a key of any size."""

from collections.abc import Iterator
from typing import Any

import orjson
from sqlalchemy import BigInteger, Column, MetaData, Table, Text, delete, select, update

from bot.cogs.keys.values import Heading, RoomMemory, RoomRow, StoredKey
from bot.engine.stored import adapter_for
from bot.store.columns import LARGE, game_column, key, required, upload_columns
from bot.store.sql import Tx, containing, given, of_game, to_json
from readers.keys.model import KeyedRoom

_ROOMS_BEFORE, _ROOMS_AFTER = 2, 8

metadata = MetaData()


def _texts(*names: str) -> list[Column[str]]:
    return [required(name, Text) for name in names]


# A key's id is that of the interaction that made it.
keys = Table(
    "keys",
    metadata,
    game_column(),
    key("id"),
    *_texts("name", "summary", "digest", "factions"),
    required("used_at"),
    *upload_columns(),
)
sources = Table("key_sources", metadata, game_column(), key("key"), *_texts("source"), info={LARGE: 1})
rooms = Table(
    "key_rooms",
    metadata,
    game_column(),
    key("key"),
    key("id", Text),
    *map(required, ("place", "first_line", "last_line", "creatures")),
    *_texts("heading", "searched", "contents", "notes"),
    info={LARGE: 100},
)
# `own_id` is a table's id within its key. `id` is the one that `/table` uses, which is unique in the game.
tables = Table(
    "key_tables",
    metadata,
    game_column(),
    key("id", Text),
    required("key"),
    *_texts("own_id", "name", "tree"),
    info={LARGE: 20},
)
memories = Table(
    "room_memories",
    metadata,
    game_column(),
    key("key"),
    key("room", Text),
    Column("scene", BigInteger),
    *_texts("doors"),
    info={LARGE: 100},
)
r = rooms.c


def _of_key(table: Table) -> tuple[Any, ...]:
    return of_game(table), table.c.key == given("key")


_THIS_KEY = (of_game(keys), keys.c.id == given("key"))
_THIS_ROOM = (*_of_key(rooms), r.id == given("room", Text))
_KEYS = select(keys).where(of_game(keys)).order_by(keys.c.used_at.desc())
_KEY = select(keys).where(*_THIS_KEY)
_USE = update(keys).where(*_THIS_KEY).values(used_at=given("at"))
_SOURCE = select(sources.c.source).where(*_of_key(sources))
_CLEAR = [delete(table).where(*_of_key(table)) for table in (sources, rooms, tables)]
_REMOVE = [*_CLEAR, delete(memories).where(*_of_key(memories)), delete(keys).where(*_THIS_KEY)]
_UPLOADED = select(keys.c.game, keys.c.name, keys.c.size).where(keys.c.uploader == given("user"))
_CONTENTS = select(r.contents).where(*_THIS_ROOM)
_NOTES = select(r.notes).where(*_THIS_ROOM)
_LINES = select(r.first_line, r.last_line).where(*_THIS_ROOM)
_headings = select(r.id, r.heading, r.creatures)
_HEADING = _headings.where(*_THIS_ROOM)
_IN_ORDER = _headings.where(*_of_key(rooms)).order_by(r.place).limit(given("limit"))
_MATCHING = _IN_ORDER.where(r.searched.like(given("pattern", Text), escape="/"))
_PLACE = select(r.place).where(*_THIS_ROOM)
_FROM_PLACE = _IN_ORDER.where(r.place >= given("place"))
_TABLE_NAMES = select(tables.c.id, tables.c.name, tables.c.key).where(of_game(tables)).order_by(tables.c.id)
_TABLES_OF_KEY = select(tables.c.own_id, tables.c.id, tables.c.name).where(*_of_key(tables))
_TREE = select(tables.c.tree).where(of_game(tables), tables.c.id == given("id", Text))
_UPLOADER = (
    select(keys.c.uploader)
    .join(tables, (tables.c.game == keys.c.game) & (tables.c.key == keys.c.id))
    .where(of_game(tables), tables.c.id == given("id", Text))
)
_MEMORY = select(memories.c.scene, memories.c.doors).where(
    *_of_key(memories), memories.c.room == given("room", Text)
)


def keys_of_game(tx: Tx, game: int) -> list[StoredKey]:
    """List a game's keys, with the most recently used first."""
    return [StoredKey(*row) for row in tx.all(_KEYS, game=game)]


def key_by_id(tx: Tx, game: int, id_: int) -> StoredKey | None:
    row = tx.first(_KEY, game=game, key=id_)
    return StoredKey(*row) if row else None


def use(tx: Tx, game: int, id_: int, interaction: int) -> None:
    tx.change(_USE, game=game, key=id_, at=interaction)


def save(
    tx: Tx,
    stored: StoredKey,
    source: str,
    its_rooms: list[RoomRow],
    its_tables: list[tuple[str, str, str, str]],
) -> None:
    """Store a key, replacing its source, rooms and tables but not what is remembered of its rooms.

    Each of `its_tables` is an id, an own id, a name and a tree.
    """
    game, id_ = stored.game, stored.id
    for statement in _CLEAR:
        tx.change(statement, game=game, key=id_)
    tx.upsert(keys, stored, "name", "summary", "digest", "factions", "used_at", "uploader", "size")
    tx.insert(sources, (game, id_, source))
    tx.insert_all(rooms, [(game, id_, *row) for row in its_rooms])
    tx.insert_all(tables, [(game, table, id_, *rest) for table, *rest in its_tables])


def remove(tx: Tx, stored: StoredKey) -> None:
    for statement in _REMOVE:
        tx.change(statement, game=stored.game, key=stored.id)


def source_of(tx: Tx, stored: StoredKey) -> str:
    return str(tx.all(_SOURCE, game=stored.game, key=stored.id)[0][0])


def export_person(tx: Tx, user: int) -> Iterator[dict[str, object]]:
    for game, name, size in tx.all(_UPLOADED, user=user):
        yield {"uploaded_key": name, "game": str(game), "bytes": size}


def uploader_of_table(tx: Tx, game: int, id_: str) -> int | None:
    row = tx.first(_UPLOADER, game=game, id=id_)
    return row[0] if row else None


def room_of(tx: Tx, game: int, key: int, room: str) -> KeyedRoom | None:
    row = tx.first(_CONTENTS, game=game, key=key, room=room)
    return adapter_for(KeyedRoom).validate_json(row[0]) if row else None


def notes_of(tx: Tx, game: int, key: int, room: str) -> str:
    row = tx.first(_NOTES, game=game, key=key, room=room)
    return row[0] if row else ""


def lines_of(tx: Tx, game: int, key: int, room: str) -> range | None:
    row = tx.first(_LINES, game=game, key=key, room=room)
    return range(row[0], row[1] + 1) if row else None


def heading_of(tx: Tx, game: int, key: int, room: str) -> Heading | None:
    row = tx.first(_HEADING, game=game, key=key, room=room)
    return Heading(*row) if row else None


def first_headings(tx: Tx, game: int, key: int, limit: int, with_words: str = "") -> list[Heading]:
    values = {"game": game, "key": key, "limit": limit}
    rows = (
        tx.all(_MATCHING, pattern=containing(with_words), **values)
        if with_words
        else tx.all(_IN_ORDER, **values)
    )
    return [Heading(*row) for row in rows]


def headings_near(tx: Tx, game: int, key: int, room: str) -> list[Heading]:
    """List the headings of a room and of those just before and after it, in the key's order."""
    row = tx.first(_PLACE, game=game, key=key, room=room)
    first, limit = (row[0] if row else 0) - _ROOMS_BEFORE, _ROOMS_BEFORE + 1 + _ROOMS_AFTER
    return [Heading(*row) for row in tx.all(_FROM_PLACE, game=game, key=key, place=first, limit=limit)]


def table_names(tx: Tx, game: int, but_not_of: int = 0) -> dict[str, str]:
    return {row[0]: row[1] for row in tx.all(_TABLE_NAMES, game=game) if row[2] != but_not_of}


def tables_of(tx: Tx, game: int, key: int) -> dict[str, tuple[str, str]]:
    """Map each table's id within a key to its id in the game and its name."""
    return {row[0]: (row[1], row[2]) for row in tx.all(_TABLES_OF_KEY, game=game, key=key)}


def tree_of(tx: Tx, game: int, id_: str) -> dict[str, Any]:
    tree: dict[str, Any] = orjson.loads(tx.all(_TREE, game=game, id=id_)[0][0])
    return tree


def memory_of(tx: Tx, game: int, key: int, room: str) -> RoomMemory:
    row = tx.first(_MEMORY, game=game, key=key, room=room)
    return RoomMemory(row[0], orjson.loads(row[1])) if row else RoomMemory(None, {})


def remember(tx: Tx, game: int, key: int, room: str, memory: RoomMemory) -> None:
    tx.upsert(memories, (game, key, room, memory.scene, to_json(memory.doors)), "scene", "doors")
