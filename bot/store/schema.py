"""The tables as the newest migration leaves them. Columns of JSON are plain text."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, MetaData, Table, Text

metadata = MetaData()


def _key(name: str, kind: Any = BigInteger) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _needed(name: str, kind: Any = BigInteger) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _partial(name: str, where: Any, *columns: Any) -> Index:
    return Index(name, *columns, sqlite_where=where, postgresql_where=where)


# A game's id, and a character's, is that of the interaction that made it, so none is ever reused.
games = Table(
    "games",
    metadata,
    _key("id"),
    _needed("home"),
    _needed("started", Boolean),
    Column("dungeon_level", Integer),
    Column("reaction_table", Text),
    Column("rulebook", Text),
    _needed("deleted", Boolean),
)
places = Table("places", metadata, _key("channel"), _needed("game"), Index("places_by_game", "game"))
referees = Table("referees", metadata, _key("game"), _key("user"), Index("referees_by_user", "user"))
rulebooks = Table("rulebooks", metadata, _key("game"), _key("digest", Text), _needed("body", Text))

entries = Table(
    "entries",
    metadata,
    _key("game"),
    _key("number"),
    _needed("kind", Text),
    _needed("at"),
    _needed("channel"),
    _needed("interaction"),
    Column("user", BigInteger),
    Column("subject", BigInteger),
    Column("scene", BigInteger),
    _needed("posted", Boolean),
    _needed("sealed", Boolean),
    Column("keeper", BigInteger),
    _needed("shared", Boolean),
    Column("salt", Text),
    Column("seal", Text),
    Column("total", BigInteger),
    Column("outcome", Text),
    _needed("dice", Text),
    _needed("inputs", Text),
    _needed("words", Text),
    _needed("facts", Text),
    Index("entries_by_interaction", "interaction"),
    Index("entries_by_channel", "game", "channel", "number"),
    Index("entries_by_kind", "game", "kind", "number"),
    Index("entries_by_user", "user", "game", "number"),
)
_partial("entries_unposted", ~entries.c.posted, entries.c.channel, entries.c.user)
_partial("entries_by_scene", entries.c.scene.is_not(None), entries.c.game, entries.c.scene, entries.c.number)
_partial("entries_by_subject", entries.c.subject.is_not(None), entries.c.subject)
_partial("entries_by_keeper", entries.c.keeper.is_not(None), entries.c.keeper)

scenes = Table(
    "scenes",
    metadata,
    _key("game"),
    _key("number"),
    _needed("kind", Text),
    _needed("channel"),
    _needed("home"),
    Column("maker", BigInteger),
    _needed("kept", Boolean),
    _needed("open", Boolean),
    Column("rulebook", Text),
    _needed("name_key", Text),
    _needed("words", Text),
    _needed("state", Text),
    Index("scenes_by_kind", "game", "kind", "open", "number"),
    Index("scenes_by_name", "game", "kind", "name_key", "number"),
    Index("scenes_by_maker", "maker"),
)
tries = Table(
    "tries",
    metadata,
    _key("game"),
    _key("scene"),
    _key("entry"),
    _needed("action", Text),
    Column("user", BigInteger),
    Column("character", BigInteger),
    Index("tries_by_user", "user"),
)

characters = Table(
    "characters",
    metadata,
    _key("id"),
    _needed("server"),
    _needed("user"),
    _needed("name", Text),
    _needed("sheet", Text),
    Index("characters_by_user", "user", "server"),
)
in_use = Table(
    "in_use", metadata, _key("game"), _key("user"), _needed("character"), Index("in_use_by_user", "user")
)

synced = Table("synced", metadata, _key("application"), _needed("digest", Text))
