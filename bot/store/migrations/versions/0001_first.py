"""Create the tables for games, the log, scenes and characters."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("home", sa.BigInteger, nullable=False),
        sa.Column("started", sa.Boolean, nullable=False),
        sa.Column("dungeon_level", sa.Integer),
        sa.Column("reaction_table", sa.Text),
        sa.Column("rulebook", sa.Text),
        sa.Column("deleted", sa.Boolean, nullable=False),
    )
    op.create_table(
        "places",
        sa.Column("channel", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("game", sa.BigInteger, nullable=False),
    )
    op.create_index("places_by_game", "places", ["game"])
    op.create_table(
        "referees",
        sa.Column("game", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("user", sa.BigInteger, primary_key=True, autoincrement=False),
    )
    op.create_index("referees_by_user", "referees", ["user"])
    op.create_table(
        "rulebooks",
        sa.Column("game", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("digest", sa.Text, primary_key=True, autoincrement=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "entries",
        sa.Column("game", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("channel", sa.BigInteger, nullable=False),
        sa.Column("interaction", sa.BigInteger, nullable=False),
        sa.Column("user", sa.BigInteger),
        sa.Column("subject", sa.BigInteger),
        sa.Column("scene", sa.BigInteger),
        sa.Column("posted", sa.Boolean, nullable=False),
        sa.Column("sealed", sa.Boolean, nullable=False),
        sa.Column("keeper", sa.BigInteger),
        sa.Column("shared", sa.Boolean, nullable=False),
        sa.Column("salt", sa.Text),
        sa.Column("seal", sa.Text),
        sa.Column("total", sa.BigInteger),
        sa.Column("outcome", sa.Text),
        sa.Column("dice", sa.Text, nullable=False),
        sa.Column("inputs", sa.Text, nullable=False),
        sa.Column("words", sa.Text, nullable=False),
        sa.Column("facts", sa.Text, nullable=False),
    )
    op.create_index("entries_by_channel", "entries", ["game", "channel", "number"])
    op.create_index("entries_by_interaction", "entries", ["interaction"])
    some = sa.column("keeper").is_not(None)
    op.create_index("entries_by_keeper", "entries", ["keeper"], sqlite_where=some, postgresql_where=some)
    op.create_index("entries_by_kind", "entries", ["game", "kind", "number"])
    some = sa.column("scene").is_not(None)
    op.create_index(
        "entries_by_scene", "entries", ["game", "scene", "number"], sqlite_where=some, postgresql_where=some
    )
    some = sa.column("subject").is_not(None)
    op.create_index("entries_by_subject", "entries", ["subject"], sqlite_where=some, postgresql_where=some)
    op.create_index("entries_by_user", "entries", ["user", "game", "number"])
    unposted = ~sa.column("posted", sa.Boolean)
    op.create_index(
        "entries_unposted", "entries", ["channel", "user"], sqlite_where=unposted, postgresql_where=unposted
    )
    op.create_table(
        "scenes",
        sa.Column("game", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("channel", sa.BigInteger, nullable=False),
        sa.Column("home", sa.BigInteger, nullable=False),
        sa.Column("maker", sa.BigInteger),
        sa.Column("kept", sa.Boolean, nullable=False),
        sa.Column("open", sa.Boolean, nullable=False),
        sa.Column("rulebook", sa.Text),
        sa.Column("name_key", sa.Text, nullable=False),
        sa.Column("words", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_index("scenes_by_kind", "scenes", ["game", "kind", "open", "number"])
    op.create_index("scenes_by_maker", "scenes", ["maker"])
    op.create_index("scenes_by_name", "scenes", ["game", "kind", "name_key", "number"])
    op.create_table(
        "tries",
        sa.Column("game", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("scene", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("entry", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("user", sa.BigInteger),
        sa.Column("character", sa.BigInteger),
    )
    op.create_index("tries_by_user", "tries", ["user"])
    op.create_table(
        "characters",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("server", sa.BigInteger, nullable=False),
        sa.Column("user", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("sheet", sa.Text, nullable=False),
    )
    op.create_index("characters_by_user", "characters", ["user", "server"])
    op.create_table(
        "in_use",
        sa.Column("game", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("user", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("character", sa.BigInteger, nullable=False),
    )
    op.create_index("in_use_by_user", "in_use", ["user"])
    op.create_table(
        "synced",
        sa.Column("application", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("digest", sa.Text, nullable=False),
    )
