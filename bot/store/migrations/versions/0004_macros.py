"""Create the table for macros."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "macros",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("server", sa.BigInteger, nullable=False),
        sa.Column("user", sa.BigInteger, nullable=False),
        sa.Column("character", sa.BigInteger, sa.ForeignKey("characters.id", ondelete="CASCADE")),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("dice", sa.Text, nullable=False),
    )
    op.create_index("macros_by_user", "macros", ["user", "server"])
    op.create_index("macros_by_character", "macros", ["character"])
