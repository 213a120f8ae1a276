"""The tables as the newest migration leaves them; indexes are in the migrations alone. JSON is plain text."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Integer, MetaData, Table, Text

metadata = MetaData()


def _key(name: str, kind: Any = BigInteger) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _needed(name: str, kind: Any = BigInteger) -> Column[Any]:
    return Column(name, kind, nullable=False)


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
places = Table("places", metadata, _key("channel"), _needed("game"))
referees = Table("referees", metadata, _key("game"), _key("user"))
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
)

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
)

characters = Table(
    "characters",
    metadata,
    _key("id"),
    _needed("server"),
    _needed("user"),
    _needed("name", Text),
    _needed("sheet", Text),
)
in_use = Table("in_use", metadata, _key("game"), _key("user"), _needed("character"))

synced = Table("synced", metadata, _key("application"), _needed("digest", Text))
