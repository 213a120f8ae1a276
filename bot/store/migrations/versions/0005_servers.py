"""Add each game's server, each thread's parent, and when the bot left a server or a channel was deleted."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "servers",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("left_at", sa.BigInteger),
    )
    op.add_column("games", sa.Column("server", sa.BigInteger))
    op.create_index("games_by_server", "games", ["server"])
    op.create_index("games_deleted", "games", ["id"], **_where(sa.column("deleted", sa.Boolean)))
    op.add_column("places", sa.Column("parent", sa.BigInteger))
    op.add_column(
        "places", sa.Column("may_join_parent", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("places", sa.Column("deleted_at", sa.BigInteger))
    for name in ("parent", "deleted_at"):
        op.create_index(f"places_by_{name}", "places", [name], **_where(sa.column(name).is_not(None)))
    op.create_index(
        "scenes_by_rulebook", "scenes", ["game", "rulebook"], **_where(sa.column("rulebook").is_not(None))
    )
    for table in ("characters", "macros"):
        op.create_index(f"{table}_by_server", table, ["server"])


def _where(condition: sa.ColumnElement[bool]) -> dict[str, Any]:
    return {"sqlite_where": condition, "postgresql_where": condition}
