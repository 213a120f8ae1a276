"""Add where scenes have been shown, shared tables, hashed tries, results as text, and traps' effects."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", sa.Column("repeat_as_text", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("tries", sa.Column("user_hash", sa.Text))
    some = sa.column("user_hash").is_not(None)
    op.create_index("tries_hashed", "tries", ["game", "scene"], sqlite_where=some, postgresql_where=some)
    op.create_table("shared_tables", _key("game"), _key("name", sa.Text))
    _add_showings()
    _copy_meetings_into_scenes()

    # Before this version an effect was typed as `damage:0 poison`, so harm with no damage is an effect.
    effect = """user_text = replace(user_text, '"harm":', '"effect":')"""
    connection = op.get_bind()
    connection.execute(
        sa.text(f"UPDATE scenes SET {effect} WHERE kind = 'trap' AND state LIKE :none"),
        {"none": '%"damage":"0"%'},
    )
    connection.execute(
        sa.text(f"UPDATE entries SET {effect} WHERE kind = 'disarm' AND user_text LIKE :none"),
        {"none": '%"damage":"0 %'},
    )


def _key(name: str, kind: type[sa.BigInteger | sa.Text] = sa.BigInteger) -> sa.Column[object]:
    return sa.Column(name, kind(), primary_key=True, autoincrement=False)


def _add_showings() -> None:
    """Create `showings` and `current_scenes`, and fill them from the channels of each scene's entries."""
    numbers = [
        sa.Column(name, sa.BigInteger, nullable=False) for name in ("home", "shown_at", "played_at", "scene")
    ]
    op.create_table("showings", _key("game"), _key("scene"), _key("channel"), *numbers[:3])
    op.create_table(
        "current_scenes", _key("game"), _key("home"), _key("kind", sa.Text), _key("channel"), numbers[3]
    )
    op.execute("""
        INSERT INTO showings
        SELECT s.game, s.number, e.channel,
            CASE WHEN e.channel = s.channel THEN s.home ELSE e.channel END,
            max(e.interaction),
            max(CASE WHEN e.kind IN ('search', 'disarm', 'trigger', 'influence') AND e."user" <> s.maker
                THEN e.interaction ELSE 0 END)
        FROM scenes s JOIN entries e ON e.game = s.game AND e.scene = s.number
        GROUP BY s.game, s.number, s.channel, s.home, e.channel
    """)
    op.execute("""
        INSERT INTO current_scenes
        SELECT game, home, kind, channel, max(number) FROM (
            SELECT game, home, kind, channel, number FROM scenes WHERE active
            UNION ALL
            SELECT s.game, w.home, s.kind, w.channel, s.number
            FROM scenes s JOIN showings w ON w.game = s.game AND w.scene = s.number WHERE s.active
        ) AS shown
        GROUP BY game, home, kind, channel
    """)


def _copy_meetings_into_scenes() -> None:
    """Copy surprise and distance from each encounter's first entry into its scene."""
    connection = op.get_bind()
    found = sa.text("""
        SELECT s.game, s.number, s.state, e.event
        FROM scenes s JOIN entries e ON e.game = s.game AND e.number = s.number
        WHERE s.kind = 'encounter' AND e.inputs LIKE :place
    """)
    save = sa.text("UPDATE scenes SET state = :state WHERE game = :game AND number = :number")
    for game, number, state, event in connection.execute(found, {"place": '%"place"%'}).all():
        with_meeting = json.loads(state) | {"meeting": json.loads(event)[1]["meeting"]}
        connection.execute(save, {"state": json.dumps(with_meeting), "game": game, "number": number})
