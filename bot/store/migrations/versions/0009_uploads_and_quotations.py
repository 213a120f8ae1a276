"""Add uploaders, held uploads, quotations and live cards by entry, and move a key's words into events."""

import json
import re
import time
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

# By an event's tag, the fields that move out of its `user_text`, each with its new name.
_MOVED = {
    "rooms:entered": {"exit": "exit"},
    "rooms:asked": {"exit": "exit"},
    "rooms:tried": {"shut": "shut"},
    "rooms:ruled": {"about": "about"},
    "exploring:room": {"findings": "findings", "door": "door"},
    "delves:ended": {"rooms": "room_names", "met": "met", "traps": "traps"},
}
_WITH_A_ROW = ("clock:wandering", "clock:told")
_UNNAMED = {"met": ("encounter", "The creature"), "traps": ("trap", "The trap")}
_SPOILER = re.compile(r"[ \t]?(?:\|\|.+?(?:\|\||\Z)|~~.+?~~)", re.DOTALL)
# Earlier versions did not store who uploaded what, so each upload is attributed to a referee of its game.
_A_REFEREE = '(SELECT min("user") FROM referees WHERE referees.game = {}.game)'
_HAS_A_SPOILER = "({0} LIKE '%||%' OR {0} LIKE '%~~%')"
_THE_ROW = "WHERE game = :game AND number = :number"


def upgrade() -> None:
    _add_uploaders()
    _hold_uploads_in_one_table()
    _key_live_cards_by_entry()
    op.add_column("marching", sa.Column("taken_out", sa.BigInteger))
    op.create_table(
        "quotations",
        *(_key("game"), _key("entry"), _key("field", sa.Text), _key("place", sa.Integer)),
        *(_required("user"), _required("instead", sa.Text)),
    )
    op.create_index("quotations_by_user", "quotations", ["user"])
    _note_wandering_rows()
    _move_a_keys_words()
    _strip_spoilers()


def _add_uploaders() -> None:
    source = "SELECT length(source) FROM key_sources WHERE key_sources.game = keys.game AND key = keys.id"
    for table, size in (("keys", f"coalesce(({source}), 0)"), ("rulebooks", "length(body)")):
        op.add_column(table, sa.Column("uploader", sa.BigInteger))
        op.add_column(table, sa.Column("size", sa.BigInteger, nullable=False, server_default="0"))
        op.execute(f"UPDATE {table} SET uploader = {_A_REFEREE.format(table)}, size = {size}")
        op.create_index(f"{table}_by_uploader", table, ["uploader", "size"])
    op.create_table("table_uploaders", _key("game"), _key("id", sa.Text), _required("user"))
    op.create_index("table_uploaders_by_user", "table_uploaders", ["user"])
    for row in _rows(
        "SELECT game, uploader, body FROM rulebooks JOIN games ON games.id = game AND rulebook = digest "
        "WHERE uploader IS NOT NULL"
    ):
        for name in json.loads(row["body"]).get("tables", ()):
            _run("INSERT INTO table_uploaders VALUES (:game, :name, :uploader)", **row, name=name)


def _hold_uploads_in_one_table() -> None:
    """Move unconfirmed uploads to `held_uploads`, to expire in an hour.

    A key that shows spoilers is dropped.
    """
    op.create_table(
        "held_uploads",
        *(_key("game"), _key("id", sa.Text), _required("uploader"), _required("size"), _required("held_at")),
        *(_required("name", sa.Text), _required("contents", sa.Text)),
    )
    op.create_index("held_uploads_by_uploader", "held_uploads", ["uploader", "size"])
    op.create_index("held_uploads_by_age", "held_uploads", ["held_at"])
    unused = (
        "NOT EXISTS (SELECT 1 FROM games WHERE games.id = rulebooks.game AND games.rulebook = digest) "
        "AND NOT EXISTS (SELECT 1 FROM scenes WHERE scenes.game = rulebooks.game AND rulebook = digest)"
    )
    now, referee = int(time.time()), _A_REFEREE.format("key_uploads")
    op.execute(
        f"INSERT INTO held_uploads SELECT game, digest, uploader, size, {now}, '', body "
        f"FROM rulebooks WHERE uploader IS NOT NULL AND {unused}"
    )
    op.execute(f"DELETE FROM rulebooks WHERE {unused}")
    op.execute(
        f"INSERT INTO held_uploads SELECT game, CAST(id AS TEXT), {referee}, 0, {now}, name, contents "
        f"FROM key_uploads WHERE {referee} IS NOT NULL AND NOT {_HAS_A_SPOILER.format('contents')}"
    )
    op.drop_table("key_uploads")


def _key_live_cards_by_entry() -> None:
    rows = _rows("SELECT game, scene AS entry, channel, message FROM live_cards")
    op.drop_table("live_cards")
    table = op.create_table("live_cards", _key("game"), _key("entry"), _key("channel"), _required("message"))
    op.bulk_insert(table, [dict(row) for row in rows])


