"""Add retainers, the marching order, calls for a roll, and what hiring remembers."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for name in ("game", "employer"):
        op.add_column("characters", sa.Column(name, sa.BigInteger))
        given = sa.column(name).is_not(None)
        op.create_index(
            f"characters_by_{name}", "characters", [name], sqlite_where=given, postgresql_where=given
        )
    op.add_column("characters", sa.Column("loyalty", sa.Integer))
    op.add_column("tries", sa.Column("by_retainer", sa.Boolean, nullable=False, server_default=sa.false()))

    op.create_table("closed_parties", _key("game"))
    op.create_table(
        "marching", _key("game"), _key("user"), _key("retainer"), _number("rank"), _number("place")
    )
    op.create_index("marching_by_user", "marching", ["user"])
    _about_characters("ill_will", _key("game"), _character(True), _number("entry"))
    _about_characters("open_offers", _key("game"), _key("entry"), _character(False))
    _about_characters(
        "called",
        _key("game"),
        _key("call"),
        _key("place"),
        _character(False, "SET NULL"),
        sa.Column("entry", sa.BigInteger),
    )


def _about_characters(name: str, *columns: sa.Column[Any]) -> None:
    op.create_table(name, *columns)
    op.create_index(f"{name}_by_character", name, ["character"])


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def _number(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, nullable=False)


def _character(is_key: bool, on_delete: str = "CASCADE") -> sa.Column[int]:
    reference = sa.ForeignKey("characters.id", ondelete=on_delete)
    return sa.Column("character", sa.BigInteger, reference, primary_key=is_key, autoincrement=False)
