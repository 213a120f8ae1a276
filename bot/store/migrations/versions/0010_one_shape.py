"""Bring old rows to the current format, and move two columns of `games` into tables of their own."""

import json
from collections.abc import Callable, Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

from rules.harm import read_harm

revision = "0010"
down_revision = "0009"

type Json = dict[str, Any]

_ROWS_AT_ONCE = 1_000
_THE_ROW = "game = :game AND number = :number"
# Several events shared the tag "Changed" or "Ruled", and were told apart by their `what`.
_TAG_BY_WHAT = {
    **dict.fromkeys(("start", "add", "remove", "replace", "link", "game"), "games:changed"),
    **dict.fromkeys(("sheet", "use", "retire"), "characters:changed"),
    "rules": "house_rules:changed",
}
_RULING_BY_WHAT = {
    **dict.fromkeys(("rearm", "remove"), "traps:ruled"),
    **dict.fromkeys(("end", "reopen"), "encounters:ruled"),
    "mood": "encounters:mood",
    "save_bonus": "encounters:save-bonus",
    "undo": "encounters:undone",
    "grant": "core:granted",
}
_REVEAL_BY_FIELD = {"trap": "traps:revealed", "mood": "encounters:revealed", "number": "core:revealed"}
_WITHOUT_WHAT = {
    *_REVEAL_BY_FIELD.values(),
    *("encounters:mood", "encounters:save-bonus", "encounters:undone", "core:granted", "house_rules:changed"),
}
_SAVE_OF_A_DELETED_TRAP = {"column": "wands", "for_everyone": False, "magical": False}
_RENAMED = {"springs_seen": "acknowledged_springs", "company": "creatures_present"}


def upgrade() -> None:
    _move_out_of_games("dungeon_level", "dungeon_levels", "level", sa.Integer)
    _move_out_of_games("reaction_table", "reaction_choices", "id", sa.Text)
    _give_every_game_a_server()
    _rewrite("scenes", "state", "TRUE", _state_of_today)
    shared_tag = """event LIKE '["Ruled"%' OR event LIKE '["Changed"%'"""
    has_a_save = """kind IN ('trap', 'call') OR event LIKE '%"negates"%'"""
    _rewrite("entries", "event", f"{shared_tag} OR {has_a_save}", _event_of_today)


def _move_out_of_games(old: str, table: str, column: str, kind: Any) -> None:
    """Move the column `old` of `games` into a new table, with a row for each game that has a value."""
    game = sa.Column("game", sa.BigInteger, primary_key=True, autoincrement=False)
    op.create_table(table, game, sa.Column(column, kind, nullable=False))
    op.execute(f"INSERT INTO {table} SELECT id, {old} FROM games WHERE {old} IS NOT NULL AND NOT deleted")
    op.execute(f"ALTER TABLE games DROP COLUMN {old}")


def _give_every_game_a_server() -> None:
    """Fill in each missing server from the game's characters, or else with the id of its first channel."""
    of_characters = (
        'SELECT min(server) FROM in_use JOIN characters ON characters.id = in_use."character" '
        "WHERE in_use.game = games.id"
    )
    op.execute(f"UPDATE games SET server = coalesce(({of_characters}), home) WHERE server IS NULL")


def _state_of_today(state: Json, row: sa.RowMapping) -> Json:
    """Convert a scene's stored state to this version's format."""
    state = {_RENAMED.get(name, name): value for name, value in _with_on_save(state).items()}
    if (standings := state.pop("standings", None)) and standings.get("moved"):
        state["moved_standing_of"] = standings["faction"]
    if row["kind"] == "trap" and not state["numbers"].get("save"):
        state["numbers"]["save"] = _save_in_its_words(state["numbers"], row)
    return state


def _save_in_its_words(numbers: Json, scene: sa.RowMapping) -> Json:
    """Work out a trap's saving throw from its damage and its effect, for a trap that has none stored."""
    text = json.loads(scene["user_text"])
    harm = read_harm(numbers["damage"], f"{text.get('effect', '')} {text.get('harm', '')}")
    rules = _run("SELECT body FROM rulebooks WHERE game = :game AND digest = :rulebook", **scene).scalar()
    usual = json.loads(rules or "{}").get("settings", {}).get("trap_save_column", "wands")
    column = harm.column or harm.suggested
    return {
        "column": column or usual,
        "for_everyone": harm.has_save,
        "magical": column in ("wands", "spells"),
        "denied": harm.is_denied,
        "bonus": harm.bonus,
        "on_save": harm.on_save,
    }


def _event_of_today(event: list[Any], row: sa.RowMapping) -> list[Any]:
    """Convert an entry's stored event to this version's format."""
    tag, fields, summary = _with_on_save(event)
    if tag == "Changed":
        tag = _TAG_BY_WHAT[fields["what"]]
    elif tag == "Ruled" and fields["what"] == "reveal":
        tag = next(new for field, new in _REVEAL_BY_FIELD.items() if fields.get(field))
    elif tag == "Ruled":
        tag = _RULING_BY_WHAT[fields["what"]]
    if tag in _WITHOUT_WHAT:
        del fields["what"]
    numbers = fields.get({"TrapSet": "numbers", "traps:revealed": "trap"}.get(tag, ""))
    if numbers and not numbers.get("save"):
        state = _run("SELECT state FROM scenes WHERE game = :game AND number = :scene", **row).scalar()
        numbers["save"] = json.loads(state)["numbers"]["save"] if state else _SAVE_OF_A_DELETED_TRAP
    return [tag, fields, summary]


def _with_on_save(value: Any) -> Any:
    """Replace `negates` and `leaves` with one `on_save`, at any depth."""
    if isinstance(value, list):
        return list(map(_with_on_save, value))
    if not isinstance(value, dict):
        return value
    fields = {name: _with_on_save(each) for name, each in value.items()}
    if "negates" in fields:
        leaves = fields.pop("leaves", None)
        fields["on_save"] = "none" if fields.pop("negates") else leaves
    return fields


def _rewrite(table: str, column: str, condition: str, change: Callable[[Any, sa.RowMapping], Any]) -> None:
    """Pass a JSON column of each matching row through `change`, and write back those that differ."""
    for row in _rows(table, condition):
        if (value := change(json.loads(row[column]), row)) != json.loads(row[column]):
            text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
            _run(f"UPDATE {table} SET {column} = :text WHERE {_THE_ROW}", **row, text=text)


def _rows(table: str, condition: str) -> Iterator[sa.RowMapping]:
    """Yield the rows that match, a page at a time."""
    query = (
        f"SELECT * FROM {table} WHERE (game, number) > (:game, :number) AND ({condition}) "
        f"ORDER BY game, number LIMIT {_ROWS_AT_ONCE}"
    )
    after = {"game": 0, "number": 0}
    while page := list(_run(query, **after).mappings()):
        yield from page
        after = {name: page[-1][name] for name in after}


def _run(statement: str, /, **values: object) -> sa.CursorResult[Any]:
    return op.get_bind().execute(sa.text(statement), values)
