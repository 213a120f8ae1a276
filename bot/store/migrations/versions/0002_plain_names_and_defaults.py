"""Give some columns and stored fields plainer names, and store the shipped rules that each scene uses."""

from hashlib import sha256
from pathlib import Path

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.drop_index("entries_by_keeper")
    op.alter_column("entries", "keeper", new_column_name="secret_owner")
    op.alter_column("entries", "shared", new_column_name="referees_may_read")
    op.alter_column("entries", "words", new_column_name="user_text")
    op.alter_column("entries", "facts", new_column_name="event")
    some = sa.column("secret_owner").is_not(None)
    op.create_index(
        "entries_by_secret_owner", "entries", ["secret_owner"], sqlite_where=some, postgresql_where=some
    )
    op.alter_column("scenes", "kept", new_column_name="maker_only")
    op.alter_column("scenes", "open", new_column_name="active")
    op.alter_column("scenes", "words", new_column_name="user_text")

    _rename_key("entries", "event", "disarm", "hands", "disarmer")
    _rename_key("entries", "user_text", "search", "as", "searched_as")
    _rename_key("scenes", "state", "trap", "set", "numbers")
    _rename_key("scenes", "state", "trap", "open", "public_dice")
    _nest_trap_numbers()

    # Every scene so far was made under the rules that version 0.1.0 shipped.
    body = Path(__file__).with_name("0002_defaults.json").read_text("utf-8").strip()
    digest = sha256(body.encode()).hexdigest()[:32]
    defaults = op.create_table(
        "defaults", sa.Column("digest", sa.Text, primary_key=True), sa.Column("body", sa.Text, nullable=False)
    )
    op.add_column("scenes", sa.Column("defaults", sa.Text, nullable=False, server_default=digest))
    if op.get_bind().scalar(sa.text("SELECT 1 FROM scenes LIMIT 1")):
        op.bulk_insert(defaults, [{"digest": digest, "body": body}])


def _nest_trap_numbers() -> None:
    """Move the numbers in each entry that sets a trap into one field, as its scene has them."""
    entries = sa.table("entries", sa.column("event"), sa.column("kind"))
    opened = sa.func.replace(entries.c.event, '["TrapSet",{', '["TrapSet",{"numbers":{')
    closed = sa.func.replace(opened, '},{"act":', '}},{"act":')
    op.execute(entries.update().where(entries.c.kind == "trap").values(event=closed))


def _rename_key(table_name: str, column: str, kind: str, old: str, new: str) -> None:
    """Rename a JSON key in the rows of one kind, by replacing text.

    A quotation mark inside a JSON string is escaped, so this can't match anything that a person typed.
    """
    table = sa.table(table_name, sa.column(column), sa.column("kind"))
    renamed = sa.func.replace(table.c[column], f'"{old}":', f'"{new}":')
    op.execute(table.update().where(table.c.kind == kind).values({column: renamed}))
