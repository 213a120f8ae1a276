"""A feature that would break a promise is refused when the bot starts."""

import sys
from types import SimpleNamespace

import pytest
from sqlalchemy import MetaData, Table

from bot.engine.features import Feature, load_registry
from bot.features import PACKAGES, registry
from bot.store.columns import key, owner_column


def register(monkeypatch, tmp_path, events="", **parts):
    """Load the real features and one more, which has these parts and this text in its events.py."""
    name = tmp_path.name.replace("-", "_")
    (tmp_path / name).mkdir()
    (tmp_path / name / "events.py").write_text(f"from bot.engine.events import Event\n{events}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, f"{name}.feature", SimpleNamespace(FEATURE=Feature(cogs=(), **parts)))
    return load_registry((*PACKAGES, name))


def table_with(column):
    return Table("new", MetaData(), key("id"), column).metadata


def test_a_table_that_nothing_would_delete_from(monkeypatch, tmp_path):
    with pytest.raises(ValueError, match="game or an owner column"):
        register(monkeypatch, tmp_path, tables=table_with(key("game")))


def test_a_table_of_people_with_no_export(monkeypatch, tmp_path):
    with pytest.raises(ValueError, match="export_person"):
        register(monkeypatch, tmp_path, tables=table_with(owner_column()))


def test_a_tag_that_is_taken(monkeypatch, tmp_path):
    events = "from bot.cogs.dice.events import DiceRolled\nclass Impostor(DiceRolled): tag = 'Rolled'"
    with pytest.raises(ValueError, match="Two events are called Rolled"):
        register(monkeypatch, tmp_path, events)


def test_an_event_with_no_card(monkeypatch, tmp_path):
    with pytest.raises(ValueError, match="new:unseen"):
        register(monkeypatch, tmp_path, "class Unseen(Event): tag, kind = 'new:unseen', 'new'")


def test_every_column_that_could_hold_a_game_or_a_person_says_so():
    for table in registry().catalog.tables:
        assert [each.name for each in table.c if each.name in ("game", "user") and not each.info] == []
