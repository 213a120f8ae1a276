"""A feature that would break a promise is refused when the bot starts."""

import sys
from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from sqlalchemy import MetaData, Table

from bot.engine.events import Event, EventKind
from bot.engine.registry import Feature, Registry
from bot.features import PACKAGES, registry
from bot.store.columns import key, owner_column


def register(monkeypatch, **parts):
    monkeypatch.setitem(sys.modules, "new.feature", SimpleNamespace(FEATURE=Feature(cogs=(), **parts)))
    return Registry((*PACKAGES, "new"))


def table_with(column):
    return Table("new", MetaData(), key("id"), column).metadata


def test_a_table_that_nothing_would_delete_from(monkeypatch):
    with pytest.raises(ValueError, match="game or an owner column"):
        register(monkeypatch, tables=table_with(key("game")))


def test_a_table_of_people_with_no_export(monkeypatch):
    with pytest.raises(ValueError, match="export_person"):
        register(monkeypatch, tables=table_with(owner_column()))


@pytest.mark.parametrize("taken", ["Rolled", "Ruled"])
def test_a_tag_that_is_taken(monkeypatch, taken):
    @dataclass(frozen=True)
    class Impostor(Event):
        tag, kind = taken, "new"

    with pytest.raises(ValueError, match=taken):
        register(monkeypatch, events=(EventKind(Impostor, print),))


def test_every_column_that_could_hold_a_game_or_a_person_says_so():
    for table in registry().catalog.tables:
        assert [each.name for each in table.c if each.name in ("game", "user") and not each.info] == []