def _move_a_keys_words() -> None:
    """Move a key's words from `user_text` into the event, so that erasing whoever found them leaves them."""
    for entry, tag, fields, summary in _entries("room", "exit", "ruling", "explore", "delve"):
        text = json.loads(entry["user_text"])
        if moved := {new: text.pop(old) for old, new in _MOVED.get(tag, {}).items() if old in text}:
            if summary and "findings" in moved:
                summary["findings"] = moved["findings"]
            changed = {"event": _json([tag, fields | moved, summary]), "user_text": _json(text)}
            _run(
                f"UPDATE entries SET event = :event, user_text = :user_text {_THE_ROW}",
                **{**entry, **changed},
            )
        for field in moved.keys() & _UNNAMED.keys():
            _note_names_in_a_record(entry, field, moved[field])


def _note_names_in_a_record(entry: sa.RowMapping, field: str, lines: list[str]) -> None:
    """Note each line of a delve's record that names a scene as a quotation of that scene's maker."""
    kind, unnamed = _UNNAMED[field]
    scenes = _rows(
        "SELECT maker, user_text FROM scenes WHERE game = :game AND kind = :kind AND maker IS NOT NULL "
        "AND number BETWEEN :scene AND :number",
        **entry,
        kind=kind,
    )
    makers = {json.loads(each["user_text"]).get("name", ""): each["maker"] for each in scenes}
    for place, line in enumerate(lines):
        if name := max((each for each in makers if each in line), key=len, default=""):
            _quote(entry, field, place, makers[name], line.replace(name, unnamed, 1))


def _note_wandering_rows() -> None:
    """Attribute each wandering row, and any encounter that came of it, to whoever started that delve."""
    starter = (
        "SELECT maker FROM scenes WHERE game = :game AND kind = 'delve' AND number <= :number "
        "ORDER BY number DESC LIMIT 1"
    )
    authors = {}
    for entry, tag, fields, _ in _entries("wandering", "table"):
        if tag in _WITH_A_ROW and fields.get("row") and (user := _run(starter, **entry).scalar()):
            _quote(entry, "row", 0, user, "")
            authors[entry["game"], fields["row"]] = user
    for row in _rows("SELECT game, number, user_text FROM scenes WHERE kind = 'encounter' AND maker IS NULL"):
        text = json.loads(row["user_text"])
        if user := authors.get((row["game"], text.get("stats") or text.get("notes"))):
            _run(f"UPDATE scenes SET maker = :user {_THE_ROW}", **row, user=user)


def _strip_spoilers() -> None:
    """Take spoilers out of what a key's rooms and traps tell, and add them to the room's notes."""
    for row in _rows(
        f"SELECT game, key, id, contents, notes FROM key_rooms WHERE {_HAS_A_SPOILER.format('contents')}"
    ):
        room, spoilers = json.loads(row["contents"]), list[str]()
        told = {
            name: _stripped(room[name], spoilers) for name in ("title", "exits", "traps", "hidden", "noise")
        }
        told["hidden"] = list(filter(None, told["hidden"]))
        _run(
            "UPDATE key_rooms SET contents = :contents, notes = :notes "
            "WHERE game = :game AND key = :key AND id = :id",
            **{**row, "contents": _json(room | told), "notes": "\n".join([row["notes"], *spoilers]).strip()},
        )
    for row in _rows(
        f"SELECT game, number, user_text FROM scenes WHERE {_HAS_A_SPOILER.format('user_text')} "
        "AND (kind = 'room' OR (kind = 'trap' AND maker IS NULL))"
    ):
        text = _json(_stripped(json.loads(row["user_text"]), []))
        _run(f"UPDATE scenes SET user_text = :user_text {_THE_ROW}", **{**row, "user_text": text})


def _stripped(value: Any, whole_texts: list[str]) -> Any:
    """Return a JSON value without its spoilers. Each text that had one is added to `whole_texts`."""
    if isinstance(value, dict):
        stripped = {
            name: each if name in ("id", "notes") else _stripped(each, whole_texts)
            for name, each in value.items()
        }
        return stripped | ({"name": "Something"} if stripped.get("name") == "" else {})
    if isinstance(value, list):
        return [_stripped(each, whole_texts) for each in value]
    if isinstance(value, str) and _SPOILER.search(value):
        whole_texts.append(value)
        return _SPOILER.sub("", value).strip()
    return value


def _entries(*kinds: str) -> Iterator[tuple[sa.RowMapping, str, dict[str, Any], dict[str, Any] | None]]:
    """Yield each entry of these kinds, with its event's tag, fields and summary.

    Only games that have a room or a delve are searched.
    """
    query = "SELECT game, number, scene, user_text, event FROM entries WHERE game = :game AND kind = :kind"
    for game in _rows("SELECT DISTINCT game FROM scenes WHERE kind IN ('room', 'delve')"):
        for kind in kinds:
            for row in _rows(query, **game, kind=kind):
                tag, fields, summary = json.loads(row["event"])
                yield row, tag, fields, summary


def _quote(entry: sa.RowMapping, field: str, place: int, user: int, instead: str) -> None:
    statement = "INSERT INTO quotations VALUES (:game, :number, :field, :place, :user, :instead)"
    _run(statement, **entry, field=field, place=place, user=user, instead=instead)


def _run(statement: str, /, **values: object) -> sa.CursorResult[Any]:
    return op.get_bind().execute(sa.text(statement), values)


def _rows(query: str, /, **values: object) -> list[sa.RowMapping]:
    return list(_run(query, **values).mappings())


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _key(name: str, kind: Any = sa.BigInteger) -> sa.Column[object]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any = sa.BigInteger) -> sa.Column[object]:
    return sa.Column(name, kind, nullable=False)
