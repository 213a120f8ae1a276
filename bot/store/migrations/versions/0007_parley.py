"""Add factions and their dealings, waiting offers, rows that were met, news by DM and `/catchup`."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "factions",
        _key("game"),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("standing", sa.Integer, nullable=False),
        sa.Column("reaction_table", sa.Text),
        sa.Column("wants", sa.Text, nullable=False),
        sa.Column("scorns", sa.Text, nullable=False),
        sa.Column("rival", sa.Text),
        sa.Column("notes", sa.Text, nullable=False),
        sa.Column("notes_by", sa.BigInteger),
    )
    op.create_index("factions_by_author", "factions", ["notes_by"])
    op.create_table(
        "dealings",
        _key("game"),
        _key("entry"),
        sa.Column("faction", sa.Text, nullable=False),
        sa.Column("witnessed", sa.Boolean, nullable=False),
    )
    op.create_index("dealings_by_faction", "dealings", ["game", "faction", "entry"])
    op.create_table("waiting_offers", _key("game"), _key("entry"), _number("scene"))
    op.create_table("met_rows", _key("game"), _key("entry"), _number("scene"))
    op.create_table("dm_requests", _key("game"), _key("user"))
    op.create_table(
        "bookmarks", _key("game"), _key("user"), _key("channel"), _number("number"), _number("previous")
    )
    for table in ("dm_requests", "bookmarks"):
        op.create_index(f"{table}_by_user", table, ["user"])


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def _number(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, nullable=False)
