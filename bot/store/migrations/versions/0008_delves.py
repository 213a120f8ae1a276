"""Add keys, what is remembered of their rooms, the scene that keeps a game's time, and live cards."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("games", sa.Column("clock", sa.BigInteger))
    op.create_table("live_cards", _key("game"), _key("channel"), *_numbers("scene", "message"))
    op.create_table(
        "keys",
        _key("game"),
        _key("id"),
        *_texts("name", "summary", "digest", "factions"),
        *_numbers("used_at"),
    )
    op.create_table("key_sources", _key("game"), _key("key"), *_texts("source"))
    op.create_table("key_uploads", _key("game"), _key("id"), *_texts("name", "contents"))
    op.create_table(
        "key_rooms",
        _key("game"),
        _key("key"),
        _key("id", sa.Text),
        *_numbers("place", "first_line", "last_line", "creatures"),
        *_texts("heading", "searched", "contents", "notes"),
    )
    op.create_index("key_rooms_in_order", "key_rooms", ["game", "key", "place"])
    op.create_table(
        "key_tables", _key("game"), _key("id", sa.Text), *_numbers("key"), *_texts("own_id", "name", "tree")
    )
    op.create_table(
        "room_memories",
        _key("game"),
        _key("key"),
        _key("room", sa.Text),
        sa.Column("scene", sa.BigInteger),
        *_texts("doors"),
    )


def _key(name: str, kind: type[sa.BigInteger | sa.Text] = sa.BigInteger) -> sa.Column[object]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _numbers(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, nullable=False) for name in names]


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]
